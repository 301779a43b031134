import * as v from 'valibot';
import { fallibleDiagnosisOptions } from '../accuracy/fallible/pair-options.js';
import { type Given, option, type Settled } from '../core/options.js';
import { flag, pairsOf, resamplesOption, seedOption, text } from '../core/values.js';
import { countOption } from '../data/people.js';
import { siteOption } from '../data/sites.js';
import { byOption } from '../data/subgroups.js';
import { againstOptions } from '../indices/against/options.js';
import { describeOption } from '../indices/cohort/characteristics.js';
import { diagnosisOption } from '../indices/options.js';
import { baseRatesOption } from '../probability/base-rates.js';
import { probabilityOption } from '../probability/fit.js';
import { indexOption, rbrOption } from '../scoring/options.js';

export const validateOptions = {
  /** The column of diagnoses, such as `'dx'`. */
  diagnosis: diagnosisOption,
  /** Which of the model's groups each of your labels means: `{ SCZ: 'Schizophrenia' }`. */
  labels: option('pairs', v.optional(pairsOf(text(), 'LABEL=GROUP pairs, such as SCZ=Schizophrenia')), {
    label: 'Your names for the diagnoses',
    help: "Which of the model's groups each of your labels means, where they differ: SCZ=Schizophrenia,F31*=Bipolar. A * stands for any text.",
    formHelp: "If one of your labels means one of the model's groups, say which. Leave the others unset.",
    placeholder: 'LABEL=GROUP,..',
    of: 'diagnosis',
  }),
  /** Only this index, such as `'SvB'`. By default, all of them. */
  index: indexOption,
  /** The base rates to check the probabilities at: `{ Schizophrenia: 30, Bipolar: 45 }`. By default, the file's own. */
  baseRates: { ...baseRatesOption, help: `${baseRatesOption.help} By default, the file's own.` },
  /** In place of `baseRates`, the first diagnosis's share of one index's pair, such as `0.4`. */
  rbr: rbrOption,
  /** Also report each subgroup of this column, such as `'sex'`. */
  by: byOption,
  /** The column of sites. Each gets its own figures, which are then pooled. */
  site: siteOption,
  ...againstOptions,
  /** The columns in the table of patients, such as `['age', 'sex']`. */
  describe: describeOption,
  /** The column that says how many people each row stands for, or `'none'`. */
  count: { ...countOption, advanced: true },
  /** The kind of probability curve for the localized model, such as `'logistic'`. */
  probability: {
    ...probabilityOption,
    label: 'Probability curve of the localized model',
    help: `For the localized model. ${probabilityOption.help}`,
  },
  /** With `true`, an empty diagnosis is taken as unverified, and the figures are corrected for that. */
  partlyVerified: option('flag', flag(), {
    label: 'Only some patients were diagnosed',
    help: 'Take an empty diagnosis as unverified, and correct the figures for which scores led to a diagnosis.',
  }),
  ...fallibleDiagnosisOptions,
  /** The bootstrap resamples behind each interval. By default 2000. */
  resamples: resamplesOption,
  /** Seeds the bootstrap. By default 1. */
  seed: seedOption,
};

export type ValidateOptions = Given<typeof validateOptions>;
export type ValidateSettings = Settled<typeof validateOptions>;
