import * as v from 'valibot';
import { limits } from '../../core/limits.js';
import { type Given, option, type Settled } from '../../core/options.js';
import {
  anyNumber,
  choice,
  flag,
  listOf,
  probability,
  resamplesOption,
  seedOption,
  text,
  wholeNumber,
} from '../../core/values.js';
import { positiveOption } from '../../data/binary.js';
import { countOption } from '../../data/people.js';

const mostCuts = limits.strata - 1;

export const verificationOptions = {
  /** The column with the test that everyone had: positive or negative, a grade, or a score. */
  test: option('column', text(), {
    label: 'Test',
    help: 'The column with the test that everyone had: positive or negative, a grade, or a score.',
  }),
  /** The column with the reference's result. It is empty for the unverified. */
  disease: option('column', text(), {
    label: 'Verified disease',
    help: 'The column with the result of the reference, such as biopsy. It is empty for patients who did not have it.',
  }),
  /** Which value counts as positive, where the column's words do not say. */
  positive: positiveOption,
  /** Scores at or above which the test is positive. Include the one that led to referral. */
  cut: option(
    'numbers',
    v.optional(
      v.pipe(
        listOf(anyNumber()),
        v.check((cuts) => cuts.length <= mostCuts, `at most ${mostCuts} numbers`),
      ),
    ),
    {
      label: 'Cuts',
      help: 'Call a score positive at or above each of these, such as "4, 6". Include the one that led to referral.',
      placeholder: '"X, .."',
      numbers: 'measures',
    },
  ),
  /** Whether lower scores mean disease, so that a score is positive at or below a cut. Default false. */
  lower: option('flag', flag(), {
    label: 'Lower scores mean disease',
    formHelp: 'A score is then positive at or below a cut.',
    help: 'Lower scores mean disease, so a score is positive at or below a cut.',
  }),
  /** A test's grades in words, from the most normal to the most abnormal. */
  order: option('labels', v.optional(listOf(text())), {
    label: 'Order of the grades',
    help: "A test's grades in words, from the most normal to the most abnormal.",
    of: 'test',
  }),
  /** Columns that also decided who was verified, such as age or symptoms. */
  covariates: option('columns', v.optional(listOf(text())), {
    label: 'Other reasons for verification',
    help: 'Columns that also decided who was verified, such as age or symptoms.',
  }),
  /** The column that says how many people each row stands for. */
  count: countOption,
  /** The highest risk of disease thought possible where nobody was verified, which narrows the bounds. Default 1. */
  maxRisk: option('number', v.optional(probability(), 1), {
    label: 'Highest risk where nobody was verified',
    help: 'Narrows the bounds: the highest share with the disease that you think possible in a range with nobody verified.',
    placeholder: 'P',
    advanced: true,
  }),
  /** How many equal groups to divide the scores into. By default ten, or fewer with under 150 verified. */
  strata: option('number', v.optional(wholeNumber(2, limits.strata)), {
    label: 'Strata',
    help: 'Divide the scores into this many equal groups. By default ten, or fewer with under 150 verified.',
    advanced: true,
  }),
  /** Default `added-patient`. The others are too narrow when false negatives are few. */
  interval: option('choice', v.optional(choice(['added-patient', 'asymptotic', 'bootstrap']), 'added-patient'), {
    label: 'Confidence intervals',
    help: 'The asymptotic and bootstrap intervals are too narrow when false negatives are few.',
    advanced: true,
  }),
  /** Resamples behind each bootstrap interval. Default 2000. */
  resamples: resamplesOption,
  /** The same data, options and seed give the same result. Default 1. */
  seed: seedOption,
};

export type VerificationOptions = Given<typeof verificationOptions>;
export type VerificationSettings = Settled<typeof verificationOptions>;
