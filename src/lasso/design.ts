import { InputError } from '../core/errors.js';
import type { Address, Kernel } from './kernel.js';
import type { CheckedProblem, LassoFit } from './problem.js';

/** A column as the kernel holds it: `(value - centre) / deviation`. */
interface Standardised {
  /** Its place among the caller's columns. */
  column: number;
  centre: number;
  deviation: number;
  /** Its size is the same for two columns only if they differ in nothing but units, origin or direction. */
  fingerprint: number;
  values: Address;
  factor: number;
}

/** A problem, standardised and copied into the kernel. */
export interface Design {
  kernel: Kernel;
  /** What the kernel's fits are made from. */
  rows: Address;
  problem: CheckedProblem;
  /** For each of the kernel's columns, those of the caller that share its coefficient equally. Constants have none. */
  predictors: Standardised[][];
  /** The least penalty at which the model is empty, were no column free. */
  largestPenalty: number;
}

/** `order` lists the rows as the kernel is to hold them: each fold's together. */
export function loadDesign(kernel: Kernel, problem: CheckedProblem, order: Int32Array): Design {
  const { columns, outcome, mixing, factors } = problem;
  const address = kernel.createDesign(outcome.length, columns.length);
  const standardiser = kernel.createStandardiser(address);
  new Int32Array(kernel.memory.buffer, kernel.orderOf(standardiser)).set(order);
  const signs = new Float32Array(kernel.memory.buffer, kernel.signsOf(address));
  for (let i = 0; i < order.length; i++) signs[i] = 2 * outcome[order[i]!]! - 1;

  const [input, summary] = [kernel.inputOf(standardiser) / 8, kernel.summaryOf(standardiser) / 8];
  const varying: Standardised[] = [];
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
    const factor = factors[column]!;
    varying.push({ column, centre: heap[summary]!, deviation, fingerprint: heap[summary + 3]!, values, factor });
    largestPenalty = Math.max(largestPenalty, Math.abs(heap[summary + 2]!) / (deviation * mixing * factor));
  }

  const predictors = withCopiesTogether(varying, mixing < 1);
  for (const copies of predictors) {
    const { values, factor } = copies[0]!;
    kernel.addColumn(address, values, mixing * factor, ((1 - mixing) * factor) / copies.length);
  }
  return { kernel, rows: kernel.createRows(address), problem, predictors, largestPenalty };
}

/** Under a ridge, equally penalised copies of a column share its weight. Without, the least penalised gets it all. */
function withCopiesTogether(varying: Standardised[], hasRidge: boolean): Standardised[][] {
  // Where several solutions are equally good, the order of the columns picks one. So the data must set that order.
  varying.sort((a, b) => Math.abs(a.fingerprint) - Math.abs(b.fingerprint) || a.factor - b.factor);
  const groups: Standardised[][] = [];
  for (const column of varying) {
    const last = groups.at(-1)?.[0];
    const isCopy = last && Math.abs(last.fingerprint) === Math.abs(column.fingerprint);
    if (isCopy && (!hasRidge || last.factor === 0)) continue;
    if (isCopy && last.factor === column.factor) groups.at(-1)!.push(column);
    else groups.push([column]);
  }
  return groups;
}

/** `beta` is the intercept, then a coefficient for each of the design's predictors. */
export function inOwnUnits(
  { predictors, problem }: Design,
  { lambda, beta, converged }: { lambda: number; beta: Float64Array; converged: boolean },
): LassoFit {
  const coefficients = new Float64Array(problem.columns.length);
  let intercept = beta[0]!;
  predictors.forEach((copies, k) => {
    if (beta[k + 1] === 0) return;
    for (const { column, centre, deviation, fingerprint } of copies) {
      const direction = fingerprint === copies[0]!.fingerprint ? 1 : -1;
      coefficients[column] = (direction * beta[k + 1]!) / (copies.length * deviation);
      intercept -= centre * coefficients[column];
    }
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
