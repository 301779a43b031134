import { InputError } from '../core/errors.js';
import { sum } from '../numeric/summary.js';

export interface LassoProblem {
  /** One array for each predictor, in its own units, with no missing value. */
  columns: readonly Float64Array[];
  /** 0 or 1 for each row. */
  outcome: Uint8Array;
}

export interface LassoFit {
  /** The penalty, on glmnet's scale. */
  lambda: number;
  intercept: number;
  /** One for each column, in its own units. */
  coefficients: Float64Array;
  /** False if this fit, or in cross-validation any fold's fit at this penalty, fell short of its optimum. */
  converged: boolean;
}

/** The cells are checked as they are copied, in `loadDesign`. */
export function checkProblem(problem: LassoProblem): void {
  const { columns, outcome } = problem ?? {};
  if (!Array.isArray(columns) || !Array.from(columns).every(isList) || !isList(outcome))
    throw new InputError(
      'The lasso takes { columns, outcome }: a list of numbers for each predictor, and a list of 0s and 1s.',
    );
  const odd = outcome.findIndex((value) => value !== 0 && value !== 1);
  if (odd >= 0) throw new InputError(`outcome[${odd}] is ${outcome[odd]}. Code each outcome as 0 or 1.`);
  const events = sum(outcome);
  if (events === 0 || events === outcome.length) {
    throw new InputError('The outcome has only one class. The lasso needs rows with 0 and rows with 1.');
  }
  const uneven = columns.findIndex((column) => column.length !== outcome.length);
  if (uneven >= 0) {
    throw new InputError(
      `columns[${uneven}] has ${columns[uneven]!.length} values and the outcome has ${outcome.length}. Give each column one value for each row.`,
    );
  }
}

function isList(values: unknown): boolean {
  return Array.isArray(values) || (ArrayBuffer.isView(values) && 'length' in values);
}

/** The penalties from largest to smallest, the order in which a path is fitted. */
export function checkedPenalties(lambdas: ArrayLike<number>): number[] {
  const penalties = Array.from(lambdas);
  if (penalties.length === 0 || !penalties.every((lambda) => Number.isFinite(lambda) && lambda > 0)) {
    throw new InputError('Each penalty must be a number above 0, and at least one is needed.', { option: 'lambda' });
  }
  return penalties.sort((a, b) => b - a);
}
