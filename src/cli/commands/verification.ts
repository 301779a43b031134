import type { Command } from 'commander';
import { verificationAnalysis } from '../../analyses/verification/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx verification data/synthetic-biopsy.csv --test marker --disease biopsy --cut 4 --covariates scan',
    'diffdx verification data/synthetic-biopsy.csv --test scan --disease biopsy --covariates marker --out scan.html',
  ]);
  defineAnalysis(command, verificationAnalysis);
}
