// A marker such as troponin spans several powers of ten, and a grid that fits its ill patients has one cell for the well.

import { sortedQuantile } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';
import { interpolate, type Knot, rounded, simplify } from '../knots.js';

/** How many times wider one group's scores must lie than the other's. */
const leastRatio = 4;
const mostAdded = 12;

/**
 * Where one group is far wider than the other, widens a curve's limits to take in those of a second fit, on a scale that
 * is logarithmic away from the narrow group. The estimate stays as it is.
 */
export function widenedForSkew(knots: Knot[], scores: Scores, fit: (scores: Scores) => Knot[]): Knot[] {
  const [narrow, wide] = [bulkOf(scores.positives), bulkOf(scores.negatives)].sort((a, b) => a.width - b.width);
  if (!(wide!.width > leastRatio * narrow!.width && narrow!.width > 1e-6 * wide!.width)) return knots;
  const [centre, unit] = [narrow!.median, narrow!.width / 16];
  const drawnIn = (values: Float64Array): Float64Array => values.map((score) => Math.asinh((score - centre) / unit));
  const second = fit({ positives: drawnIn(scores.positives), negatives: drawnIn(scores.negatives) }).map((point) => ({
    ...point,
    score: Number((centre + unit * Math.sinh(point.score)).toPrecision(12)),
  }));
  const widenedAt = (score: number): Knot => ({
    score,
    logRatio: rounded(interpolate(knots, 'logRatio', score)),
    lower: rounded(Math.min(interpolate(knots, 'lower', score), interpolate(second, 'lower', score))),
    upper: rounded(Math.max(interpolate(knots, 'upper', score), interpolate(second, 'upper', score))),
  });
  const inside = second.filter(({ score }) => score > knots[0]!.score && score < knots.at(-1)!.score);
  const points = [...new Set([...knots, ...inside].map(({ score }) => score))].sort((a, b) => a - b).map(widenedAt);
  const own = points.filter((point) => knots.some(({ score }) => score === point.score));
  return simplify(points, own, own.length + mostAdded);
}

function bulkOf(values: Float64Array): { median: number; width: number } {
  const sorted = values.toSorted();
  return { median: sortedQuantile(sorted, 0.5), width: sortedQuantile(sorted, 0.9) - sortedQuantile(sorted, 0.1) };
}
