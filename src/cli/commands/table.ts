import type { Command } from 'commander';
import { tableAnalysis } from '../../analyses/lookup/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx table results/model.json --base-rates Schizophrenia=30,Bipolar=45,Depression=120',
    'diffdx table mmpi-2-rf --index SvD --rbr 0.1,0.3,0.5 --step 2 --out SvD.html',
  ]);
  defineAnalysis(command, tableAnalysis);
}
