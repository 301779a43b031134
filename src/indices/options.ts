import * as v from 'valibot';
import { fallibleDiagnosisOptions } from '../accuracy/fallible/pair-options.js';
import { type Given, option, type Settled } from '../core/options.js';
import {
  choice,
  listOf,
  numberWhere,
  pairsOf,
  resamplesOption,
  seedOption,
  text,
  wholeNumber,
} from '../core/values.js';
import { countOption } from '../data/people.js';
import { siteOption } from '../data/sites.js';
import { byOption } from '../data/subgroups.js';
import { givenInstrument } from '../model/instrument.js';
import { probabilityOption } from '../probability/fit.js';
import { againstOptions } from './against/options.js';
import { describeOption } from './cohort/characteristics.js';
import { pointsOptions } from './fitters/points/options.js';

const penaltyWords = 'min, 1se or a number above 0';

export const diagnosisOption = option('column', text(), {
  label: 'Diagnosis column',
  help: 'The column of diagnoses, or several (dx1,dx2). A cell may list several (SCZ; BD), and a rule-out (r/o BD) counts as none.',
});

export const deriveOptions = {
  /** The column of diagnoses, or several (`'dx1,dx2'`). A cell may list several (`SCZ; BD`); a rule-out (`r/o BD`) counts as none. */
  diagnosis: diagnosisOption,
  /** The diagnoses to tell apart; a high score points to the earlier. By default, all with five rows or more. */
  groups: option('labels', v.optional(listOf(text())), {
    label: 'Diagnoses to tell apart',
    help: 'Each pair gets an index, on which a high score points to the one named first. By default, all with five rows or more.',
    formHelp: 'Each pair gets an index, on which a high score points to the one ticked first.',
    of: 'diagnosis',
  }),
  /** The diagnosis that each of the file's labels means, where `*` stands for any text: `{ 'F20*': 'Schizophrenia' }`. */
  labels: option('pairs', v.optional(pairsOf(text(), 'LABEL=GROUP pairs, such as F20*=Schizophrenia')), {
    label: 'Your names for the diagnoses',
    help: 'Joins or renames labels, where * stands for any text: F20*=Schizophrenia,F31*=Bipolar.',
    placeholder: 'LABEL=GROUP,..',
    advanced: true,
  }),
  /** `'mmpi-2-rf'`, or the description of your own. It sets the scales, their ranges and the validity rules. */
  instrument: option('json', v.optional(givenInstrument), {
    label: 'Instrument',
    help: 'mmpi-2-rf, or a sheet or JSON file that describes your own. It sets the scales, their items or ranges, and the validity rules.',
    formHelp: 'It sets the scales, their items or ranges, and the rules that make a protocol invalid.',
    placeholder: 'NAME',
  }),
  /** The columns that an index may use. By default the measures and ratings, or the instrument's scales. */
  predictors: option('columns', v.optional(listOf(text())), {
    label: 'Predictors',
    help: "The columns that an index may use, such as age,tci_* or first:last. By default the measures and ratings, or the instrument's scales.",
    formHelp: "The columns that an index may use. By default the measures and ratings, or the instrument's scales.",
  }),
  /** Columns that no index may use, such as any filled in after the diagnosis was known. */
  exclude: option('columns', v.optional(listOf(text())), {
    label: 'Columns to leave out',
    help: 'Columns that no index may use, such as any that were filled in after the diagnosis was known.',
  }),
  ...againstOptions,
  /** Predictors that every index holds, fitted without a penalty, such as `['age']`. */
  always: option('columns', v.optional(listOf(text())), {
    label: 'Always include',
    help: 'Predictors that every index holds. They are fitted without a penalty.',
    advanced: true,
  }),
  /** Columns that are fitted without a penalty, but left out of the score, such as `['age', 'sex', 'site']`. */
  adjust: option('columns', v.optional(listOf(text())), {
    label: 'Adjust for',
    help: 'Columns such as age, sex or site. They are fitted, so that the weights do not stand in for them, but left out of the score.',
    advanced: true,
  }),
  /** The column of sites. Each is left out in turn, and judged by an index from the others. */
  site: {
    ...siteOption,
    help: 'Leaves out each site of this column in turn, to show how the index would do at a new one. It takes one more run for each site.',
  },
  /** Also report each subgroup of this column, such as `'sex'`. */
  by: byOption,
  /** The columns in the table of patients, such as `['age', 'sex']`. */
  describe: describeOption,
  /** The column of patient ids. One patient's rows stay on one side of every split. */
  id: option('column', v.optional(text()), {
    label: 'Id column',
    help: 'Rows with the same id stay on one side of every split. By default, the column that is found to name the patients.',
    advanced: true,
  }),
  /** The column that says how many people each row stands for, or `'none'`. */
  count: { ...countOption, advanced: true },
  /** Rules that each make a protocol invalid, such as `['CNS>=18']`. */
  invalidIf: option('lines', v.optional(listOf(text())), {
    label: 'Invalid if',
    help: 'A rule that makes a protocol invalid, such as CNS>=18. There may be several.',
    placeholder: 'RULE',
    advanced: true,
  }),
  /** `'holdout'` keeps 30% of the rows for checking; `'cross'` fits all. `'auto'` (the default) holds out in a large cohort. */
  validation: option('choice', v.optional(choice(['auto', 'holdout', 'cross']), 'auto'), {
    label: 'Validation',
    help: 'holdout keeps 30% of the rows for checking. cross fits all rows and checks by cross-validation. auto holds out if that leaves 50 patients in every group.',
    advanced: true,
  }),
  /** A column that says `training` (or `calibration`) or `validation`, in place of the random split. */
  splitColumn: option('column', v.optional(text()), {
    label: 'Split column',
    help: 'A column that says "training" or "validation", in place of the random split.',
    advanced: true,
  }),
  /** A column with the folds for choosing the penalty, in place of random folds. */
  foldColumn: option('column', v.optional(text()), {
    label: 'Fold column',
    help: 'A column with the folds for choosing the penalty, in place of random folds.',
    advanced: true,
  }),
  /** `'lasso'`, the default, is the paper's index; `'points'` is a short point score; `'elastic'` is often the most accurate. */
  method: option('choice', v.optional(choice(['lasso', 'points', 'elastic']), 'lasso'), {
    label: 'Kind of score',
    help: "lasso is the paper's index. points is a few lines worth whole points, to add up by hand. elastic, the elastic net, keeps many more predictors and is often more accurate.",
    formHelp: 'Which do you want? A point score is usually a little less accurate, and its report says by how much.',
    titles: {
      lasso: "The paper's index: a weighted sum",
      points: 'A short point score, to add up by hand',
      elastic: 'The most accurate, for a calculator',
    },
  }),
  /** The penalty: `'min'` (the default) for the best cross-validated fit, `'1se'` for a shorter index, or a number. */
  lambda: option(
    'number-or-word',
    v.optional(v.union([choice(['min', '1se']), numberWhere((value) => value > 0, penaltyWords)], penaltyWords), 'min'),
    {
      label: 'Penalty',
      help: 'min takes the best cross-validated fit, 1se a shorter index within one standard error of it; or give a number.',
      placeholder: 'min|1se|NUMBER',
      advanced: true,
    },
  ),
  /** The elastic net's mixing, from 0.001 (nearly ridge regression) to 1 (the lasso). By default, chosen by cross-validation. */
  mixing: option(
    'number',
    v.optional(numberWhere((value) => value >= 0.001 && value <= 1, 'a number from 0.001 to 1')),
    {
      label: 'Elastic-net mixing',
      help: 'From 0.001 (nearly ridge regression) to 1 (the lasso). By default, chosen by cross-validation.',
      advanced: true,
    },
  ),
  /** No index has more predictors than this. By default there is no limit, but a point score has 5. */
  maxPredictors: option('number', v.optional(wholeNumber(1, 10_000)), {
    label: 'Most predictors',
    help: 'No index has more predictors than this. For a point score, by default 5.',
    placeholder: 'K',
    advanced: true,
  }),
  ...pointsOptions,
  /** In fitting, a gap takes the `'median'` (the default), or its row is left out (`'drop'`). */
  missing: option('choice', v.optional(choice(['median', 'drop']), 'median'), {
    label: 'Missing values',
    help: 'In fitting, give a missing value the median, or drop its row. A patient who is scored is never imputed.',
    advanced: true,
  }),
  /** The curve from score to probability: `'auto'` (the default), `'gaussian'` (the paper's) or `'logistic'`. */
  probability: probabilityOption,
  /** How often the whole procedure is cross-validated. By default 10, and fewer for pairs of over 2,000 rows. */
  repeats: option('number', v.optional(wholeNumber(1, 1000)), {
    label: 'Cross-validation repeats',
    help: 'How often the whole procedure is cross-validated. By default 10, and fewer for pairs of over 2,000 rows.',
    advanced: true,
  }),
  ...fallibleDiagnosisOptions,
  /** How many resamples stand behind each bootstrap interval. By default 2,000. */
  resamples: resamplesOption,
  /** Seeds the split, the folds and the bootstrap. By default 1. */
  seed: seedOption,
};

export type DeriveOptions = Given<typeof deriveOptions>;
export type DeriveSettings = Settled<typeof deriveOptions>;
