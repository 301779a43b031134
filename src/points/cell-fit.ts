// Ridge logistic regression on cells of like patients. Five conditions make at most 32 cells, however many the rows.
import { cholesky, choleskySolve } from '../numeric/cholesky.js';

export interface CellProblem {
  /** A row of values for each cell, the first of which is the intercept's 1. */
  design: readonly number[];
  patients: readonly number[];
  /** For each column, the sum over patients of its value times the target. The loss needs no more of the targets. */
  targetSums: readonly number[];
  /** On every coefficient but the intercept. It must be above 0. */
  ridge: number;
}

export interface CellFit {
  coefficients: number[];
  loss: number;
  probabilities: number[];
  gradient: number[];
  /** The lower triangle of the loss's second derivatives, row-major. */
  information: number[];
}

let lent = new Float64Array(0);

/** The Cholesky factor of a fit's information, good until the next call. A new array would cost more than the sums. */
export function factorOf({ information, coefficients }: CellFit): Float64Array | null {
  if (lent.length < information.length) lent = new Float64Array(information.length);
  return cholesky(information, coefficients.length, lent);
}

/** Newton's method with step halving. */
export function fitCells(problem: CellProblem, start: number[]): CellFit {
  let fit = evaluate(problem, start);
  for (let iteration = 0; iteration < 50; iteration++) {
    const factor = factorOf(fit);
    if (!factor) break;
    const step = choleskySolve(factor, fit.gradient);
    let promised = 0;
    let longest = 0;
    for (let at = 0; at < step.length; at++) {
      promised += step[at]! * fit.gradient[at]!;
      longest = Math.max(longest, Math.abs(step[at]!));
    }
    if (promised < 1e-8) break;
    const { coefficients, loss } = fit;
    // From a start where probabilities are near 0 or 1, a full step can be enormous.
    for (let length = Math.min(1, 5 / longest); length > 1e-12; length /= 2) {
      const moved: number[] = [];
      for (let at = 0; at < step.length; at++) moved.push(coefficients[at]! + length * step[at]!);
      const next = evaluate(problem, moved);
      if (next.loss > loss) continue;
      fit = next;
      break;
    }
    if (!(fit.loss < loss)) break;
  }
  return fit;
}

function evaluate({ design, patients, targetSums, ridge }: CellProblem, coefficients: number[]): CellFit {
  const size = coefficients.length;
  const gradient = targetSums.slice();
  const information = new Array<number>(size * size).fill(0);
  const probabilities: number[] = [];
  let loss = 0;
  for (let j = 0; j < size; j++) {
    const value = coefficients[j]!;
    const penalty = j === 0 ? 0 : ridge;
    loss += value * ((penalty * value) / 2 - targetSums[j]!);
    gradient[j]! -= penalty * value;
    information[j * size + j] = penalty;
  }
  for (let cell = 0; cell < patients.length; cell++) {
    const row = cell * size;
    let logOdds = 0;
    for (let j = 0; j < size; j++) logOdds += coefficients[j]! * design[row + j]!;
    const odds = Math.exp(-Math.abs(logOdds));
    const probability = (logOdds > 0 ? 1 : odds) / (1 + odds);
    const count = patients[cell]!;
    const variance = (count * odds) / ((1 + odds) * (1 + odds));
    probabilities.push(probability);
    loss += count * (Math.max(logOdds, 0) + Math.log(1 + odds));
    for (let j = 0; j < size; j++) {
      const value = design[row + j]!;
      if (value === 0) continue;
      gradient[j]! -= count * probability * value;
      for (let k = 0; k <= j; k++) information[j * size + k]! += variance * value * design[row + k]!;
    }
  }
  return { coefficients, loss, probabilities, gradient, information };
}
