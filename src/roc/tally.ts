import type { Scores } from './scores.js';

/** How many of each group hold each rank, from the lowest up. */
export interface Counts {
  positives: Int32Array;
  negatives: Int32Array;
}

export interface Tally extends Counts {
  /** The distinct scores, in ascending order. */
  values: Float64Array;
}

/** Scores tie only when they are equal: there is no tolerance. */
export function tally(scores: Scores): Tally {
  const [high, low] = [scores.positives.slice().sort(), scores.negatives.slice().sort()];
  // NaN sorts last, and would never be passed.
  if (Number.isNaN(high.at(-1)) || Number.isNaN(low.at(-1))) throw new RangeError('A score is not a number');
  const most = high.length + low.length;
  const [values, positives, negatives] = [new Float64Array(most), new Int32Array(most), new Int32Array(most)];
  let size = 0;
  for (let i = 0, j = 0; i + j < most; size++) {
    const value = Math.min(i < high.length ? high[i]! : Infinity, j < low.length ? low[j]! : Infinity);
    values[size] = value;
    for (; i < high.length && high[i] === value; i++) positives[size]!++;
    for (; j < low.length && low[j] === value; j++) negatives[size]!++;
  }
  return {
    values: values.subarray(0, size),
    positives: positives.subarray(0, size),
    negatives: negatives.subarray(0, size),
  };
}

/** The position of the first of some ascending values that is at or above `value`. */
export function firstAtOrAbove(values: Float64Array, value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
