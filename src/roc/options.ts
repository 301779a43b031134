import * as v from 'valibot';
import { limits } from '../core/limits.js';
import { type Given, type Option, option, type Settled } from '../core/options.js';
import {
  accuracy,
  anyNumber,
  listOf,
  numberWhere,
  pairsOf,
  probability,
  resamplesOption,
  seedOption,
  share,
  text,
  wholeNumber,
} from '../core/values.js';
import { positiveOption } from '../data/binary.js';
import { countOption } from '../data/people.js';
import { byOption } from '../data/subgroups.js';

type Optional<Value> = Option<v.OptionalSchema<v.GenericSchema<Value>, undefined>>;

function requiredRate(rate: string, other: string): Optional<number> {
  return option('number', v.optional(accuracy()), {
    label: `Least acceptable ${rate}`,
    help: `Choose the cut with the best ${other} among those with at least this ${rate}, in place of Youden's.`,
    placeholder: 'P',
  });
}

function partialRange(rate: string): Optional<readonly number[]> {
  const ends = listOf(probability());
  const isRange = (given: readonly number[]): boolean => given.length <= 2 && given[0] !== (given[1] ?? 1);
  return option('numbers', v.optional(v.pipe(ends, v.check(isRange, 'the two ends of a range, such as 0.8,1'))), {
    label: `Partial AUC: range of ${rate}`,
    help: `Also give the partial AUC over this range of ${rate}, such as 0.8,1. One number runs up to 1.`,
    placeholder: 'FROM,TO',
    advanced: true,
  });
}

export const rocOptions = {
  /** The column that says who has the condition. */
  outcome: option('column', text(), { label: 'Outcome', help: 'The column that says who has the condition.' }),
  /** The outcome's values that mean positive, or a test's as `'test=abnormal'`. Not needed for 1/0, yes/no or pos/neg. */
  positive: {
    ...positiveOption,
    help: "The outcome's values that mean positive, or a test's as COL=LABEL. Not needed for 1/0, yes/no or pos/neg.",
    of: 'outcome',
    placeholder: 'A,B',
  },
  /** The outcome's values to compare with. By default, all that are not positive. Rows with any other are left out. */
  negative: option('labels', v.optional(listOf(text())), {
    label: 'Negative values',
    help: "The outcome's values to compare with. By default, all that are not positive.",
    of: 'outcome',
    placeholder: 'C,D',
  }),
  /** The score or measurement columns to judge. */
  markers: option('columns', listOf(text()), { label: 'Markers', help: 'The score or measurement columns to judge.' }),
  /** The markers on which a lower value points to the condition. On the others, a higher one does. */
  lower: option('columns', v.optional(listOf(text())), {
    label: 'Markers where lower means positive',
    help: 'The markers on which a lower value points to the condition. On the others, a higher one does.',
    of: 'markers',
  }),
  /** The grades of markers in words, from the most normal to the most abnormal, such as `['clear', 'hazy', 'dense']`. */
  order: option('labels', v.optional(listOf(text())), {
    label: 'Order of the grades',
    help: 'The grades of markers in words, from the most normal to the most abnormal.',
    of: 'markers',
  }),
  /** The prevalence for predictive values, between 0 and 1. By default, the data's own. */
  prevalence: option('number', v.optional(share()), {
    label: 'Prevalence',
    help: "The condition's prevalence where the marker will be used, for predictive values. By default, the file's own.",
    placeholder: 'P',
  }),
  /** Choose the most specific cut with at least this sensitivity, in place of Youden's. */
  sensitivity: requiredRate('sensitivity', 'specificity'),
  /** Choose the most sensitive cut with at least this specificity, in place of Youden's. */
  specificity: requiredRate('specificity', 'sensitivity'),
  /** Cuts fixed in advance, by marker, such as `{ score: 12 }`. */
  cut: option('number-pairs', v.optional(pairsOf(anyNumber(), 'MARKER=VALUE pairs, such as score=12')), {
    label: 'Cuts fixed in advance',
    help: 'Also report the accuracy at these cuts, such as score=12.',
    formHelp: 'Also report the accuracy at a cut that you chose before seeing these data.',
    placeholder: 'MARKER=X,..',
    numbers: 'measures',
    of: 'markers',
    advanced: true,
  }),
  /** A column, such as site or sex, whose subgroups are also reported. */
  by: byOption,
  /** The column that says how many people each row stands for, or `'none'`. */
  count: { ...countOption, advanced: true },
  /** The range of specificity for a partial AUC, such as `[0.8, 1]`. */
  partialSpecificity: partialRange('specificity'),
  /** The range of sensitivity for a partial AUC, such as `[0.8, 1]`. */
  partialSensitivity: partialRange('sensitivity'),
  /** The most cuts listed for each marker. 1,000 by default. */
  maxCuts: option('number', v.optional(wholeNumber(10, limits.listedCuts), 1000), {
    label: 'Most cuts listed',
    help: 'A marker with more distinct values than this has its cuts listed at even steps along the curve.',
    advanced: true,
  }),
  /** The confidence level of every interval. .95 by default. */
  level: option(
    'number',
    v.optional(
      numberWhere((value) => value >= 0.5 && value < 1, 'from 0.5 to below 1, such as 0.95'),
      0.95,
    ),
    {
      label: 'Confidence level',
      help: 'The level of every interval.',
      placeholder: 'P',
      advanced: true,
    },
  ),
  /** How many bootstrap resamples to draw. 2,000 by default. */
  resamples: resamplesOption,
  /** The same data, options and seed give the same result. 1 by default. */
  seed: seedOption,
};

export type RocOptions = Given<typeof rocOptions>;
export type RocSettings = Settled<typeof rocOptions>;
