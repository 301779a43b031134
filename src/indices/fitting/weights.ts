import { standardDeviation } from '../../numeric/summary.js';

/** A predictor, by its position, and its weight. */
export interface Weight {
  predictor: number;
  weight: number;
}

export interface IntegerWeights {
  multiplier: number;
  weights: Weight[];
  /** Predictors that the lasso chose, but whose terms are too small to matter. */
  negligible: number[];
}

/** A term with less than this share of the index's SD is dropped. */
const leastShare = 0.01;
/** Rounding may move no term by more than this share of the index's SD. */
const mostDamage = 0.005;

/** The paper's `round(1000 x coefficient)`, with a larger power of ten where rounding would damage a weight. */
export function integerWeights(columns: readonly Float64Array[], coefficients: Float64Array): IntegerWeights {
  const chosen = [...coefficients.keys()]
    .filter((predictor) => coefficients[predictor] !== 0)
    .map((predictor) => ({ predictor, weight: coefficients[predictor]!, sd: standardDeviation(columns[predictor]!) }));
  const spread = standardDeviation(weightedSums(columns, chosen));
  const kept = chosen.filter(({ weight, sd }) => Math.abs(weight) * sd >= leastShare * spread);
  const damages = (multiplier: number): boolean =>
    kept.some(
      ({ weight, sd }) => Math.abs(Math.round(multiplier * weight) / multiplier - weight) * sd > mostDamage * spread,
    );
  let multiplier = 1000;
  while (damages(multiplier)) multiplier *= 10;
  return {
    multiplier,
    weights: kept.map(({ predictor, weight }) => ({ predictor, weight: Math.round(multiplier * weight) })),
    negligible: chosen.filter((term) => !kept.includes(term)).map(({ predictor }) => predictor),
  };
}

/** The raw score of every row of the columns; NaN where a weighted value is missing. */
export function weightedSums(columns: readonly Float64Array[], weights: readonly Weight[]): Float64Array {
  const sums = new Float64Array(columns[0]!.length);
  for (const { predictor, weight } of weights) {
    const column = columns[predictor]!;
    for (let row = 0; row < sums.length; row++) sums[row]! += weight * column[row]!;
  }
  return sums;
}
