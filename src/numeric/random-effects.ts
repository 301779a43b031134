import type { Estimate } from './estimate.js';
import { criticalZ } from './normal.js';
import { increasingRoot } from './root.js';
import { studentP } from './student.js';
import { extent, sum } from './summary.js';

export interface Study {
  estimate: number;
  standardError: number;
}

/** The mean of several studies' true values. */
export interface Pooled extends Estimate {
  studies: number;
  /** The range that should hold a new study's true value. Null for two studies, which say too little of the spread. */
  prediction: { lower: number; upper: number } | null;
  /** The variance between the true values, on the scale that was pooled. */
  tau2: number;
  /** The share of the estimates' variance that chance does not explain. */
  i2: number;
}

const level = 0.95;

/**
 * Random-effects meta-analysis by REML, with the interval of Hartung and Knapp (2001). Studies that agree by luck would
 * shrink that interval to nothing, so it is never narrower than the common-effect one. `back` undoes a transformation.
 */
export function randomEffects(studies: readonly Study[], back = (value: number) => value): Pooled | null {
  const count = studies.length;
  if (count < 2) return null;
  const tau2 = remlVariance(studies);
  const [{ centre, total, squares }, common] = [weighted(studies, tau2), weighted(studies, 0)];
  const t = increasingRoot((value) => 1 - level - studentP(value, count - 1), 0, 20);
  const [knapp, least] = [t * Math.sqrt(squares / (count - 1) / total), criticalZ(level) / Math.sqrt(common.total)];
  const margin = Math.max(knapp, least);
  const reach = Math.hypot(margin, t * Math.sqrt(tau2));
  const typical = ((count - 1) * common.total) / (common.total ** 2 - sum(common.weights.map((w) => w * w)));
  return {
    estimate: back(centre),
    lower: back(centre - margin),
    upper: back(centre + margin),
    level,
    method: knapp >= least ? 'REML, Hartung-Knapp' : 'REML, common-effect width',
    studies: count,
    prediction: count > 2 ? { lower: back(centre - reach), upper: back(centre + reach) } : null,
    tau2,
    i2: tau2 / (tau2 + typical),
  };
}

function weighted(
  studies: readonly Study[],
  tau2: number,
): { weights: number[]; total: number; centre: number; squares: number } {
  const weights = studies.map(({ standardError }) => 1 / (standardError ** 2 + tau2));
  const total = sum(weights);
  const centre = sum(studies.map(({ estimate }, at) => weights[at]! * estimate)) / total;
  const squares = sum(studies.map(({ estimate }, at) => weights[at]! * (estimate - centre) ** 2));
  return { weights, total, centre, squares };
}

/** The restricted likelihood can have two peaks, so a grid finds the higher before bisection refines it. */
function remlVariance(studies: readonly Study[]): number {
  const deviance = (tau2: number): number => {
    const { weights, total, squares } = weighted(studies, tau2);
    return squares + Math.log(total) - sum(weights.map(Math.log));
  };
  const slope = (tau2: number): number => {
    const { weights, total, centre } = weighted(studies, tau2);
    return total - sum(weights.map((w, at) => w * w * (1 / total + (studies[at]!.estimate - centre) ** 2)));
  };
  const [least, greatest] = extent(studies.map(({ estimate }) => estimate));
  const grid = [0, ...Array.from({ length: 200 }, (_, at) => 2 * (greatest - least) ** 2 * 0.9 ** (199 - at))];
  const deviances = grid.map(deviance);
  const best = deviances.indexOf(Math.min(...deviances));
  return increasingRoot(slope, grid[best - 1] ?? 0, grid[best + 1] ?? grid[best]!);
}
