// The one place that chooses, by the validation mode, the scores on which an index is judged.

import { toCrss } from '../../crss/crss.js';
import { sideTerms } from '../../model/parts.js';
import type { Scores } from '../../roc/auc.js';
import type { Cohort } from '../cohort/cohort.js';
import { crssOfRows, type FittedIndex } from '../fitting/fit.js';
import { rawScores } from '../fitting/terms.js';
import type { Pair } from '../sampling/pairs.js';
import { scoresOf } from '../sampling/sample.js';
import { bestScale } from './best-scale.js';
import type { CrossValidation } from './cross-validation.js';

/** Anything that gives each row of the file a score, to be set beside the others. NaN is no score. */
export interface Indicator {
  name: string;
  kind: 'index' | 'subindex' | 'scale';
  values: Float64Array;
  /** Whether the values are CRSS. */
  isStandard: boolean;
}

/** Scores of the validation rows, each from a fit that had not seen that row. Arrays run over the rows of the file. */
export interface Unseen {
  /** The shipped fit's scores on held-out rows, or other fits' scores on the rows that each left out. */
  source: 'validation' | 'out-of-fold';
  crss: Float64Array;
  /** The CRSS of the pair's validation rows, by group, without the rows that cannot be scored. */
  scores: Scores;
  /** Empty where no unseen rows can judge them. */
  subindices: Indicator[];
  /** The best single scale, chosen without the rows that judge it. It has no name where each fold chose its own. */
  bestScale: { name: string | null; scoreAt(row: number): number };
  /** As `scores`, with the out-of-fold CRSS of the pair's other rows added. Null where there are no other rows. */
  withCalibration: Scores | null;
}

export function unseenScores(
  { validationMode, predictors, validates }: Cohort,
  pair: Pair,
  shipped: FittedIndex,
  { outOfFold }: CrossValidation,
): Unseen {
  const values = predictors.map((predictor) => predictor.values);
  const shippedCrss = crssOfRows(values, shipped);
  const byGroup = (crss: Float64Array): Scores => scoresOf(pair.validation, (row) => crss[row]!);
  if (validationMode === 'cross') {
    // A row outside the pair has no out-of-fold score, and needs none: the shipped fit has not seen it.
    const crss = shippedCrss.map((own, row) => outOfFold.index.get(row) ?? own);
    return {
      source: 'out-of-fold',
      crss,
      scores: byGroup(crss),
      subindices: [],
      bestScale: { name: null, scoreAt: (row) => outOfFold.scale.get(row)! },
      withCalibration: null,
    };
  }
  const { predictor, sign } = bestScale(values, pair.calibration);
  return {
    source: 'validation',
    crss: shippedCrss,
    scores: byGroup(shippedCrss),
    subindices: subindexIndicators(values, pair, shipped),
    bestScale: { name: predictors[predictor]!.name, scoreAt: (row) => sign * values[predictor]![row]! },
    withCalibration: scoresOf(pair.all, (row) => (validates[row] ? shippedCrss[row]! : outOfFold.index.get(row)!)),
  };
}

function subindexIndicators(values: Float64Array[], pair: Pair, { terms, subindices }: FittedIndex): Indicator[] {
  return subindices.map(({ side, standard }) => {
    const raws = rawScores(values, sideTerms(terms, side));
    return {
      name: pair.subindexNames[side],
      kind: 'subindex',
      values: standard ? raws.map((raw) => toCrss(raw, standard)) : raws,
      isStandard: standard !== null,
    };
  });
}
