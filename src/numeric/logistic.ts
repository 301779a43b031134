import { cholesky, choleskyInverse, choleskySolve } from './cholesky.js';
import type { Estimate } from './estimate.js';
import { criticalZ } from './normal.js';
import { dot } from './summary.js';

export interface LogisticProblem {
  /** The predictors, without the intercept. */
  columns: readonly ArrayLike<number>[];
  /** 0 or 1, or a share between them. */
  outcome: ArrayLike<number>;
  weights?: ArrayLike<number>;
  offset?: ArrayLike<number>;
  /** Adds this times the sum of the squared coefficients to the deviance, so that separated data have a fit. */
  ridge?: number;
  /** Firth's (1993) penalty, which removes first-order bias and keeps the estimate finite under separation. */
  firth?: boolean;
  /** The intercept to start from. */
  start?: number;
}

export interface LogisticFit {
  /** The intercept, then one for each column. */
  coefficients: Float64Array;
  /** The inverse of the information, row-major. */
  covariance: Float64Array;
  /** With any penalty. */
  deviance: number;
}

interface State {
  deviance: number;
  /** Of the log likelihood. */
  gradient: Float64Array;
  /** Fisher's information: its lower triangle, row-major. */
  information: Float64Array;
}

/** Logistic regression by Fisher scoring with step halving. Null where there is no maximum: separation, or dependent columns. */
export function fitLogistic(problem: LogisticProblem): LogisticFit | null {
  const size = problem.columns.length + 1;
  let coefficients: Float64Array = new Float64Array(size);
  coefficients[0] = problem.start ?? 0;
  const evaluate = problem.firth ? firthLikelihood : likelihood;
  let state = evaluate(problem, coefficients);
  // With Firth's penalty, scoring converges only linearly, but there always is a maximum.
  const iterations = problem.firth ? 500 : 60;
  for (let iteration = 0; iteration <= iterations; iteration++) {
    const lower = cholesky(state.information, size);
    if (!lower) return null;
    const step = choleskySolve(lower, state.gradient);
    // Without it, separation makes the gain vanish while the steps do not, so the steps are tested.
    const converged = problem.firth
      ? dot(step, state.gradient) <= 1e-14 || iteration === iterations
      : step.every((change, j) => Math.abs(change) <= 1e-10 * (1 + Math.abs(coefficients[j]!)));
    if (converged) {
      return { coefficients, covariance: choleskyInverse(lower, size), deviance: state.deviance };
    }
    const [from, before] = [coefficients, state.deviance];
    // Far from the maximum the information all but vanishes, and the full step is astronomical.
    for (let length = 1; length > 1e-30; length /= 2) {
      coefficients = from.map((value, j) => value + length * step[j]!);
      state = evaluate(problem, coefficients);
      if (state.deviance <= before + 1e-12 * Math.abs(before)) break;
    }
  }
  return null;
}

/** The likelihood times Jeffreys' prior. Its score counts half of each row's leverage as an event, and half as none. */
function firthLikelihood(problem: LogisticProblem, coefficients: Float64Array): State {
  const { columns, outcome, weights } = problem;
  const size = coefficients.length;
  const fitted = new Float64Array(outcome.length);
  const state = likelihood(problem, coefficients, fitted);
  const lower = cholesky(state.information, size);
  if (!lower) return { ...state, deviance: Infinity };
  const covariance = choleskyInverse(lower, size);
  const x = new Float64Array(size).fill(1);
  for (let i = 0; i < fitted.length; i++) {
    for (let j = 1; j < size; j++) x[j] = columns[j - 1]![i]!;
    let variance = 0;
    for (let j = 0; j < size; j++) for (let k = 0; k < size; k++) variance += x[j]! * covariance[j * size + k]! * x[k]!;
    const p = fitted[i]!;
    const leverage = (weights?.[i] ?? 1) * p * (1 - p) * variance;
    for (let j = 0; j < size; j++) state.gradient[j]! += leverage * (0.5 - p) * x[j]!;
  }
  for (let j = 0; j < size; j++) state.deviance -= 2 * Math.log(lower[j * size + j]!);
  return state;
}

/** Writes each row's probability to `fitted`, if that is given. */
function likelihood(
  { columns, outcome, weights, offset, ridge = 0 }: LogisticProblem,
  coefficients: Float64Array,
  fitted?: Float64Array,
): State {
  const size = coefficients.length;
  const [gradient, information, x] = [
    new Float64Array(size),
    new Float64Array(size * size),
    new Float64Array(size).fill(1),
  ];
  let deviance = 0;
  for (let i = 0; i < outcome.length; i++) {
    let logOdds = coefficients[0]! + (offset?.[i] ?? 0);
    for (let j = 1; j < size; j++) {
      x[j] = columns[j - 1]![i]!;
      logOdds += coefficients[j]! * x[j]!;
    }
    // Both tails are computed, as 1 - p would round to zero and fake convergence under separation.
    const odds = Math.exp(-Math.abs(logOdds));
    const p = (logOdds < 0 ? odds : 1) / (1 + odds);
    const q = (logOdds < 0 ? 1 : odds) / (1 + odds);
    if (fitted) fitted[i] = p;
    const weight = weights?.[i] ?? 1;
    const y = outcome[i]!;
    deviance += 2 * weight * (Math.log1p(odds) + (logOdds < 0 ? -y : 1 - y) * logOdds);
    for (let j = 0; j < size; j++) {
      gradient[j]! += weight * (y * q - (1 - y) * p) * x[j]!;
      for (let k = 0; k <= j; k++) information[j * size + k]! += weight * p * q * x[j]! * x[k]!;
    }
  }
  coefficients.forEach((coefficient, j) => {
    deviance += ridge * coefficient ** 2;
    gradient[j]! -= ridge * coefficient;
    information[j * size + j]! += ridge;
  });
  return { deviance, gradient, information };
}

/** One coefficient with Wald's 95% interval. The intercept is at 0. */
export function waldInterval({ coefficients, covariance }: LogisticFit, at: number): Estimate {
  const [estimate, level] = [coefficients[at]!, 0.95];
  const margin = criticalZ(level) * Math.sqrt(covariance[at * coefficients.length + at]!);
  return { estimate, lower: estimate - margin, upper: estimate + margin, level, method: 'Wald' };
}
