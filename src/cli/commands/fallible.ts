import type { Command } from 'commander';
import { fallibleAnalysis } from '../../analyses/fallible/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx fallible data/synthetic-screening.csv --test screen --reference interview \\\n    --reference-sensitivity 0.85 --reference-specificity 0.95 --sampling consecutive',
    'diffdx fallible --both-positive 80 --only-test-positive 30 --only-reference-positive 20 --both-negative 170 \\\n    --reference-sensitivity 0.9 --reference-specificity 0.95 --prevalence 0.3',
  ]);
  defineAnalysis(command, fallibleAnalysis);
}
