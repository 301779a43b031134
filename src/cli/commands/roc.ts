import type { Command } from 'commander';
import { rocAnalysis } from '../../analyses/roc/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

const example = 'diffdx roc data/synthetic-markers.csv --outcome diagnosis --positive Dementia';

export function define(command: Command): void {
  addExamples(command, [
    `${example} --markers ptau,memory,informant --lower memory`,
    `${example} --markers ptau --sensitivity 0.9 --prevalence 0.15 --out roc.html`,
  ]);
  defineAnalysis(command, rocAnalysis);
}
