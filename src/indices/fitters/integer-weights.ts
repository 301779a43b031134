import { standardDeviation } from '../../numeric/summary.js';
import { type FittedTerm, rawScores } from '../fitting/terms.js';

export interface IntegerWeights {
  multiplier: number;
  terms: FittedTerm[];
  /** Predictors that were chosen, but whose terms are too small to matter. */
  negligible: number[];
}

/** From coefficients to whole weights. The predictors in `always` keep their terms, however small. */
export type Rounding = (
  columns: readonly Float64Array[],
  unrounded: readonly FittedTerm[],
  always: readonly number[],
) => IntegerWeights;

type SizedTerm = FittedTerm & { sd: number };

/** What has an SD of less than this share of the index's SD is dropped. */
const minTermShare = 0.01;
/** The SD of a rounding error may be at most this share of the index's SD. */
const maxRoundingError = 0.005;

/** The paper's `round(1000 x coefficient)`, with a larger power of ten where a term's rounding error would be too large. */
export const integerWeights: Rounding = (columns, unrounded, always) => {
  const { chosen, indexSd } = sized(columns, unrounded);
  const small = chosen.filter((term) => sizeOf(term) < minTermShare * indexSd);
  return rounded(chosen, small, always, (errors) => errors.some((error) => sizeOf(error) > maxRoundingError * indexSd));
};

/** The same limits, but on the sum of all that is dropped and of all rounding errors, as many small terms add up. */
export const manySmallWeights: Rounding = (columns, unrounded, always) => {
  const { chosen, indexSd } = sized(columns, unrounded);
  const smallestFirst = chosen.toSorted((a, b) => sizeOf(a) - sizeOf(b));
  const dropped = new Float64Array(columns[0]!.length);
  const count = smallestFirst.findIndex(({ predictor, weight }) => {
    for (let row = 0; row < dropped.length; row++) dropped[row]! += weight * columns[predictor]![row]!;
    return standardDeviation(dropped) >= minTermShare * indexSd;
  });
  return rounded(
    chosen,
    smallestFirst.slice(0, count),
    always,
    (errors) => standardDeviation(rawScores(columns, errors)) > maxRoundingError * indexSd,
  );
};

function sized(
  columns: readonly Float64Array[],
  terms: readonly FittedTerm[],
): { chosen: SizedTerm[]; indexSd: number } {
  return {
    chosen: terms.map((term) => ({ ...term, sd: standardDeviation(columns[term.predictor]!) })),
    indexSd: standardDeviation(rawScores(columns, terms)),
  };
}

function sizeOf({ weight, sd }: SizedTerm): number {
  return Math.abs(weight) * sd;
}

/** `isTooCoarse` is given the kept terms, each with its rounding error for a weight. */
function rounded(
  chosen: SizedTerm[],
  small: SizedTerm[],
  always: readonly number[],
  isTooCoarse: (errors: SizedTerm[]) => boolean,
): IntegerWeights {
  const dropped = new Set(small.filter(({ predictor }) => !always.includes(predictor)));
  const kept = chosen.filter((term) => !dropped.has(term));
  let multiplier = 1000;
  const whole = ({ weight }: FittedTerm): number => Math.round(multiplier * weight);
  while (
    kept.some((term) => whole(term) === 0 && always.includes(term.predictor)) ||
    isTooCoarse(kept.map((term) => ({ ...term, weight: whole(term) / multiplier - term.weight })))
  )
    multiplier *= 10;
  const isLost = (term: SizedTerm): boolean => dropped.has(term) || whole(term) === 0;
  return {
    multiplier,
    terms: chosen.flatMap((term) => (isLost(term) ? [] : [{ predictor: term.predictor, weight: whole(term) }])),
    negligible: chosen.filter(isLost).map(({ predictor }) => predictor),
  };
}
