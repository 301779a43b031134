import { InputError } from '../core/errors.js';
import type { Address, Kernel } from './kernel.js';
import type { CheckedProblem, LassoFit } from './problem.js';

/** A column as the kernel holds it: `(value - centre) / deviation`. */
interface Predictor {
  /** Its place among the caller's columns. */
  column: number;
  centre: number;
  deviation: number;
  /** The same for two columns only if they differ in nothing but units, origin or direction. */
  fingerprint: number;
  values: Address;
}

/** A problem, standardised and copied into the kernel. */
export interface Design {
  kernel: Kernel;
  /** What the kernel's fits are made from. */
  rows: Address;
  problem: CheckedProblem;
  /** In the kernel's order, without constants and copies. */
  predictors: Predictor[];
  /** The least penalty at which the model is empty. */
  largestPenalty: number;
}

/** `order` lists the rows as the kernel is to hold them: each fold's together. */
export function loadDesign(kernel: Kernel, problem: CheckedProblem, order: Int32Array): Design {
  const { columns, outcome } = problem;
  const address = kernel.createDesign(outcome.length, columns.length);
  const standardiser = kernel.createStandardiser(address);
  new Int32Array(kernel.memory.buffer, kernel.orderOf(standardiser)).set(order);
  const signs = new Float32Array(kernel.memory.buffer, kernel.signsOf(address));
  for (let i = 0; i < order.length; i++) signs[i] = 2 * outcome[order[i]!]! - 1;

  const [input, summary] = [kernel.inputOf(standardiser) / 8, kernel.summaryOf(standardiser) / 8];
  const varying: Predictor[] = [];
  let largestPenalty = 0;
  let heap = new Float64Array(kernel.memory.buffer);
  for (let column = 0; column < columns.length; column++) {
    heap.set(columns[column]!, input);
    const values = kernel.standardise(standardiser);
    // Growth empties every view of the memory.
    if (heap.length === 0) heap = new Float64Array(kernel.memory.buffer);
    const deviation = heap[summary + 1]!;
    if (Number.isNaN(deviation)) throw notFinite(columns[column]!, column);
    if (deviation === 0) continue;
    varying.push({ column, centre: heap[summary]!, deviation, fingerprint: heap[summary + 3]!, values });
    largestPenalty = Math.max(largestPenalty, Math.abs(heap[summary + 2]!) / deviation);
  }

  // Where several solutions are equally good, the order of the columns picks one. So the data must set that order.
  const predictors = varying
    .sort((a, b) => a.fingerprint - b.fingerprint)
    .filter(({ fingerprint }, k) => k === 0 || fingerprint !== varying[k - 1]!.fingerprint);
  for (const { values } of predictors) kernel.addColumn(address, values);
  return { kernel, rows: kernel.createRows(address), problem, predictors, largestPenalty };
}

/** `beta` is the intercept, then a coefficient for each of the design's predictors. */
export function inOwnUnits(
  { predictors, problem }: Design,
  { lambda, beta, converged }: { lambda: number; beta: Float64Array; converged: boolean },
): LassoFit {
  const coefficients = new Float64Array(problem.columns.length);
  let intercept = beta[0]!;
  predictors.forEach(({ column, centre, deviation }, k) => {
    coefficients[column] = beta[k + 1]! / deviation;
    intercept -= centre * coefficients[column];
  });
  return { lambda, intercept, coefficients, converged };
}

function notFinite(values: Float64Array, column: number): InputError {
  const row = values.findIndex((value) => !Number.isFinite(value));
  return new InputError(
    row < 0
      ? `columns[${column}] has values too large to add up. Rescale it.`
      : `columns[${column}][${row}] is ${values[row]}. Fill in or leave out missing and infinite values.`,
  );
}
