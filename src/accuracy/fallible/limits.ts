import { criticalZ } from '../../numeric/normal.js';
import { wilsonInterval } from '../../numeric/wilson.js';
import { type Line, valueAt } from './equations.js';

export const level = 0.95;
const z = /* @__PURE__ */ criticalZ(level);

export interface Limits {
  estimate: number;
  lower: number;
  upper: number;
}

/** How many in one of the reference's groups were positive on the test. */
export interface Rate {
  count: number;
  total: number;
}

/** The test's results among the reference's positives, and among its negatives. */
export interface Rates {
  inPositives: Rate;
  inNegatives: Rate;
}

/** The share of the sample that is positive on the reference. */
export function positiveShareOf({ inPositives, inNegatives }: Rates): number {
  return inPositives.total / (inPositives.total + inNegatives.total);
}

/** Equation 4, squared. */
function varianceOf({ count, total }: Rate): number {
  return (count * (total - count)) / total ** 3;
}

/** Equations 4, 8, 9, 14 and 15. */
export function standardError({ positive, negative }: Line, { inPositives, inNegatives }: Rates): number {
  return Math.sqrt(positive ** 2 * varianceOf(inPositives) + negative ** 2 * varianceOf(inNegatives));
}

export function rateLimits(rate: Rate, interval: 'score' | 'wald'): Limits {
  const estimate = rate.count / rate.total;
  const reach = z * Math.sqrt(varianceOf(rate));
  const { lower, upper } =
    interval === 'score'
      ? wilsonInterval(rate.count, rate.total, level)
      : { lower: estimate - reach, upper: estimate + reach };
  return { estimate, lower, upper };
}

/**
 * A line's limits from those of its two rates, whose distances add in squares (the method of variance estimates
 * recovery, MOVER; Zou and Donner 2008). From Wald limits this is the paper's 1.96 standard errors; from Wilson's it holds with an empty cell too.
 */
export function moverLimits(line: Line, inPositives: Limits, inNegatives: Limits): Limits {
  const { positive, negative } = line;
  const estimate = valueAt(line, inPositives.estimate, inNegatives.estimate);
  return {
    estimate,
    lower: estimate - Math.sqrt(squaredRise(-positive, inPositives) + squaredRise(-negative, inNegatives)),
    upper: estimate + Math.sqrt(squaredRise(positive, inPositives) + squaredRise(negative, inNegatives)),
  };
}

/** How far `weight` times a rate can rise within the rate's limits, squared. */
function squaredRise(weight: number, { estimate, lower, upper }: Limits): number {
  const rise = weight * ((weight > 0 ? upper : lower) - estimate);
  return rise * rise;
}
