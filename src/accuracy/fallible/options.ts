import * as v from 'valibot';
import { limits } from '../../core/limits.js';
import { type Given, type Option, option } from '../../core/options.js';
import { accuracy, choice, resamplesOption, seedOption, share, text, wholeNumber } from '../../core/values.js';
import { positiveOption } from '../../data/binary.js';
import { countOption } from '../../data/people.js';

type OptionalNumber = Option<v.OptionalSchema<v.GenericSchema<number>, undefined>>;

/** A prevalence nearer than this to 0 or 1 leaves one of the true groups all but empty. */
export const leastShare = 1e-6;

export function prevalence(): v.GenericSchema<number> {
  const possible = (value: number): boolean => value >= leastShare && value <= 1 - leastShare;
  return v.pipe(share(), v.check(possible, 'at least one in a million away from 0 and from 1'));
}

function studySize(label: string, help: string): OptionalNumber {
  return option('number', v.optional(wholeNumber(1, limits.people)), { label, help, advanced: true });
}

function cell(label: string, who: string): OptionalNumber {
  const help = `With no file: how many people ${who}.`;
  return option('number', v.optional(wholeNumber(0, limits.people)), { label, help });
}

/** What is known of the reference and the population. `derive` and `validate` take these too. */
export const referenceOptions = {
  /** The probability that the reference calls a true case positive, from earlier studies. */
  referenceSensitivity: option('number', accuracy(), {
    label: "Reference's sensitivity",
    help: 'The probability that the reference calls a true case positive, from earlier studies.',
    placeholder: 'P',
  }),
  /** The probability that the reference calls a true noncase negative. */
  referenceSpecificity: option('number', accuracy(), {
    label: "Reference's specificity",
    help: 'The probability that the reference calls a true noncase negative.',
    placeholder: 'P',
  }),
  /** The true prevalence in the sampled population. Give this or `sampling: 'consecutive'`. */
  prevalence: option('number', v.optional(prevalence()), {
    label: 'True prevalence',
    help: 'The share of true cases in the population that the sample came from. Leave it out if the sampling was consecutive.',
    placeholder: 'P',
  }),
  /** `consecutive` if people entered whatever their diagnosis, so that the sample can estimate the prevalence. */
  sampling: option('choice', v.optional(choice(['consecutive', 'case-control'])), {
    label: 'Sampling',
    help: 'With consecutive, people entered whatever their diagnosis, so the prevalence is estimated from the sample.',
    meanings: { consecutive: 'whatever the diagnosis', 'case-control': 'chosen by diagnosis' },
  }),
  /** How many true cases `referenceSensitivity` was measured in. The limits then carry its uncertainty. */
  referenceSensitivityN: studySize(
    "Cases behind the reference's sensitivity",
    "How many true cases the reference's sensitivity was measured in. The limits then carry its uncertainty.",
  ),
  /** How many true noncases `referenceSpecificity` was measured in. The limits then carry its uncertainty. */
  referenceSpecificityN: studySize(
    "Noncases behind the reference's specificity",
    "How many true noncases the reference's specificity was measured in. The limits then carry its uncertainty.",
  ),
  /** How many people `prevalence` was measured in. The limits then carry its uncertainty. */
  prevalenceN: studySize(
    'People behind the prevalence',
    'How many people the prevalence was measured in. The limits then carry its uncertainty.',
  ),
};

export const cellOptions = {
  /** With null data: people positive on both the test and the reference. */
  bothPositive: cell('Both positive', 'were positive on both the test and the reference'),
  /** With null data: people positive on the test and negative on the reference. */
  onlyTestPositive: cell('Only the test positive', 'were positive on the test and negative on the reference'),
  /** With null data: people negative on the test and positive on the reference. */
  onlyReferencePositive: cell('Only the reference positive', 'were negative on the test and positive on the reference'),
  /** With null data: people negative on both. */
  bothNegative: cell('Both negative', 'were negative on both'),
};

export const fallibleOptions = {
  /** The column with the test to be validated. Needed with data. */
  test: option('column', v.optional(text()), { label: 'Test', help: 'The column with the test to be validated.' }),
  /** The column with the reference, such as the clinical diagnosis. Needed with data. */
  reference: option('column', v.optional(text()), {
    label: 'Reference',
    help: 'The column with the reference, such as the clinical diagnosis.',
  }),
  ...referenceOptions,
  /** Which value counts as positive, where the column's words do not say. */
  positive: positiveOption,
  /** The column that says how many people each row stands for. */
  count: countOption,
  ...cellOptions,
  /** By default `score` (MOVER-Wilson), or `bootstrap` where any stated figure is an estimate. The paper's is `wald`. */
  interval: option('choice', v.optional(choice(['score', 'wald', 'bootstrap'])), {
    label: 'Confidence limits',
    help: "By default score, or bootstrap where the prevalence or the reference's accuracy is uncertain. The paper's are wald.",
    advanced: true,
  }),
  /** Resamples behind each bootstrap interval. Default 2000. */
  resamples: resamplesOption,
  /** The same data, options and seed give the same result. Default 1. */
  seed: seedOption,
};

export type ReferenceOptions = Given<typeof referenceOptions>;
export type FallibleOptions = Given<typeof fallibleOptions>;
