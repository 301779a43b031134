// The lasso's boundary: what a caller passes becomes a checked problem, or is refused.

import { InputError } from '../core/errors.js';
import { isCollection } from '../core/shapes.js';
import { quoted } from '../core/wording.js';
import { sum } from '../numeric/summary.js';

/** The data of a logistic regression. Each list may be an array, a typed array or another iterable. */
export interface LassoProblem {
  /** One list for each predictor, in its own units, with no missing value. `true` and `false` count as 1 and 0. */
  columns: Iterable<Iterable<number | bigint | boolean>>;
  /** For each row, 1 or `true` if it has the condition, and 0 or `false` if not. */
  outcome: Iterable<number | bigint | boolean>;
  /**
   * The elastic net's mixing, glmnet's `alpha`, from 0.001 to 1. That share of the penalty is on the coefficients' sizes,
   * and the rest on half their squares. By default 1, the lasso.
   * @example lassoAt({ columns, outcome, mixing: 0.1 }, 0.05)
   */
  mixing?: number;
  /**
   * For each column, a multiple of the penalty; 0 leaves it unpenalised. As in glmnet, they are rescaled to a mean of 1.
   * @example cvLasso({ columns: [age, item1, item2], outcome, penaltyFactors: [0, 1, 1] })
   */
  penaltyFactors?: Iterable<number>;
}

export interface CheckedProblem {
  columns: readonly Float64Array[];
  outcome: Uint8Array;
  mixing: number;
  /** With a mean of 1, unless all are 0. */
  factors: Float64Array;
}

export interface LassoFit {
  /** The penalty, on glmnet's scale. */
  lambda: number;
  /** The log odds where every predictor is 0. */
  intercept: number;
  /** One for each column, in its own units. */
  coefficients: Float64Array;
  /** False if this fit, or in cross-validation any fold's fit at this penalty, fell short of its optimum. */
  converged: boolean;
}

/** A column that is a `Float64Array` is not copied. `loadDesign` checks its cells as it reads them. */
export function checkedProblem(given: LassoProblem): CheckedProblem {
  if (!isCollection(given?.columns))
    throw new InputError('The lasso takes { columns, outcome }, where `columns` holds a list for each predictor.');
  const columns = Array.from(given.columns, (column, at) => toNumbers(column, `columns[${at}]`));
  const outcome = toNumbers(given.outcome, 'outcome');
  if (outcome.length === 0) throw new InputError('The outcome is empty. The lasso needs rows with 0 and rows with 1.');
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
  const { mixing = 1, penaltyFactors } = given;
  if (typeof mixing !== 'number' || !(mixing >= 0.001 && mixing <= 1))
    throw new InputError('`mixing` must be a number from 0.001 to 1.', { option: 'mixing' });
  return { columns, outcome: new Uint8Array(outcome), mixing, factors: checkedFactors(penaltyFactors, columns.length) };
}

function checkedFactors(given: unknown, count: number): Float64Array {
  if (given === undefined) return new Float64Array(count).fill(1);
  const factors = toNumbers(given, 'penaltyFactors');
  const total = sum(factors);
  if (factors.length !== count || !Number.isFinite(total) || factors.some((factor) => factor < 0)) {
    throw new InputError(`\`penaltyFactors\` must have a finite number, 0 or more, for each of the ${count} columns.`, {
      option: 'penaltyFactors',
    });
  }
  return factors.map((factor) => factor && (factor * count) / total);
}

/** The penalties from largest to smallest, the order in which a path is fitted. */
export function checkedPenalties(lambdas: unknown): number[] {
  if (!isCollection(lambdas)) throw new InputError('`lambdas` must be a list of numbers.', { option: 'lambdas' });
  const penalties = [...lambdas] as number[];
  if (penalties.length === 0 || !penalties.every((lambda) => Number.isFinite(lambda) && lambda > 0)) {
    throw new InputError('Each penalty must be a number above 0, and at least one is needed.', { option: 'lambda' });
  }
  return penalties.sort((a, b) => b - a);
}

/** Text and null are refused, as a plain copy would turn '' and null into 0. */
export function toNumbers(given: unknown, name: string): Float64Array {
  if (given instanceof Float64Array) return given;
  if (given instanceof Uint8Array || given instanceof Int32Array) return new Float64Array(given);
  if (!isCollection(given)) throw new InputError(`\`${name}\` must be a list of numbers.`);
  const items = [...given];
  const numbers = new Float64Array(items.length);
  items.forEach((item, at) => {
    if (typeof item !== 'number' && typeof item !== 'boolean' && typeof item !== 'bigint')
      throw new InputError(`${name}[${at}] is ${described(item)}. Give a number, or leave out its row.`);
    numbers[at] = Number(item);
  });
  return numbers;
}

function described(item: unknown): string {
  if (typeof item === 'string') return `the text ${quoted(item)}`;
  return item === null || item === undefined ? String(item) : 'not a number';
}
