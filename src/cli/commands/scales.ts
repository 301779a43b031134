import type { Command } from 'commander';
import { scalesAnalysis } from '../../analyses/scales/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx scales data/synthetic-instrument.csv data/synthetic-items.csv --keep diagnosis --out scores.csv',
  ]);
  defineAnalysis(command, scalesAnalysis);
}
