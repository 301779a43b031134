import * as v from 'valibot';
import { limits } from '../../core/limits.js';
import { type Given, option, type Settled } from '../../core/options.js';
import {
  anyNumber,
  chance,
  choice,
  flag,
  listOf,
  resamplesOption,
  seedOption,
  text,
  wholeNumber,
} from '../../core/values.js';
import { positiveOption } from '../../data/binary.js';
import { countOption } from '../../data/counts.js';

const mostCuts = limits.strata - 1;

export const verificationOptions = {
  test: option('column', text(), {
    label: 'Test',
    help: 'The column with the test that everyone had: positive or negative, a grade, or a score.',
  }),
  disease: option('column', text(), {
    label: 'Verified disease',
    help: 'The column with the result of the reference, such as biopsy. It is empty for patients who did not have it.',
  }),
  positive: positiveOption,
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
      help: 'Call a score positive at or above each of these. Include the one that led to referral.',
      placeholder: 'X,..',
    },
  ),
  lower: option('flag', flag(), {
    label: 'Lower scores mean disease',
    formHelp: 'A score is then positive at or below a cut.',
    help: 'Lower scores mean disease, so a score is positive at or below a cut.',
  }),
  order: option('labels', v.optional(listOf(text())), {
    label: 'Order of the grades',
    help: "A test's grades in words, from the most normal to the most abnormal.",
    of: 'test',
  }),
  covariates: option('columns', v.optional(listOf(text())), {
    label: 'Other reasons for verification',
    help: 'Columns that also decided who was verified, such as age or symptoms.',
  }),
  count: countOption,
  maxRisk: option('number', v.optional(chance(), 1), {
    label: 'Highest risk where nobody was verified',
    help: 'Narrows the bounds: the highest share with the disease that you think possible in a range with nobody verified.',
    placeholder: 'P',
    advanced: true,
  }),
  strata: option('number', v.optional(wholeNumber(2, limits.strata)), {
    label: 'Strata',
    help: 'Divide the scores into this many equal groups. By default ten, or fewer with under 150 verified.',
    advanced: true,
  }),
  interval: option('choice', v.optional(choice(['added-patient', 'asymptotic', 'bootstrap']), 'added-patient'), {
    label: 'Confidence intervals',
    help: 'The asymptotic and bootstrap intervals are too narrow when false negatives are few.',
    advanced: true,
  }),
  resamples: resamplesOption,
  seed: seedOption,
};

export type VerificationOptions = Given<typeof verificationOptions>;
export type VerificationSettings = Settled<typeof verificationOptions>;
