import * as v from 'valibot';
import { fallibleDiagnosisOptions } from '../accuracy/fallible/pair-options.js';
import { type Given, option, type Settled } from '../core/options.js';
import { flag, pairsOf, resamplesOption, seedOption, text } from '../core/values.js';
import { byOption } from '../data/subgroups.js';
import { diagnosisOption } from '../indices/options.js';
import { baseRatesOption } from '../probability/base-rates.js';
import { probabilityOption } from '../probability/fit.js';
import { indexOption, rbrOption } from '../scoring/options.js';

export const validateOptions = {
  diagnosis: diagnosisOption,
  labels: option('pairs', v.optional(pairsOf(text(), 'LABEL=GROUP pairs, such as SCZ=Schizophrenia')), {
    label: 'Your names for the diagnoses',
    help: "Which of the model's groups each of your labels means, where they differ: SCZ=Schizophrenia,BD=Bipolar.",
    formHelp: "If one of your labels means one of the model's groups, say which. Leave the others unset.",
    placeholder: 'LABEL=GROUP,..',
    of: 'diagnosis',
  }),
  index: indexOption,
  baseRates: { ...baseRatesOption, help: `${baseRatesOption.help} By default, the file's own.` },
  rbr: rbrOption,
  by: byOption,
  probability: {
    ...probabilityOption,
    label: 'Probability curve of the localized model',
    help: `For the localized model. ${probabilityOption.help}`,
  },
  partlyVerified: option('flag', flag(), {
    label: 'Only some patients were diagnosed',
    help: 'Take an empty diagnosis as unverified, and correct the figures for which scores led to a diagnosis.',
  }),
  ...fallibleDiagnosisOptions,
  resamples: resamplesOption,
  seed: seedOption,
};

export type ValidateOptions = Given<typeof validateOptions>;
export type ValidateSettings = Settled<typeof validateOptions>;
