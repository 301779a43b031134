import { mean } from '../numeric/summary.js';
import { type Design, inOwnUnits, loadDesign } from './design.js';
import { withKernel } from './kernel.js';
import { type CheckedProblem, checkedPenalties, checkedProblem, type LassoFit, type LassoProblem } from './problem.js';

export interface LassoPathOptions extends LassoProblem {
  /** The penalties to fit, by default glmnet's sequence. Results run from the largest to the smallest. */
  lambdas?: Iterable<number>;
}

/** A fit to all rows, on the design's scale. */
export interface PathPoint {
  lambda: number;
  beta: Float64Array;
  converged: boolean;
}

/** A fit to all rows ends with a step that changes the log odds by less than this (weighted root mean square). */
const tolerance = 1e-5;

/**
 * Lasso logistic regression at each of a sequence of penalties. A fit minimises the mean negative log likelihood plus
 * `lambda` times the sum of the absolute coefficients of the standardised predictors.
 *
 * @returns One fit for each penalty, from the largest penalty to the smallest.
 * @throws {InputError} If a value is missing or is text, the lengths differ, or the outcome has one class.
 * @see Friedman, Hastie and Tibshirani (2010), doi:10.18637/jss.v033.i01
 * @example
 * const fits = lassoPath({ columns: [[1, 2, 3, 4, 5, 6]], outcome: [0, 0, 1, 0, 1, 1], lambdas: [0.5, 0.1] });
 * fits.map(({ coefficients }) => coefficients[0] > 0); // [false, true]
 */
export function lassoPath(options: LassoPathOptions): LassoFit[] {
  const problem = checkedProblem(options);
  return withKernel((kernel) => {
    const design = loadDesign(kernel, problem, Int32Array.from(problem.outcome.keys()));
    return Array.from(followPath(design, options.lambdas), (point) => inOwnUnits(design, point));
  });
}

/**
 * Lasso logistic regression at one penalty: the fit that minimises the mean negative log likelihood plus `lambda` times
 * the sum of the absolute coefficients of the standardised predictors.
 *
 * @param lambda The penalty, above 0, on glmnet's scale. A larger one keeps fewer predictors.
 * @throws {InputError} As `lassoPath` does, or if the penalty is not a number above 0.
 * @see Tibshirani (1996), doi:10.1111/j.2517-6161.1996.tb02080.x
 * @example
 * const { intercept, coefficients } = lassoAt({ columns: [[1, 2, 3, 4, 5, 6]], outcome: [0, 0, 1, 0, 1, 1] }, 0.1);
 * const logOddsAtFive = intercept + 5 * coefficients[0];
 */
export function lassoAt(problem: LassoProblem, lambda: number): LassoFit {
  return lassoPath({ ...problem, lambdas: [lambda] })[0]!;
}

/** Fits all rows at each penalty in turn. Like glmnet, it ends the default path once there is nothing left to gain. */
export function* followPath(design: Design, lambdas?: Iterable<number>): Generator<PathPoint> {
  const { kernel, predictors, problem } = design;
  const fit = kernel.createFit(design.rows, 0, 0, 0);
  const largestPenalty = problem.factors.includes(0) ? kernel.lambdaOf(fit) : design.largestPenalty;
  const penalties = lambdas === undefined ? defaultPenalties(problem, largestPenalty) : checkedPenalties(lambdas);
  const rate = mean(problem.outcome);
  const nullLoss = -problem.outcome.length * (rate * Math.log(rate) + (1 - rate) * Math.log(1 - rate));
  let before = 0;
  for (let k = 0; k < penalties.length; k++) {
    const lambda = penalties[k]!;
    // So that rounding lets no column in at the start of the path.
    const converged = kernel.solve(fit, lambda < largestPenalty ? lambda : Infinity, tolerance) === 1;
    const beta = new Float64Array(kernel.memory.buffer, kernel.betaOf(fit), predictors.length + 1).slice();
    yield { lambda, beta, converged };
    const explained = 1 - kernel.lossOf(fit) / nullLoss;
    if (lambdas === undefined && k >= 4 && (explained > 0.999 || explained - before < 1e-5)) return;
    before = explained;
  }
}

/** glmnet's sequence: 100 penalties, evenly spaced in the logarithm. */
function defaultPenalties(problem: CheckedProblem, largestPenalty: number): number[] {
  // No column is related to the outcome, so every model is empty. At this penalty, so is any fold's.
  if (largestPenalty < 1e-10) return [1 / problem.mixing];
  const ratio = problem.outcome.length < problem.columns.length ? 1e-2 : 1e-4;
  // Not by `**`, whose last bit differs between Node and browsers.
  return Array.from({ length: 100 }, (_, k) => largestPenalty * Math.exp((Math.log(ratio) * k) / 99));
}
