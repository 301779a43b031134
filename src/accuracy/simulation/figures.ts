// Monte Carlo errors come from the replicates' own moments and ranks, so none assumes a normal distribution.
import { clamp, sortedQuantile } from '../../numeric/summary.js';
import { recentred, type Sums, shareSums } from './tally.js';

/** A simulated figure and its Monte Carlo standard error, which is null where one replicate stands behind it. */
export interface Figure {
  value: number;
  error: number | null;
}

const meanOf = ([n, centre, first]: Sums): number => centre + first / n;

/** Null where no replicate gave a value. For a tally of ones and zeros, this is a share. */
export function meanFigure(sums: Sums): Figure | null {
  const [n] = sums;
  if (n === 0) return null;
  const sd = sdFigure(sums);
  return { value: meanOf(sums), error: sd && sd.value / Math.sqrt(n) };
}

export function shareFigure(count: number, n: number): Figure | null {
  return meanFigure(shareSums(count, n));
}

/** With divisor n - 1. Null with fewer than two values. */
export function sdFigure(sums: Sums): Figure | null {
  const [n] = sums;
  return n < 2 ? null : rootMeanSquare(recentred(sums, meanOf(sums)), n - 1);
}

export function rootMeanSquaredError(sums: Sums, truth: number): Figure | null {
  return sums[0] === 0 ? null : rootMeanSquare(recentred(sums, truth), sums[0]);
}

/** Its error is that of the mean square, carried through the root by the delta method. */
function rootMeanSquare([n, , , second, , fourth]: Sums, divisor: number): Figure {
  const value = Math.sqrt(Math.max(0, second) / divisor);
  if (n < 2) return { value, error: null };
  const varianceOfSquares = Math.max(0, fourth - second ** 2 / n) / (n - 1);
  return { value, error: value === 0 ? 0 : Math.sqrt(varianceOfSquares / n) / (2 * value) };
}

/** Its error is a quarter of the span between the values two binomial standard errors of rank to either side. */
export function quantileFigure(sorted: Float64Array, probability: number): Figure {
  const reach = 2 * Math.sqrt((probability * (1 - probability)) / sorted.length);
  const at = (offset: number): number => sortedQuantile(sorted, clamp(probability + offset, 0, 1));
  return { value: at(0), error: sorted.length < 2 ? null : (at(reach) - at(-reach)) / 4 };
}
