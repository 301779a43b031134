import type { Estimate } from './estimate.js';
import { criticalZ, normalCdf, normalQuantile } from './normal.js';
import type { Random } from './random.js';
import { mean, sortedQuantile, sum, variance } from './summary.js';

export interface Resampling {
  random: Random;
  resamples: number;
  /** .95 by default. */
  level?: number;
}

/**
 * Draws as many members as there are, with replacement, and counts the draws in each member's cell.
 * One random word serves several draws, as its digits in base `size`, which makes a small bootstrap thrice as fast.
 */
export function countDraws(random: Random, cellOf: Int32Array, counts: Int32Array): void {
  const size = cellOf.length;
  // The digits use at most 24 of the 32 bits, which keeps them even and independent.
  const [digits, scale] = [Math.max(1, Math.floor(24 / Math.log2(size + 1))), size / 2 ** 32];
  counts.fill(0);
  for (let drawn = 0; drawn < size; ) {
    let word = random.next();
    for (const end = Math.min(size, drawn + digits); drawn < end; drawn++) {
      counts[cellOf[((word >>> 0) * scale) | 0]!]!++;
      word = Math.imul(word, size);
    }
  }
}

export function percentileInterval(estimate: number, replicates: Float64Array, level = 0.95): Estimate {
  const sorted = replicates.slice().sort();
  const [lower, upper] = [sortedQuantile(sorted, (1 - level) / 2), sortedQuantile(sorted, (1 + level) / 2)];
  return { estimate, lower, upper, level, method: 'percentile bootstrap' };
}

/**
 * Efron's (1987) bias-corrected and accelerated interval. `jackknife` has one array for each stratum that was
 * resampled: the statistic without each of its members in turn. Null where the interval has no width.
 */
export function bcaInterval(
  estimate: number,
  replicates: Float64Array,
  jackknife: readonly Float64Array[],
  level = 0.95,
): Estimate | null {
  const sorted = replicates.slice().sort();
  // Sums taken in another order differ in their last bits, and are ties all the same.
  const slack = 1e-12 * Math.max(Math.abs(sorted[0]!), Math.abs(sorted.at(-1)!));
  let below = 0;
  for (const value of sorted) below += value < estimate - slack ? 1 : value <= estimate + slack ? 0.5 : 0;
  const [bias, skew] = [normalQuantile(below / sorted.length), acceleration(jackknife)];
  const limit = (z: number): number => {
    const stretch = 1 - skew * (bias + z);
    return stretch > 0 ? sortedQuantile(sorted, normalCdf(bias + (bias + z) / stretch)) : Number.NaN;
  };
  const [lower, upper] = [limit(-criticalZ(level)), limit(criticalZ(level))];
  return upper - lower > slack ? { estimate, lower, upper, level, method: 'BCa' } : null;
}

/** A sixth of the skewness of the influence values, each stratum's scaled by its size. */
function acceleration(jackknife: readonly Float64Array[]): number {
  let [squares, cubes] = [0, 0];
  for (const stratum of jackknife) {
    if (stratum.length < 2) continue;
    const [centre, scale] = [mean(stratum), (stratum.length - 1) / stratum.length];
    for (const value of stratum) {
      const influence = scale * (centre - value);
      squares += influence * influence;
      cubes += influence * influence * influence;
    }
  }
  return squares > 0 ? cubes / (6 * squares ** 1.5) : 0;
}

/** The mean of some values without each in turn. */
export function jackknifeMeans(values: Float64Array): Float64Array {
  const total = sum(values);
  return values.map((value) => (total - value) / (values.length - 1));
}

/** From this many values on, BCa's limits are the normal ones to within its own resampling error. */
const largeSample = 10_000;

/** The BCa interval of a mean; in a large sample, the normal one. Null for fewer than two values, or equal ones. */
export function meanInterval(
  values: ArrayLike<number>,
  { random, resamples, level = 0.95 }: Resampling,
): Estimate | null {
  const sample = Float64Array.from(values);
  if (sample.every((value) => value === sample[0])) return null;
  if (sample.length >= largeSample) {
    const [estimate, margin] = [mean(sample), criticalZ(level) * Math.sqrt(variance(sample) / sample.length)];
    return { estimate, lower: estimate - margin, upper: estimate + margin, level, method: 'normal' };
  }
  const [members, counts] = [Int32Array.from(sample.keys()), new Int32Array(sample.length)];
  const replicates = new Float64Array(resamples).map(() => {
    countDraws(random, members, counts);
    let total = 0;
    for (let at = 0; at < sample.length; at++) total += counts[at]! * sample[at]!;
    return total / sample.length;
  });
  return bcaInterval(mean(sample), replicates, [jackknifeMeans(sample)], level);
}
