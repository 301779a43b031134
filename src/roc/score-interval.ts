import type { Estimate } from '../numeric/estimate.js';
import { criticalZ } from '../numeric/normal.js';
import { increasingRoot } from '../numeric/root.js';

/**
 * Newcombe's (2006) method 5: every AUC from which the observed one is within z standard errors, each judged by its
 * own variance, as in Wilson's interval for a proportion. So it has width even at an AUC of 1.
 */
export function scoreInterval(estimate: number, positives: number, negatives: number, level: number): Estimate {
  const z = criticalZ(level);
  const excess = (area: number): number =>
    (area - estimate) ** 2 - z * z * newcombeVariance(area, positives, negatives);
  const lower = increasingRoot((area) => -excess(area), 0, estimate);
  const upper = increasingRoot(excess, estimate, 1);
  return { estimate, lower, upper, level, method: 'Newcombe score' };
}

/** The variance of an observed AUC whose true value is `area`. */
export function newcombeVariance(area: number, positives: number, negatives: number): number {
  const others = (positives + negatives) / 2 - 1;
  return (area * (1 - area) * (1 + others * ((1 - area) / (2 - area) + area / (1 + area)))) / (positives * negatives);
}
