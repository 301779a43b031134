import { join } from 'node:path';
import type { Command } from 'commander';
import { deriveAnalysis } from '../../analyses/derive/analysis.js';
import { formatOf } from '../../report/files.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';
import { notify } from '../output.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx derive cohort.sav --diagnosis diagnosis --out results',
    'diffdx derive cohort.csv --diagnosis dx --groups Schizophrenia,Bipolar --instrument mmpi-2-rf --out results',
    'diffdx derive trial.csv --diagnosis dx --site hospital --by sex --out results',
  ]);
  defineAnalysis(command, deriveAnalysis, {
    check(claim, out) {
      if (out !== undefined && !formatOf(out)) claim.file(join(out, 'model.json'));
      else notify('No model file will be saved. To keep one, give --out the name of a folder.');
    },
  });
}
