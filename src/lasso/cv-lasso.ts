import { InputError } from '../core/errors.js';
import { settleOptions } from '../core/options.js';
import { seedOption } from '../core/values.js';
import { type Design, inOwnUnits, loadDesign } from './design.js';
import { FoldFits } from './fold-fits.js';
import { defaultFolds, rowsByFold } from './folds.js';
import { withKernel } from './kernel.js';
import { followPath, type LassoPathOptions, type PathPoint } from './path.js';
import { checkedProblem, type LassoFit } from './problem.js';

export interface CvLassoOptions extends LassoPathOptions {
  /** The 0-based fold of each row. By default ten stratified folds, fewer when a class is small. */
  folds?: Iterable<number>;
  /** Seeds the default folds: a whole number, 1 by default. */
  seed?: number;
  /** Ends the path once the cross-validated deviance is clearly and lastingly past its minimum. */
  stopEarly?: boolean;
}

export interface CvLassoResult {
  /** From the largest to the smallest. The next three arrays have one value for each. */
  lambda: number[];
  /** The mean held-out binomial deviance. */
  deviance: number[];
  devianceSe: number[];
  nonZero: number[];
  /** The fit to all rows at the least deviance; `index` is its place in `lambda`. */
  min: LassoFit & { index: number };
  /** The fit at the largest penalty whose deviance is within one standard error of the least. */
  oneSe: LassoFit & { index: number };
}

/**
 * Lasso logistic regression with the penalty chosen by k-fold cross-validation of the binomial deviance, as in
 * cv.glmnet.
 *
 * @returns The deviance at each penalty, and the fits to all rows at the two usual choices, `min` and `oneSe`.
 * @throws {InputError} As `lassoPath` does, or if one fold holds every row of a class.
 * @see Friedman, Hastie and Tibshirani (2010), doi:10.18637/jss.v033.i01
 * @example
 * const age = [31, 35, 42, 44, 50, 53, 58, 61, 66, 70];
 * const ill = [0, 0, 0, 1, 0, 0, 1, 1, 1, 1];
 * const { min } = cvLasso({ columns: [age], outcome: ill });
 * min.coefficients[0]; // the log odds ratio for one year
 */
export function cvLasso(options: CvLassoOptions): CvLassoResult {
  const problem = checkedProblem(options);
  const { outcome } = problem;
  const { seed } = settleOptions({ seed: seedOption }, { seed: options.seed });
  const { folds = defaultFolds(outcome, seed), stopEarly = false } = options;
  if (typeof stopEarly !== 'boolean')
    throw new InputError('`stopEarly` must be true or false.', { option: 'stopEarly' });
  const heldOut = rowsByFold(folds, outcome);
  return withKernel((kernel) => {
    const design = loadDesign(kernel, problem, new Int32Array(heldOut.flat()));
    return crossValidate(
      design,
      heldOut.map((rows) => rows.length),
      options,
    );
  });
}

function crossValidate(design: Design, foldSizes: number[], { lambdas, stopEarly }: CvLassoOptions): CvLassoResult {
  const rows = design.problem.outcome.length;
  const path = followPath(design, lambdas);
  const folds = new FoldFits(design, foldSizes);
  const points: PathPoint[] = [];
  const deviance: number[] = [];
  const devianceSe: number[] = [];
  let best = 0;
  // Each fold goes as far down the path as is sure to be needed before the next starts, which keeps it in the cache.
  for (let isLast = false; !isLast && !(stopEarly && isPastMinimum(deviance, best)); ) {
    const count = stopEarly ? Math.max(1, best + patience + 1 - points.length) : Infinity;
    const stretch = take(path, count);
    isLast = stretch.length < count;
    for (const point of stretch) points.push(point);
    for (const byFold of folds.deviances(stretch, isLast)) {
      const { mean, standardError } = pool(byFold, foldSizes, rows);
      if (mean < deviance[best]!) best = deviance.length;
      deviance.push(mean);
      devianceSe.push(standardError);
    }
  }
  const chosen = (index: number): CvLassoResult['min'] => ({ ...inOwnUnits(design, points[index]!), index });
  return {
    lambda: points.map((point) => point.lambda),
    deviance,
    devianceSe,
    nonZero: points.map((point) => countNonZero(design, point.beta)),
    min: chosen(best),
    oneSe: chosen(deviance.findIndex((value) => value <= deviance[best]! + devianceSe[best]!)),
  };
}

function take<Item>(items: Iterator<Item>, count: number): Item[] {
  const taken: Item[] = [];
  while (taken.length < count) {
    const next = items.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}

const patience = 10;

/** Ten penalties on, well above the least deviance, and still rising. bench/studies/lasso-early-stop.ts measures it. */
function isPastMinimum(deviance: number[], best: number): boolean {
  const last = deviance.length - 1;
  return last >= best + patience && deviance[last]! > Math.max(deviance[best]! + 0.03, deviance[last - 1]!);
}

/** The folds' mean, weighted by their sizes, and its standard error. */
function pool(values: Float64Array, sizes: number[], rows: number): { mean: number; standardError: number } {
  let mean = 0;
  for (let k = 0; k < values.length; k++) mean += (sizes[k]! * values[k]!) / rows;
  let variance = 0;
  for (let k = 0; k < values.length; k++) variance += (sizes[k]! * (values[k]! - mean) ** 2) / rows;
  return { mean, standardError: Math.sqrt(variance / (values.length - 1)) };
}

function countNonZero({ predictors }: Design, beta: Float64Array): number {
  let count = 0;
  for (let j = 1; j < beta.length; j++) if (beta[j] !== 0) count += predictors[j - 1]!.length;
  return count;
}
