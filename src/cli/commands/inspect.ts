import type { Command } from 'commander';
import { inspectAnalysis } from '../../analyses/inspect/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

export function define(command: Command): void {
  addExamples(command, ['diffdx inspect cohort.sav', 'diffdx inspect cohort.xlsx --sheet Baseline --na 999,-99']);
  defineAnalysis(command, inspectAnalysis);
}
