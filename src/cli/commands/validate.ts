import type { Command } from 'commander';
import { validateAnalysis } from '../../analyses/validate/analysis.js';
import { localizationLines } from '../../analyses/validate/present.js';
import { InputError } from '../../core/errors.js';
import { renderJson } from '../../report/files.js';
import { printable } from '../../report/markup.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';
import { notify } from '../output.js';

export function define(command: Command): void {
  addExamples(command, [
    'diffdx validate mmpi-2-rf data/synthetic-clinic.csv --diagnosis diagnosis --by site --out validation.html',
    'diffdx validate results/model.json clinic.sav --diagnosis dx --labels SCZ=Schizophrenia,BD=Bipolar --localize local.json',
  ]);
  const newModel = (): string | undefined => command.getOptionValue('localize');
  defineAnalysis(command, validateAnalysis, {
    check(claim) {
      const path = newModel();
      if (path === undefined) return;
      if (command.getOptionValue('partlyVerified'))
        throw new InputError(
          '--localize needs every diagnosis: a model fitted to the diagnosed patients would be biased. Leave it out.',
        );
      if (!/\.json$/i.test(path))
        throw new InputError('--localize takes the name of the new model file, ending in .json.');
      claim.file(path);
    },
    outputs({ localized }) {
      const [path, lines] = [newModel(), localizationLines(localized)];
      if (path === undefined) return [];
      if (!localized.model)
        throw new InputError(
          `No index can be localized. ${lines.join(' ')} Leave out --localize to see the validation.`,
        );
      for (const line of lines) notify(printable(line));
      return [{ path, content: renderJson(localized.model) }];
    },
  });
  command.option(
    '--localize <NEW_MODEL>',
    "Save a model with the same weights, and this file's probabilities and cut statistics.",
  );
}
