import { fitLogistic } from '../../numeric/logistic.js';
import { normalQuantile } from '../../numeric/normal.js';
import { clamp, dot } from '../../numeric/summary.js';
import type { Grid } from './grid.js';

/** The prior SDs, in log odds, of a correction's level, of its slope, of each of its local bumps, and of each tail's bend. */
export interface Freedom {
  level: number;
  slope: number;
  bump: number;
  tail: number;
}

const bumps = 7;

/**
 * Lets the patients bend a curve: a logistic regression with the curve as offset, on a line, two tails and Gaussian bumps along
 * the ranks, under normal priors. A small cohort leaves the curve nearly as it was, and a large one overrules it.
 * The standard errors are Laplace's approximation to the posterior.
 */
export function corrected(
  grid: Grid,
  logRatios: Float64Array,
  { level, slope, bump, tail }: Freedom,
): { logRatios: Float64Array; errors: Float64Array } {
  const { positions, target, contrast } = grid;
  const ranks = midRanks(grid);
  const edge = 0.5 / (target.n + contrast.n);
  const normalScores = ranks.map((rank) => normalQuantile(clamp(rank, edge, 1 - edge)));
  // One ridge serves all coefficients, so each column is scaled by its prior SD.
  const columns = [
    positions.map((position) => (slope / level) * position),
    ...[-1, 1].flatMap((side) => [
      positions.map((position) => (tail / level) * Math.max(0, side * position) ** 3),
      // A skewed score's short tail is long only on the scale of ranks.
      normalScores.map((score) => (tail / level) * Math.max(0, (side * score) / 2) ** 3),
    ]),
    ...Array.from({ length: bumps }, (_, centre) =>
      ranks.map((rank) => (bump / level) * Math.exp(-((rank * (bumps - 1) - centre) ** 2))),
    ),
  ];
  const weights = target.counts.map((count, at) => count + contrast.counts[at]!);
  const { coefficients, covariance } = fitLogistic({
    columns,
    weights,
    outcome: weights.map((all, at) => all && target.counts[at]! / all),
    offset: logRatios.map((logRatio) => logRatio + Math.log(target.n / contrast.n)),
    ridge: level ** -2,
  })!;
  const rows = Array.from(positions, (_, at) => [1, ...columns.map((column) => column[at]!)]);
  const varianceOf = (row: number[]): number =>
    dot(
      row,
      row.map((_, j) => dot(row, covariance, j * row.length)),
    );
  return {
    logRatios: logRatios.map((logRatio, at) => logRatio + dot(rows[at]!, coefficients)),
    errors: Float64Array.from(rows, (row) => Math.sqrt(varianceOf(row))),
  };
}

/** From 0 to 1, with the groups weighted equally. Ranks give a floor or a tie room for a ratio of its own. */
function midRanks({ target, contrast }: Grid): Float64Array {
  let below = 0;
  return target.counts.map((count, at) => {
    const share = (count / target.n + contrast.counts[at]! / contrast.n) / 2;
    below += share;
    return below - share / 2;
  });
}
