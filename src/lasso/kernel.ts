import { InputError } from '../core/errors.js';
import { base64 } from '../generated/lasso-kernel.js';

/** Where an object or array lies in the kernel's memory. */
export type Address = number;

/** The exports of kernel/index.as.ts. */
export interface Kernel {
  memory: WebAssembly.Memory;
  release(): void;
  createDesign(rows: number, predictors: number): Address;
  signsOf(design: Address): Address;
  addColumn(design: Address, column: Address, lassoShare: number, ridgeShare: number): void;
  createStandardiser(design: Address): Address;
  orderOf(standardiser: Address): Address;
  inputOf(standardiser: Address): Address;
  summaryOf(standardiser: Address): Address;
  standardise(standardiser: Address): Address;
  createRows(design: Address): Address;
  /** `spent` is a fit that has ended, whose memory the new one takes over, or 0. */
  createFit(rows: Address, heldOutFrom: number, heldOutTo: number, spent: Address): Address;
  solve(fit: Address, lambda: number, tolerance: number): 0 | 1;
  betaOf(fit: Address): Address;
  lossOf(fit: Address): number;
  lambdaOf(fit: Address): number;
  heldOutDeviance(fit: Address): number;
}

/** WebAssembly memory never shrinks, so an instance that has grown past this is left to the garbage collector. */
const keptBytes = 2 ** 26;

let compiled: WebAssembly.Module | undefined;
let idle: Kernel | undefined;

/** Lends out an empty kernel. No address outlasts the call. */
export function withKernel<Result>(work: (kernel: Kernel) => Result): Result {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  const kernel = idle ?? (new WebAssembly.Instance(compiled).exports as unknown as Kernel);
  idle = undefined;
  try {
    return work(kernel);
  } catch (error) {
    // The allocator traps when the memory cannot grow.
    if (!(error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message))) throw error;
    throw new InputError('The lasso ran out of memory. Use fewer predictors, rows or folds.');
  } finally {
    kernel.release();
    if (kernel.memory.buffer.byteLength <= keptBytes) idle = kernel;
  }
}
