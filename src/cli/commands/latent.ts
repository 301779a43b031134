import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { LatentResult } from '../../accuracy/latent/result.js';
import { drawsCsv, latentAnalysis } from '../../analyses/latent/analysis.js';
import { InputError } from '../../core/errors.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx latent data/synthetic-serology.csv --independent culture',
    'diffdx latent data/synthetic-serology.csv --independent culture --perfect-specificity culture \\\n    --model compare --out report.html',
  ]);
  const drawsPath = (): string | undefined => command.getOptionValue('saveDraws');
  let draws: LatentResult['draws'];
  const analysis: typeof latentAnalysis = {
    ...latentAnalysis,
    *run(inputs, options) {
      const result = yield* latentAnalysis.run(inputs, drawsPath() ? { ...options, keepDraws: true } : options);
      draws = result.draws;
      // Draws that were kept only for --save-draws stay out of the JSON and the output folder.
      return options.keepDraws ? result : { ...result, draws: null };
    },
  };
  defineAnalysis(command, analysis, {
    check(claim, out) {
      const path = drawsPath();
      if (path === undefined) return;
      if (!/\.csv$/i.test(path)) throw new InputError('--save-draws takes a file name that ends in .csv.');
      if (out !== undefined && resolve(out) === resolve(path))
        throw new InputError('--save-draws and --out name the same file. Choose another name for one of them.');
      claim.file(path);
    },
    outputs() {
      const path = drawsPath();
      return path === undefined ? [] : [{ path, content: drawsCsv(draws!) }];
    },
  });
  command.optionsGroup('Output:').option('--save-draws <FILE>', 'Save every posterior draw as CSV.');
}
