import { type Design, inOwnUnits, loadDesign } from './design.js';
import { withKernel } from './kernel.js';
import { checkedPenalties, checkProblem, type LassoFit, type LassoProblem } from './problem.js';

export interface LassoPathOptions extends LassoProblem {
  /** The penalties to fit, by default glmnet's sequence. Results run from the largest to the smallest. */
  lambdas?: ArrayLike<number>;
}

/** A fit to all rows, on the design's scale. */
export interface PathPoint {
  lambda: number;
  beta: Float64Array;
  converged: boolean;
}

/** A fit to all rows ends with a step that changes the log odds by less than this (weighted root mean square). */
const tolerance = 1e-5;

/** The lasso logistic regression at each penalty. */
export function lassoPath(options: LassoPathOptions): LassoFit[] {
  checkProblem(options);
  return withKernel((kernel) => {
    const design = loadDesign(kernel, options, Int32Array.from(options.outcome.keys()));
    return Array.from(followPath(design, options.lambdas), (point) => inOwnUnits(design, point));
  });
}

/** The lasso logistic regression at one penalty. */
export function lassoAt(problem: LassoProblem, lambda: number): LassoFit {
  return lassoPath({ ...problem, lambdas: [lambda] })[0]!;
}

/** Fits all rows at each penalty in turn. Like glmnet, it ends the default path once there is nothing left to gain. */
export function* followPath(design: Design, lambdas?: ArrayLike<number>): Generator<PathPoint> {
  const { kernel, predictors, largestPenalty } = design;
  const penalties = lambdas === undefined ? defaultPenalties(design) : checkedPenalties(lambdas);
  const fit = kernel.createFit(design.rows, 0, 0);
  const nullLoss = kernel.lossOf(fit);
  let before = 0;
  for (let k = 0; k < penalties.length; k++) {
    const lambda = penalties[k]!;
    const converged = lambda >= largestPenalty || kernel.solve(fit, lambda, tolerance) === 1;
    const beta = new Float64Array(kernel.memory.buffer, kernel.betaOf(fit), predictors.length + 1).slice();
    yield { lambda, beta, converged };
    const explained = 1 - kernel.lossOf(fit) / nullLoss;
    if (lambdas === undefined && k >= 4 && (explained > 0.999 || explained - before < 1e-5)) return;
    before = explained;
  }
}

/** glmnet's sequence: 100 penalties, evenly spaced in the logarithm. */
function defaultPenalties({ largestPenalty, problem }: Design): number[] {
  // No column is related to the outcome, so every model is empty. At a penalty of 1, so is any fold's.
  if (largestPenalty < 1e-10) return [1];
  const ratio = problem.outcome.length < problem.columns.length ? 1e-2 : 1e-4;
  // Not by `**`, whose last bit differs between Node and browsers.
  return Array.from({ length: 100 }, (_, k) => largestPenalty * Math.exp((Math.log(ratio) * k) / 99));
}
