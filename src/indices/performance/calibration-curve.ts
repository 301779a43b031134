import type { Estimate } from '../../numeric/estimate.js';
import { fitLogistic } from '../../numeric/logistic.js';
import { inverseLogit, logit } from '../../numeric/logit.js';
import { criticalZ } from '../../numeric/normal.js';
import { clamp, sortedQuantile, sum } from '../../numeric/summary.js';
import { wilsonInterval } from '../../numeric/wilson.js';

/** Each patient's predicted log odds of the target, and 1 where they have it. */
export interface Predictions {
  logOdds: Float64Array;
  outcome: Float64Array;
}

/** The share with the target among patients given one probability, with pointwise 95% limits. */
export interface SmoothPoint {
  predicted: number;
  observed: number;
  lower: number;
  upper: number;
}

export interface CalibrationBin {
  n: number;
  /** The bin's mean probability. */
  predicted: number;
  observed: Estimate;
}

const gridSteps = 50;

/** Harrell's quantiles for the knots, by the smaller group's size. Under 20 patients support only a straight line. */
function knotShares(smallerGroup: number): number[] {
  if (smallerGroup < 20) return [];
  return smallerGroup < 100 ? [0.1, 0.5, 0.9] : [0.05, 0.35, 0.65, 0.95];
}

/** A logistic regression of the diagnosis on a restricted cubic spline of the predicted log odds. */
export function smoothCurve({ logOdds, outcome }: Predictions): SmoothPoint[] {
  const sorted = logOdds.toSorted();
  const targets = sum(outcome);
  const shares = knotShares(Math.min(targets, outcome.length - targets));
  const knots = [...new Set(shares.map((share) => sortedQuantile(sorted, share)))];
  const [from, to] = [inverseLogit(sortedQuantile(sorted, 0.01)), inverseLogit(sortedQuantile(sorted, 0.99))];
  // Where the bends leave the fit with no maximum, the straight line stands in.
  for (const terms of [splineTerms(knots), splineTerms([])]) {
    const fit = fitLogistic({ columns: terms.map((term) => logOdds.map(term)), outcome });
    if (!fit) continue;
    return Array.from({ length: gridSteps + 1 }, (_, step) => {
      const predicted = from + ((to - from) * step) / gridSteps;
      const x = [1, ...terms.map((term) => term(clamp(logit(predicted), sorted[0]!, sorted.at(-1)!)))];
      const centre = sum(fit.coefficients.map((coefficient, j) => coefficient * x[j]!));
      const variance = sum(
        fit.covariance.map((entry, at) => entry * x[Math.floor(at / x.length)]! * x[at % x.length]!),
      );
      const margin = criticalZ(0.95) * Math.sqrt(Math.max(0, variance));
      return {
        predicted,
        observed: inverseLogit(centre),
        lower: inverseLogit(centre - margin),
        upper: inverseLogit(centre + margin),
      };
    });
  }
  return [];
}

/** The identity, and for each knot but the last two a cubic that is straight beyond the outer knots. */
function splineTerms(knots: readonly number[]): ((x: number) => number)[] {
  const [first, beforeLast, last] = [knots[0]!, knots.at(-2)!, knots.at(-1)!];
  const past = (x: number, knot: number): number => Math.max(0, (x - knot) / (last - first)) ** 3;
  const bend = (knot: number) => (x: number) =>
    past(x, knot) - (past(x, beforeLast) * (last - knot) - past(x, last) * (beforeLast - knot)) / (last - beforeLast);
  return [(x) => x, ...knots.slice(0, -2).map(bend)];
}

/** Up to ten groups of patients in order of probability. Equal probabilities are never parted. */
export function calibrationBins({ logOdds, outcome }: Predictions): CalibrationBin[] {
  const count = clamp(Math.floor(logOdds.length / 20), 2, 10);
  const sorted = logOdds.toSorted();
  const bins = Array.from({ length: count }, (_, at) => ({
    top: sortedQuantile(sorted, (at + 1) / count),
    n: 0,
    total: 0,
    targets: 0,
  }));
  for (const [at, value] of logOdds.entries()) {
    const bin = bins.find(({ top }) => value <= top)!;
    bin.n++;
    bin.total += inverseLogit(value);
    bin.targets += outcome[at]!;
  }
  return bins.flatMap(({ n, total, targets }) =>
    n > 0 ? [{ n, predicted: total / n, observed: wilsonInterval(targets, n) }] : [],
  );
}
