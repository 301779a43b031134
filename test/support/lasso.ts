import { inverseLogit, softplus } from '../../src/numeric/logit.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { mean, sum } from '../../src/numeric/summary.js';

/**
 * A synthetic problem. The predictors share one general and five group factors, and the first ten carry the signal.
 * With `itemsAbove`, each becomes a binary item, endorsed where its z score passes that.
 */
export function syntheticProblem({ rows, predictors, seed, correlation = 0.5, signal = 1.5, itemsAbove = null }) {
  const draw = samplers(randomStream(seed, 'lasso problem'));
  const normals = () => Float64Array.from({ length: rows }, draw.normal);
  const [general, ...groups] = Array.from({ length: 6 }, normals);
  const logOdds = new Float64Array(rows).fill(-0.3);
  const columns = Array.from({ length: predictors }, (_, j) => {
    const z = normals().map(
      (noise, i) => Math.sqrt(correlation / 2) * (general[i] + groups[j % 5][i]) + Math.sqrt(1 - correlation) * noise,
    );
    if (j < 10) for (let i = 0; i < rows; i++) logOdds[i] += ((j % 2 ? -signal : signal) * z[i]) / (1 + j / 2);
    return z.map((value) => (itemsAbove === null ? 50 + 10 * value : Number(value > itemsAbove)));
  });
  return { columns, outcome: Uint8Array.from(logOdds, (value) => Number(draw.uniform() < inverseLogit(value))) };
}

export const foldsInTurn = (rows, count = 10) => Int32Array.from({ length: rows }, (_, row) => row % count);

/** With divisor n, as in glmnet. */
export function spread(column) {
  const centre = mean(column);
  return Math.sqrt(mean(column.map((value) => (value - centre) ** 2)));
}

export function logOddsOf({ columns, outcome }, { intercept, coefficients }) {
  const logOdds = new Float64Array(outcome.length).fill(intercept);
  columns.forEach((column, j) => {
    if (coefficients[j] !== 0) for (let i = 0; i < column.length; i++) logOdds[i] += coefficients[j] * column[i];
  });
  return logOdds;
}

/** What the lasso minimises: the mean log loss plus the penalty on the standardised coefficients. */
export function objective(problem, fit) {
  const loss = mean(logOddsOf(problem, fit).map((value, i) => softplus(problem.outcome[i] ? -value : value)));
  const { mixing = 1 } = problem;
  const sizes = problem.columns.map(
    (column, j) => fit.coefficients[j] && Math.abs(fit.coefficients[j]) * spread(column),
  );
  return loss + fit.lambda * sum(sizes.map((size) => mixing * size + ((1 - mixing) * size ** 2) / 2));
}

/** The worst breach of the optimality conditions, on the standardised scale. */
export function optimalityGap(problem, fit) {
  const residuals = logOddsOf(problem, fit).map((value, i) => problem.outcome[i] - inverseLogit(value));
  const { mixing = 1, penaltyFactors = problem.columns.map(() => 1) } = problem;
  const gaps = problem.columns.map((column, j) => {
    if (column.every((value) => value === column[0])) return Math.abs(fit.coefficients[j]);
    const centre = mean(column);
    const penalty = penaltyFactors[j] && (fit.lambda * penaltyFactors[j]) / mean(penaltyFactors);
    const ridge = (1 - mixing) * penalty * fit.coefficients[j] * spread(column);
    const score = mean(column.map((value, i) => (value - centre) * residuals[i])) / spread(column) - ridge;
    const sign = Math.sign(fit.coefficients[j]);
    return sign === 0 ? Math.abs(score) - mixing * penalty : Math.abs(score - sign * mixing * penalty);
  });
  return Math.max(Math.abs(mean(residuals)), ...gaps);
}
