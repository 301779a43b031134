import { auc, hasBothGroups } from '../../roc/auc.js';
import { type Sample, scoresOf } from '../sampling/sample.js';

/** A scale's direction and AUC in the sample on which they were chosen. `sign` is 1 where the target scores higher. */
export interface Oriented {
  sign: 1 | -1;
  auc: number;
}

export function orient(values: Float64Array, sample: Sample): Oriented {
  const scores = scoresOf(sample, (row) => values[row]!);
  const area = hasBothGroups(scores) ? auc(scores) : 0.5;
  return area >= 0.5 ? { sign: 1, auc: area } : { sign: -1, auc: 1 - area };
}

/** The predictor that best tells a sample's groups apart on its own, of those that at least half the sample has. */
export function bestScale(values: readonly Float64Array[], sample: Sample): Oriented & { predictor: number } {
  let best: Oriented & { predictor: number } = { predictor: 0, sign: 1, auc: 0 };
  values.forEach((column, predictor) => {
    if (2 * sample.rows.filter((row) => Number.isNaN(column[row])).length > sample.rows.length) return;
    const oriented = orient(column, sample);
    if (oriented.auc > best.auc) best = { ...oriented, predictor };
  });
  return best;
}
