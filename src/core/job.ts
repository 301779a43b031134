import { InputError } from './errors.js';

/**
 * A long analysis is a generator that hands out batches of independent work. It stays a pure function, and its
 * caller decides where the work runs: in place (`runJob`), on Node's threads or in Web Workers.
 */
export type Job<Result> = Generator<Batch, Result, unknown[]>;

/** Work on one item. What goes in and comes out must survive `structuredClone`, as it may cross threads. */
export interface Task<Shared, Item, Output> {
  /** The task's key in `src/analyses/tasks.ts`, by which another thread finds it. */
  name: string;
  run(shared: Shared, item: Item): Output;
}

export interface Batch {
  /** What the user is waiting for, such as `Cross-validating`. */
  label: string;
  task: Task<unknown, unknown, unknown>;
  shared: unknown;
  items: readonly unknown[];
}

export interface Progress {
  label: string;
  done: number;
  total: number;
}

export interface RunOptions {
  onProgress?: (progress: Progress) => void;
}

/** Inside a job, `yield* inParallel(...)` gives the task's output for each item, in order. */
export function* inParallel<Shared, Item, Output>(
  label: string,
  task: Task<Shared, Item, Output>,
  shared: Shared,
  items: readonly Item[],
): Job<Output[]> {
  return (yield { label, task, shared, items }) as Output[];
}

/** The same job, with other labels on its batches, as when it runs several times over. */
export function* relabelled<Result>(job: Job<Result>, label: (own: string) => string): Job<Result> {
  let step = job.next();
  while (!step.done) step = job.next(yield { ...step.value, label: label(step.value.label) });
  return step.value;
}

/** A job with nothing to hand out, for an analysis that is quick in one piece. */
export function* atOnce<Result>(compute: () => Result): Job<Result> {
  yield* [];
  return compute();
}

/** Runs a job on the calling thread. */
export function runJob<Result>(job: Job<Result>, run: RunOptions = {}): Result {
  const { onProgress, ...others } = run ?? {};
  if (typeof run !== 'object' || Object.keys(others).length > 0 || (onProgress && typeof onProgress !== 'function'))
    throw new InputError('The argument after the options takes only `onProgress`, a function.');
  let step = job.next();
  while (!step.done) {
    const { label, task, shared, items } = step.value;
    const outputs = items.map((item, index) => {
      const output = task.run(shared, item);
      onProgress?.({ label, done: index + 1, total: items.length });
      return output;
    });
    step = job.next(outputs);
  }
  return step.value;
}

/** Runs a job with the caller's own way of doing a batch. */
export async function runJobWith<Result>(
  job: Job<Result>,
  runBatch: (batch: Batch) => Promise<unknown[]>,
): Promise<Result> {
  let step = job.next();
  while (!step.done) step = job.next(await runBatch(step.value));
  return step.value;
}
