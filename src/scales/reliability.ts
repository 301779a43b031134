// Internal consistency. Each covariance comes from the rows that have both of its items, as in R's psych::alpha.
import betainc from '@stdlib/math-base-special-betainc';
import type { Estimate } from '../numeric/estimate.js';
import { increasingRoot } from '../numeric/root.js';
import { studentP } from '../numeric/student.js';
import { dot, sum } from '../numeric/summary.js';

export interface ItemFigures {
  answered: number;
  /** Of its points, so after any reversal. */
  mean: number | null;
  sd: number | null;
  /** The corrected item-total correlation: with the sum of the scale's other items. Null where the item does not vary. */
  itemTotal: number | null;
  alphaIfDropped: number | null;
  /** Whether it runs against most of the other items, by more than chance. */
  seemsBackwards: boolean;
}

export interface Reliability {
  /** Cronbach's alpha, with Feldt's 95% interval. Null where fewer than two items vary, or the rows are too few. */
  alpha: Estimate | null;
  items: ItemFigures[];
}

type Matrix = number[][];

function moments(a: Float64Array, b: Float64Array): { n: number; mean: number; covariance: number } {
  let [n, meanA, meanB, products] = [0, 0, 0, 0];
  for (let row = 0; row < a.length; row++) {
    const [fromA, fromB] = [a[row]! - meanA, b[row]! - meanB];
    if (Number.isNaN(fromA + fromB)) continue;
    n++;
    meanA += fromA / n;
    meanB += fromB / n;
    products += (fromA * fromB * (n - 1)) / n;
  }
  return { n, mean: n > 0 ? meanA : Number.NaN, covariance: n > 1 ? products / (n - 1) : Number.NaN };
}

const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

function alphaOf(count: number, variances: number, total: number): number | null {
  return count > 1 && total > 1e-12 * variances ? finite((count / (count - 1)) * (1 - variances / total)) : null;
}

/** For each item, its correlation with the sum of the others, and that sum's variance. */
function againstRest(covariances: Matrix): { correlation: number; variance: number }[] {
  const total = sum(covariances.map(sum));
  return covariances.map((row, at) => {
    const shared = sum(row) - row[at]!;
    const variance = total - 2 * shared - row[at]!;
    return { correlation: shared / Math.sqrt(row[at]! * variance), variance };
  });
}

/**
 * With two of five items keyed backwards, sound items too correlate negatively with the rest. So the direction of each
 * comes from the first principal component.
 */
function backwardItems(covariances: Matrix, answered: readonly number[]): boolean[] {
  const correlations = covariances.map((row, i) =>
    row.map((value, j) => value / Math.sqrt(row[i]! * covariances[j]![j]!)),
  );
  let loadings = correlations.reduce((best, row) => (dot(row, row) > dot(best, best) ? row : best), []);
  for (let step = 0; step < 200; step++) {
    const next = correlations.map((row) => dot(row, loadings));
    const length = Math.sqrt(dot(next, next));
    loadings = next.map((value) => value / length);
  }
  const forwards = Math.sign(sum(loadings.map(Math.sign))) || Math.sign(loadings[0]!);
  const signs = loadings.map((loading) => (loading * forwards < 0 ? -1 : 1));
  const rekeyed = againstRest(covariances.map((row, i) => row.map((value, j) => value * signs[i]! * signs[j]!)));
  return rekeyed.map(({ correlation }, at) => {
    const [r, freedom] = [Math.min(correlation, 1 - 1e-9), answered[at]! - 2];
    return signs[at]! < 0 && r > 0 && freedom > 0 && studentP(r * Math.sqrt(freedom / (1 - r * r)), freedom) < 0.05;
  });
}

/** Feldt (1965): (1 - true alpha) / (1 - alpha) has an F distribution. */
function withFeldtInterval(estimate: number, rows: number, items: number): Estimate {
  const [first, second] = [rows - 1, (rows - 1) * (items - 1)];
  const limit = (probability: number): number => {
    const share = increasingRoot((x) => betainc(x, first / 2, second / 2) - probability, 0, 1);
    return 1 - ((1 - estimate) * second * share) / (first * (1 - share));
  };
  return { estimate, lower: limit(0.975), upper: limit(0.025), level: 0.95, method: 'Feldt' };
}

/** `points` has each item's points in every row, with NaN for a gap. An item that does not vary is left out of alpha. */
export function reliability(points: readonly Float64Array[]): Reliability {
  const own = points.map((values) => moments(values, values));
  const varied = [...points.keys()].filter((at) => own[at]!.covariance > 0);
  const covariances: Matrix = varied.map(() => []);
  for (const [i, item] of varied.entries())
    for (let j = 0; j <= i; j++)
      covariances[i]![j] = covariances[j]![i] = moments(points[item]!, points[varied[j]!]!).covariance;
  const variances = sum(varied.map((at) => own[at]!.covariance));
  const rows = points[0]!.filter((_, row) => points.some((values) => !Number.isNaN(values[row]))).length;
  const isEnough = rows > 2;
  const alpha = isEnough ? alphaOf(varied.length, variances, sum(covariances.map(sum))) : null;
  const rest = againstRest(covariances);
  const backwards = backwardItems(
    covariances,
    varied.map((at) => own[at]!.n),
  );
  const items = own.map(({ n, mean, covariance }, item): ItemFigures => {
    const at = isEnough ? varied.indexOf(item) : -1;
    return {
      answered: n,
      mean: finite(mean),
      sd: finite(Math.sqrt(covariance)),
      itemTotal: at < 0 ? null : finite(rest[at]!.correlation),
      alphaIfDropped: at < 0 ? null : alphaOf(varied.length - 1, variances - covariance, rest[at]!.variance),
      seemsBackwards: backwards[at] ?? false,
    };
  });
  return { alpha: alpha === null ? null : withFeldtInterval(alpha, rows, varied.length), items };
}
