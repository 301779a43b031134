import { lassoPath } from '../../lasso/path.js';
import type { LassoFit, LassoProblem } from '../../lasso/problem.js';
import { mean } from '../../numeric/summary.js';

/** The mean takes in this many penalties past the chosen one, which offsets the greater shrinkage of those before it. */
export const penaltiesPast = 8;

/** The mean of the fits along the path. It depends less than one fit on the luck of the folds that chose the penalty. */
export function pathMean(problem: LassoProblem, lambdas: readonly number[], chosen: number): LassoFit {
  const fits = lassoPath({ ...problem, lambdas: lambdas.slice(0, lambdas.indexOf(chosen) + 1 + penaltiesPast) });
  return {
    lambda: chosen,
    intercept: mean(fits.map(({ intercept }) => intercept)),
    coefficients: fits[0]!.coefficients.map((_, at) => mean(fits.map(({ coefficients }) => coefficients[at]!))),
    converged: fits.every(({ converged }) => converged),
  };
}
