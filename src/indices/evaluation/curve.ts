import { fitLikelihood, type LikelihoodFit } from '../../probability/fit.js';
import { hasBothGroups } from '../../roc/auc.js';
import type { DeriveSettings } from '../options.js';
import type { Pair } from '../sampling/pairs.js';
import { scoresOf } from '../sampling/sample.js';
import { pooledScores, type Unseen } from './unseen.js';

export interface CurveSource {
  pair: Pair;
  unseen: Pick<Unseen, 'source' | 'crss' | 'byRepeat'>;
}

/**
 * The default curve uses every score that a fit had not seen; the other two use the validation scores alone. `keeps`
 * says which rows of the file it may learn from.
 */
export function fitCurve(
  { pair, unseen: { source, crss, byRepeat } }: CurveSource,
  { probability }: Pick<DeriveSettings, 'probability'>,
  keeps: (row: number) => boolean = () => true,
): LikelihoodFit & { borrowedScores: boolean } {
  const scores = scoresOf(pair.validation, (row) => (keeps(row) ? crss[row]! : Number.NaN));
  if (probability !== 'auto' || !hasBothGroups(scores))
    return { ...fitLikelihood(scores, pair, probability), borrowedScores: false };
  const kept = byRepeat.map((repeat) => repeat.map((score, at) => (keeps(pair.all.rows[at]!) ? score : Number.NaN)));
  const origin = { repeats: byRepeat.length, rowsEach: pair.repeats.rowsEach };
  return {
    ...fitLikelihood(pooledScores(pair.all, kept), pair, probability, origin),
    borrowedScores: source === 'validation',
  };
}
