import { InputError } from '../core/errors.js';
import type { Estimate } from '../numeric/estimate.js';
import { criticalZ, normalP } from '../numeric/normal.js';
import { clamp, variance } from '../numeric/summary.js';
import { auc, type Scores } from './auc.js';
import { placements } from './placements.js';
import { scoreInterval } from './score-interval.js';
import { checkLevel, type GivenScores, toScores } from './scores.js';

export interface AucComparison {
  /** The first AUC less the second. */
  difference: Estimate;
  /** Two-sided. Null where the data give the difference no standard error. */
  p: number | null;
}

/**
 * The AUC with the normal interval of DeLong, DeLong and Clarke-Pearson (1988). Where their standard error is 0 or
 * undefined, it is Newcombe's (2006) score interval, and `method` says so.
 *
 * @param level The confidence level, between 0 and 1.
 * @example
 * const { estimate, lower, upper } = delongInterval({ positives: [10, 2, 3], negatives: [1, 9, 2.5] }, 0.9);
 */
export function delongInterval(given: GivenScores, level = 0.95): Estimate {
  const scores = toScores(given);
  checkLevel(level);
  const [estimate, error] = [auc(scores), standardError(placements(scores))];
  if (error === null) return scoreInterval(estimate, scores.positives.length, scores.negatives.length, level);
  return normalInterval(estimate, error, level, 0);
}

/**
 * Tests whether two markers have the same AUC (DeLong, DeLong and Clarke-Pearson, 1988). Both must list the same
 * patients, in the same order.
 *
 * @param level The confidence level of the difference, between 0 and 1.
 * @example
 * const { difference, p } = pairedDelong(
 *   { positives: [10, 2, 3], negatives: [1, 9, 2.5] },
 *   { positives: [7, 8, 4], negatives: [1, 5, 2] },
 * );
 */
export function pairedDelong(firstMarker: GivenScores, secondMarker: GivenScores, level = 0.95): AucComparison {
  const [first, second] = [toScores(firstMarker), toScores(secondMarker)];
  checkLevel(level);
  for (const group of ['positives', 'negatives'] as const) {
    if (first[group].length !== second[group].length)
      throw new InputError(
        `The markers have ${first[group].length} and ${second[group].length} ${group}. A paired test needs the same patients, in the same order.`,
      );
  }
  const [a, b] = [placements(first), placements(second)];
  const error = standardError({
    positives: a.positives.map((value, at) => value - b.positives[at]!),
    negatives: a.negatives.map((value, at) => value - b.negatives[at]!),
  });
  if (error === null) return { difference: separateDifference(first, second, level), p: null };
  const estimate = auc(first) - auc(second);
  return { difference: normalInterval(estimate, error, level, -1), p: normalP(estimate / error) };
}

/** From each group's placements. Null where they do not vary. */
export function standardError({ positives, negatives }: Scores): number | null {
  const error = Math.sqrt(variance(positives) / positives.length + variance(negatives) / negatives.length);
  // Equal placements leave only rounding error, and a group of one leaves NaN.
  return error > 1e-13 ? error : null;
}

function normalInterval(estimate: number, error: number, level: number, least: number): Estimate {
  const limit = (sign: number): number => clamp(estimate + sign * criticalZ(level) * error, least, 1);
  return { estimate, lower: limit(-1), upper: limit(1), level, method: 'DeLong' };
}

/** Newcombe's square-and-add of the two intervals. It gives no credit for any pairing, so it errs wide. */
export function separateDifference(first: Scores, second: Scores, level: number): Estimate {
  const [a, b] = [delongInterval(first, level), delongInterval(second, level)];
  const estimate = a.estimate - b.estimate;
  return {
    estimate,
    lower: estimate - Math.hypot(a.estimate - a.lower, b.upper - b.estimate),
    upper: estimate + Math.hypot(a.upper - a.estimate, b.estimate - b.lower),
    level,
    method: 'square-and-add',
  };
}
