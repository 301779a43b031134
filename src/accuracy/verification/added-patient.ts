// The default interval. For x of n, the mid-p interval is the central 95% of an even mixture of Beta(x, n - x + 1) and
// Beta(x + 1, n - x): the sample with one more failure, and with one more success.
// Here the added patients are the verified ones who would move the figure most, as in Fay and Feuer's (1997) interval
// for a weighted sum of rare counts. So a stratum with few verified and no cases widens it, as no resampling can.
import betainc from '@stdlib/math-base-special-betainc';
import { inverseLogit, logit } from '../../numeric/logit.js';
import { increasingRoot } from '../../numeric/root.js';
import { clamp, mean } from '../../numeric/summary.js';
import {
  type ByOutcome,
  type Change,
  type Cohort,
  outcomes,
  peopleOf,
  product,
  sumByStratum,
  verifiedOf,
} from './cohort.js';
import { type Fit, gradientOf, logDenominatorGradient, type Statistic, statisticOf } from './statistics.js';

/** The verified patient who would move a figure furthest down (`direction` -1) or up (1). None if nobody would. */
export function mostInfluential(influence: ByOutcome, direction: number): Change[] {
  let [found, furthest]: [Change[], number] = [[], 0];
  for (const outcome of ['diseased', 'healthy'] as const) {
    const pushes = influence[outcome];
    for (let pattern = 0; pattern < pushes.length; pattern++) {
      // Of those that differ by rounding alone, the first is kept, so that figures share their refits.
      if (direction * pushes[pattern]! <= furthest * (1 + 1e-9)) continue;
      found = [{ pattern, outcome, count: 1 }];
      furthest = direction * pushes[pattern]!;
    }
  }
  return found;
}

/** The middle one of the patterns that differ from this one only in their score within its stratum. */
export function middleOfStratum({ stratum, covariates, inPair }: Cohort, pattern: number): number {
  const alike: number[] = [];
  for (let at = stratum.indexOf(stratum[pattern]!); stratum[at] === stratum[pattern]; at++)
    if (inPair?.[at] === inPair?.[pattern] && covariates.every((column) => column[at] === column[pattern]))
      alike.push(at);
  return alike[alike.length >> 1]!;
}

/** The sum over all patients of the product of two influences. */
export function covariance(counts: ByOutcome, first: ByOutcome, second: ByOutcome): number {
  let total = 0;
  for (const outcome of outcomes) {
    const [people, one, other] = [counts[outcome], first[outcome], second[outcome]];
    for (let at = 0; at < people.length; at++) total += people[at]! * one[at]! * other[at]!;
  }
  return total;
}

/**
 * A figure X / (X + Y), with X and Y taken as gamma variables. That keeps the skew that one heavily weighted patient
 * gives. For x of n the shapes are x and n - x. There are none where the figure has no variance.
 */
export interface Distribution {
  value: number;
  shapes?: [number, number];
}

export function distributionOf(fit: Fit, cohort: Cohort, statistic: Statistic): Distribution {
  const value = clamp(statisticOf(fit.totals, statistic), 0, 1);
  const slope = value * (1 - value);
  const influence = fit.influence(gradientOf(fit.totals, statistic));
  // A predictive value is itself a risk, for which the two gammas are exact as they stand.
  const asRisks = fit.weighted && statistic.name !== 'ppv' && statistic.name !== 'npv';
  const counts = asRisks ? withBetaVariance(cohort) : cohort;
  const variance = covariance(counts, influence, influence) / slope ** 2;
  if (slope < 1e-12 || variance < 1e-14) return { value };
  // The variance of the log odds is the sum of its covariances with log X and with -log Y.
  const withWhole = covariance(counts, influence, fit.influence(logDenominatorGradient(fit.totals, statistic))) / slope;
  const share = clamp(1 - value + withWhole / variance, 1e-9, 1 - 1e-9);
  return { value, shapes: [1 / (share * variance), 1 / ((1 - share) * variance)] };
}

/**
 * Counts that give a risk from v verified patients a beta's variance, with v + 1 in the denominator: a stratum cannot
 * hold more cases than people. With everyone verified, they are the counts themselves.
 */
function withBetaVariance(cohort: Cohort): ByOutcome {
  const people = sumByStratum(cohort, peopleOf(cohort));
  const factors = sumByStratum(cohort, verifiedOf(cohort)).map((v, at) =>
    v > 0 ? (1 + 1 / people[at]!) / (1 + 1 / v) : 1,
  );
  const scaled = (counts: Float64Array): Float64Array => product(counts, factors, cohort.stratum);
  return { diseased: scaled(cohort.diseased), healthy: scaled(cohort.healthy), unverified: cohort.unverified };
}

function cdf({ value, shapes }: Distribution, limit: number): number {
  if (!shapes) return Number(limit >= value);
  return betainc(inverseLogit(logit(limit) - logit(value) + Math.log(shapes[0] / shapes[1])), ...shapes);
}

/** A quantile of an even mixture. */
export function mixtureQuantile(parts: readonly Distribution[], probability: number): number {
  return increasingRoot((limit) => mean(parts.map((part) => cdf(part, limit))) - probability, 0, 1);
}
