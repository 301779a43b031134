// Pairwise coupling (Price, Knerr, Personnaz and Dreyfus 1994). Scoring and its checks compute it, and the exports print it.
import { sum } from '../numeric/summary.js';

/** The operations that coupling needs, on numbers or on expressions. */
export interface Arithmetic<Value> {
  sum(parts: Value[]): Value;
  times(left: Value, right: Value): Value;
  over(top: Value, bottom: Value): Value;
}

/** The likelihood ratio of one diagnosis over another, by their places. It is 1 where the pair has no evidence. */
export type Ratios<Value> = (over: number, under: number) => Value;

/**
 * What a diagnosis's probability is proportional to: 1 / (1 + the sum of the others' odds against it). It is written in
 * the base rates, so that a rate of 0 sets a diagnosis aside.
 */
export function coupledWeight<Value>(
  math: Arithmetic<Value>,
  rates: readonly Value[],
  ratios: Ratios<Value>,
  own: number,
): Value {
  return math.over(
    rates[own]!,
    math.sum(rates.map((rate, at) => (at === own ? rate : math.times(rate, ratios(at, own))))),
  );
}

const numbers: Arithmetic<number> = { sum, times: (left, right) => left * right, over: (top, bottom) => top / bottom };

/** Each diagnosis's probability. `rates` are counts or shares. */
export function coupledProbabilities(rates: readonly number[], ratios: Ratios<number>): number[] {
  const weights = rates.map((_, own) => coupledWeight(numbers, rates, ratios, own));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** Holds one patient's ratios. Each pair is set once, and read both ways. */
export function ratioMatrix(size: number): {
  set(over: number, under: number, ratio: number): void;
  get: Ratios<number>;
} {
  const cells = new Float64Array(size * size).fill(1);
  return {
    set(over, under, ratio) {
      cells[over * size + under] = ratio;
      cells[under * size + over] = 1 / ratio;
    },
    get: (over, under) => cells[over * size + under]!,
  };
}

/** Probabilities that differ by less than this share are tied, as the difference is rounding error. */
export const tieTolerance = 1e-7;

/** The diagnoses' places, the likeliest first. Ties go by name, so that the order of the groups changes nothing. */
export function ranking(probabilities: readonly number[], names: readonly string[]): number[] {
  return names
    .map((_, at) => at)
    .sort((a, b) => {
      const gap = probabilities[b]! - probabilities[a]!;
      return Math.abs(gap) > tieTolerance * probabilities[a]! ? gap : names[a]! < names[b]! ? -1 : 1;
    });
}
