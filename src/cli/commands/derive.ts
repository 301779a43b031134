import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { deriveAnalysis } from '../../analyses/derive/analysis.js';
import { formatOf } from '../../report/files.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';
import { holdsModel, refuseReplacingModel } from '../models.js';
import { notify, refuseOverwriting } from '../output.js';

/** Not every run has these. One that is left from the model before would pass for the new model's. */
const occasionalTables = ['crss-means', 'lookup', 'performance', 'standards', 'true-accuracy', 'weights'];

export function define(command: Command): void {
  addExamples(command, [
    'diffdx derive cohort.sav --diagnosis diagnosis --out results',
    'diffdx derive cohort.csv --diagnosis dx --groups Schizophrenia,Bipolar --instrument mmpi-2-rf --out results',
  ]);
  let earlier: string[] = [];
  defineAnalysis(command, deriveAnalysis, {
    check(out) {
      if (out === undefined || formatOf(out))
        return notify('No model file will be saved. To keep one, give --out the name of a folder.');
      refuseReplacingModel(join(out, 'model.json'), command);
      if (holdsModel(join(out, 'model.json'))) earlier = occasionalTables.map((id) => join(out, `${id}.csv`));
      refuseOverwriting(earlier, command.args);
    },
    saved(paths) {
      for (const path of earlier) if (!paths.includes(path)) rmSync(path, { force: true });
    },
  });
  command.option('--force', 'Replace a model that is already in the output folder, with its report and tables.');
}
