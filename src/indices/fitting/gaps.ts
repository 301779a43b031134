// A patient who is scored is never imputed, so a predictor costs an index every patient who lacks it.

import { auc, hasBothGroups } from '../../roc/auc.js';
import { type Sample, scoresOf, sizesOf } from '../sampling/sample.js';
import { gather } from './design.js';
import { type FittedTerm, rawScores } from './terms.js';

/** Where no more than this share of the rows is lost, a second fit is not worth its time. */
const negligibleLoss = 0.02;
/** The commonest patterns of gaps that are tried at each step. */
const mostPatterns = 12;

/**
 * The predictors whose terms add less than their gaps cost, by backward elimination. Predictors that are missing in
 * the same patients go together, as dropping one alone would win nobody back.
 */
export function unearnedPredictors(
  values: readonly Float64Array[],
  sample: Sample,
  terms: readonly FittedTerm[],
): number[] {
  const used = [...new Set(terms.map(({ predictor }) => predictor))].sort((a, b) => a - b);
  const columns = used.map((predictor) => gather(values[predictor]!, sample.rows));
  const gaps = Array.from(sample.rows, (_, at) => used.filter((_, j) => Number.isNaN(columns[j]![at]))).filter(
    (lacking) => lacking.length > 0,
  );
  if (gaps.length <= negligibleLoss * sample.rows.length) return [];

  const worthWithout = (dropped: readonly number[]): number => {
    const kept = terms
      .filter(({ predictor }) => !dropped.includes(predictor))
      .map((term) => ({ ...term, predictor: used.indexOf(term.predictor) }));
    return worth(sample, rawScores(columns, kept));
  };
  let best = { dropped: [] as number[], worth: worthWithout([]) };
  for (;;) {
    const before = best;
    for (const pattern of commonPatterns(gaps, before.dropped)) {
      const dropped = [...before.dropped, ...pattern];
      const tried = { dropped, worth: worthWithout(dropped) };
      if (tried.worth > best.worth + 1e-12) best = tried;
    }
    if (best === before) return best.dropped;
  }
}

/** Somers' D, with each patient who gets no score counting for nothing. */
function worth(sample: Sample, raws: Float64Array): number {
  const scores = scoresOf(sample, (_, at) => raws[at]!);
  if (!hasBothGroups(scores)) return 0;
  const { target, contrast } = sizesOf(sample);
  return ((2 * auc(scores) - 1) * (scores.positives.length / target + scores.negatives.length / contrast)) / 2;
}

function commonPatterns(gaps: readonly number[][], dropped: readonly number[]): number[][] {
  const counts = new Map<string, number>();
  for (const lacking of gaps) {
    const key = lacking.filter((predictor) => !dropped.includes(predictor)).join();
    if (key !== '') counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, mostPatterns)
    .map(([key]) => key.split(',').map(Number));
}
