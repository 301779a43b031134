import type { Estimate } from '../../numeric/estimate.js';
import { normalP, normalQuantile } from '../../numeric/normal.js';
import { auc, hasBothGroups } from '../../roc/auc.js';
import { plottedCurve, type RocPoint } from '../../roc/curve.js';
import { type AucComparison, pairedDelong } from '../../roc/delong.js';
import type { Predictor } from '../cohort/predictors.js';
import { meanOfPatients } from '../sampling/repeats.js';
import { type GroupSizes, type Sample, scoresOf, subsample } from '../sampling/sample.js';

export interface ScaleComparison {
  /** The scale with the highest AUC on the rows that checked the index. */
  name: string;
  auc: number;
  /** The index's AUC less the scale's, on the same patients. Its limits, and `p`, allow for the choice of the scale. */
  difference: Estimate;
  p: number | null;
  roc: Omit<RocPoint, 'cut'>[];
}

/** A scale's direction and AUC in the sample on which they were chosen. `sign` is 1 where the target scores higher. */
export interface Oriented {
  sign: 1 | -1;
  auc: number;
}

export function orient(values: Float64Array, sample: Sample): Oriented {
  const scores = scoresOf(sample, (row) => values[row]!);
  const area = hasBothGroups(scores) ? auc(scores) : 0.5;
  if (area !== 0.5) return area > 0.5 ? { sign: 1, auc: area } : { sign: -1, auc: 1 - area };
  // A tie goes to the first row's group, whichever way round the groups were named.
  return { sign: sample.outcome[0] === 0 ? -1 : 1, auc: area };
}

/** A scale that so many others surpass cannot be the one that an index fails to beat. */
const mostRivals = 10;

/**
 * Sets an index against the single scale that does best on the same rows, of those that at least half of them have.
 * To beat the best scale is to beat each, so the lower limit is the least of the rivals' (an intersection-union test).
 * One of many scales may beat the index by luck, so the upper limit takes Bonferroni's correction.
 */
export function compareWithBestScale(
  predictors: readonly Predictor[],
  offered: Sample,
  crss: Float64Array,
  rowsEach: GroupSizes,
): ScaleComparison | null {
  const compare = (...markers: Parameters<typeof pairedDelong>): AucComparison =>
    ofPatients(pairedDelong(...markers), Math.max(rowsEach.target, rowsEach.contrast));
  const sample = subsample(offered, (row) => !Number.isNaN(crss[row]));
  const scales = predictors
    .flatMap(({ name, values }) => {
      const complete = subsample(sample, (row) => !Number.isNaN(values[row]));
      const isUsable = 2 * complete.rows.length >= sample.rows.length && new Set(complete.outcome).size === 2;
      return isUsable ? [{ name, values, complete, ...orient(values, complete) }] : [];
    })
    .sort((a, b) => (Math.abs(b.auc - a.auc) < 1e-12 ? 0 : b.auc - a.auc));
  const rivals = scales.slice(0, mostRivals).map(({ name, values, complete, sign, auc: area }) => {
    const [index, scale] = [scoresOf(complete, (row) => crss[row]!), scoresOf(complete, (row) => sign * values[row]!)];
    return { name, area, index, scale, ...compare(index, scale) };
  });
  const [best] = rivals;
  if (!best) return null;
  const lower = Math.min(...rivals.map(({ difference }) => difference.lower));
  const { upper } = compare(best.index, best.scale, 1 - 0.05 / scales.length).difference;
  const p =
    best.p === null
      ? null
      : best.difference.estimate < 0
        ? Math.min(1, scales.length * best.p)
        : Math.max(...rivals.map((rival) => rival.p ?? 0));
  return {
    name: best.name,
    auc: best.area,
    difference: { ...best.difference, lower, upper },
    p,
    roc: plottedCurve(best.scale),
  };
}

function ofPatients({ difference, p }: AucComparison, rowsEach: number): AucComparison {
  return {
    difference: meanOfPatients(difference, rowsEach, -1, 1),
    p: p && rowsEach > 1 ? normalP(normalQuantile(p / 2) / Math.sqrt(rowsEach)) : p,
  };
}
