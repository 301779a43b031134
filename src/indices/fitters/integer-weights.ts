import { standardDeviation } from '../../numeric/summary.js';
import { type FittedTerm, rawScores } from '../fitting/terms.js';

export interface IntegerWeights {
  multiplier: number;
  terms: FittedTerm[];
  /** Predictors that were chosen, but whose terms are too small to matter. */
  negligible: number[];
}

/** A term whose SD is less than this share of the index's SD is dropped. */
const minTermShare = 0.01;
/** The SD of a term's rounding error may be at most this share of the index's SD. */
const maxRoundingError = 0.005;

/** The paper's `round(1000 x coefficient)`, with a larger power of ten where the rounding error would be too large. */
export function integerWeights(columns: readonly Float64Array[], unrounded: readonly FittedTerm[]): IntegerWeights {
  const chosen = unrounded.map((term) => ({ ...term, sd: standardDeviation(columns[term.predictor]!) }));
  const indexSd = standardDeviation(rawScores(columns, chosen));
  const kept = chosen.filter(({ weight, sd }) => Math.abs(weight) * sd >= minTermShare * indexSd);
  const isTooCoarse = (multiplier: number): boolean =>
    kept.some(
      ({ weight, sd }) =>
        Math.abs(Math.round(multiplier * weight) / multiplier - weight) * sd > maxRoundingError * indexSd,
    );
  let multiplier = 1000;
  while (isTooCoarse(multiplier)) multiplier *= 10;
  return {
    multiplier,
    terms: kept.map(({ predictor, weight }) => ({ predictor, weight: Math.round(multiplier * weight) })),
    negligible: chosen.filter((term) => !kept.includes(term)).map(({ predictor }) => predictor),
  };
}
