import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../core/errors.js';
import { type Batch, type Job, type Progress, runJobWith } from '../core/job.js';
import type { Order, Reply } from './worker.js';

/** A worker takes about 40 ms to start and more to warm up, so less work than this is done sooner alone. */
const worthSharingMs = 250;

/**
 * Runs a job on up to `threads` threads. The main thread starts alone and calls in workers once the work left is
 * enough to pay for them. All threads then claim items from one counter, so none waits for another.
 */
export async function runJobOnThreads<Result>(
  job: Job<Result>,
  threads: number,
  onProgress: (progress: Progress) => void,
): Promise<Result> {
  const workers: { worker: Worker; replies: AsyncIterator<[Reply]> }[] = [];
  const hire = (count: number): void => {
    while (workers.length < count) {
      const worker = new Worker(new URL('./worker.js', import.meta.url));
      workers.push({ worker, replies: on(worker, 'message') as AsyncIterator<[Reply]> });
    }
  };

  async function runBatch({ label, task, shared, items }: Batch): Promise<unknown[]> {
    const outputs = new Array<unknown>(items.length);
    // The items claimed, and the items finished.
    const counters = new Int32Array(new SharedArrayBuffer(8));
    const started = performance.now();
    let [helping, own] = [0, 0];
    for (let at = Atomics.add(counters, 0, 1); at < items.length; at = Atomics.add(counters, 0, 1)) {
      const elapsed = performance.now() - started;
      if (helping === 0 && threads > 1 && at > 0 && (elapsed / at) * (items.length - at - 1) > worthSharingMs) {
        helping = Math.min(threads - 1, items.length - at - 1);
        hire(helping);
        const order: Order = { task: task.name, shared, items, counters };
        for (const { worker } of workers.slice(0, helping)) worker.postMessage(order);
      }
      outputs[at] = task.run(shared, items[at]);
      own++;
      onProgress({ label, done: Atomics.add(counters, 1, 1) + 1, total: items.length });
    }
    // Where this thread did it all, a worker that is still starting has nothing to add.
    if (own === items.length) for (const { worker } of workers.splice(0, helping)) void worker.terminate();
    else for (const { replies } of workers.slice(0, helping)) collect((await replies.next()).value[0], outputs);
    return outputs;
  }

  try {
    return await runJobWith(job, runBatch);
  } finally {
    for (const { worker } of workers) void worker.terminate();
  }
}

function collect(reply: Reply, outputs: unknown[]): void {
  if ('problem' in reply) throw new InputError(reply.problem, reply.place);
  for (const [at, output] of reply.outputs) outputs[at] = output;
}
