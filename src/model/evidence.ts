// What patients have shown of an index. A "score" here is the signed CRSS, or the raw score where there is no standard.
import * as v from 'valibot';
import { mostResamples } from '../core/limits.js';
import { count, number, positive, share } from './fields.js';
import { noticeSchema } from './notices.js';

const gaussianSchema = v.strictObject({ mean: number, sd: positive, n: v.pipe(count, v.minValue(2)) });

/** Points on a curve and its 95% limits, joined by straight lines and held level beyond the first and the last. */
const knotsSchema = v.pipe(
  v.array(v.strictObject({ score: number, logRatio: number, lower: number, upper: number })),
  v.minLength(2),
  v.maxLength(200),
);

/** The log likelihood ratio, target over contrast, as a function of the score. */
const likelihoodSchema = v.union([
  v.strictObject({ kind: v.literal('smoothed'), knots: knotsSchema }),
  /** As `smoothed`, but through a source's own figures, which have no limits. */
  v.strictObject({
    kind: v.literal('printed'),
    knots: v.pipe(v.array(v.strictObject({ score: number, logRatio: number })), v.minLength(2), v.maxLength(2000)),
  }),
  v.strictObject({ kind: v.literal('gaussian'), target: gaussianSchema, contrast: gaussianSchema }),
  v.strictObject({ kind: v.literal('quadratic'), constant: number, linear: number, square: number }),
  v.strictObject({
    kind: v.literal('logistic'),
    constant: number,
    linear: positive,
    covariance: v.strictObject({ constant: number, linear: number, between: number }),
  }),
  v.strictObject({ kind: v.literal('none'), reason: v.string() }),
]);

const accuracy = v.pipe(positive, v.maxValue(1));
const studySize = v.optional(v.pipe(count, v.minValue(1)));

/** What was stated of the diagnosis's errors, as the options of `fallible`. Tables then bound each cut's true accuracy. */
const fallibleDiagnosisSchema = v.strictObject({
  referenceSensitivity: accuracy,
  referenceSpecificity: accuracy,
  /** Absent where the sampling was consecutive, as it then follows from the two groups' sizes. */
  prevalence: v.optional(share),
  sampling: v.optional(v.picklist(['consecutive', 'case-control'])),
  referenceSensitivityN: studySize,
  referenceSpecificityN: studySize,
  prevalenceN: studySize,
  resamples: v.pipe(count, v.minValue(1), v.maxValue(mostResamples)),
  seed: count,
});

/** How many of each group score at or above each cut. */
const cutsSchema = v.strictObject({
  /** Counts are known at the multiples of this score, and nowhere between them. */
  step: positive,
  /** Whether they are known only at the scores in `rows`, as in a source's table. */
  listedOnly: v.optional(v.boolean()),
  /** Counts are withheld beyond these scores, where they would single out patients. */
  known: v.optional(v.strictObject({ min: v.optional(number), max: v.optional(number) })),
  /** Whether the scores came from the folds' fits, and not from the saved one. The limits are then wider. */
  outOfFold: v.optional(v.boolean()),
  targets: count,
  /** Null, with `reason`, where the contrast group's counts are unknown. */
  contrasts: v.nullable(count),
  reason: v.optional(v.string()),
  fallibleDiagnosis: v.optional(fallibleDiagnosisSchema),
  /** From the highest cut down. A multiple of `step` that is not listed has the counts of the row above it. */
  rows: v.array(v.strictObject({ score: number, targets: count, contrasts: v.nullable(count) })),
});

/** Localizing an index replaces this part whole, and so its notices too. */
export const evidenceSchema = v.strictObject({
  /** The sample behind `likelihood` and `cuts`, in words. */
  source: v.string(),
  /** The target's share of the pair in that sample. */
  studyRbr: v.optional(share),
  likelihood: v.optional(likelihoodSchema),
  cuts: v.optional(cutsSchema),
  notices: v.array(noticeSchema),
});

export type IndexEvidence = v.InferOutput<typeof evidenceSchema>;
export type Likelihood = v.InferOutput<typeof likelihoodSchema>;
export type Cuts = v.InferOutput<typeof cutsSchema>;
export type FallibleDiagnosis = v.InferOutput<typeof fallibleDiagnosisSchema>;

/** Whether the scores rise, the ratio never falls, and the limits hold it. */
export function knotsAreOrdered(
  knots: readonly { score: number; logRatio: number; lower?: number; upper?: number }[],
): boolean {
  return knots.every(({ score, logRatio, lower = logRatio, upper = logRatio }, at) => {
    const before = knots[at - 1];
    return lower <= logRatio && logRatio <= upper && (!before || (before.score < score && before.logRatio <= logRatio));
  });
}
