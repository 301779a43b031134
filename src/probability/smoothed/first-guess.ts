// Two simple curves that fail in different ways, and so are averaged. Each gives a log ratio at every point of the grid.

import { fitLogistic } from '../../numeric/logistic.js';
import type { Grid, GriddedGroup } from './grid.js';

/** Each group's variance is shrunk towards the pooled one, by this many patients' worth. */
const priorPatients = 20;
const degreesOfFreedom = 8;

export function firstGuess(grid: Grid): Float64Array {
  const [bayes, logistic] = [naiveBayes(grid), logisticCurve(grid)];
  return bayes.map((logRatio, at) => (logRatio + logistic[at]!) / 2);
}

/** With t densities, held level beyond their ratio's turning points. It is the better where groups barely overlap. */
function naiveBayes({ scores, target, contrast }: Grid): Float64Array {
  // The floor serves two groups that each have one score.
  const pooled = Math.max(
    (target.n * target.variance + contrast.n * contrast.variance) / (target.n + contrast.n),
    ((target.mean - contrast.mean) / 20) ** 2,
  );
  const logDensity = ({ n, mean, variance }: GriddedGroup, score: number): number => {
    const shrunk = (n * variance + priorPatients * pooled) / (n + priorPatients);
    return (
      -(Math.log(shrunk) + (degreesOfFreedom + 1) * Math.log1p((score - mean) ** 2 / shrunk / degreesOfFreedom)) / 2
    );
  };
  const ratios = scores.map((score) => logDensity(target, score) - logDensity(contrast, score));
  const middle = (ratios.length - 1) / 2;
  for (let away = 1; away <= middle; away++) {
    ratios[middle + away] = Math.max(ratios[middle + away]!, ratios[middle + away - 1]!);
    ratios[middle - away] = Math.min(ratios[middle - away]!, ratios[middle - away + 1]!);
  }
  return ratios;
}

/**
 * Firth's (1993) estimate. It is the better where one group is skewed. Platt's softened labels would flatten it where the
 * groups barely overlap, as they make every far-off patient partly a member of the other group.
 */
function logisticCurve({ positions, target, contrast }: Grid): Float64Array {
  const weights = target.counts.map((count, at) => count + contrast.counts[at]!);
  const outcome = weights.map((all, at) => all && target.counts[at]! / all);
  const offset = positions.map(() => Math.log(target.n / contrast.n));
  const fit = fitLogistic({ columns: [positions], outcome, weights, offset, firth: true });
  const [constant = 0, slope = 0] = fit?.coefficients ?? [];
  return positions.map((position) => (slope > 0 ? constant + slope * position : 0));
}
