import { loadTask } from '../../analyses/tasks.js';
import { type Batch, type Job, type Progress, runJobWith } from '../../core/job.js';
import { attempt, type Outcome, valueOrThrow } from './outcome.js';
import { startThread, type Thread } from './thread.js';

/** Each worker holds its own copy of a batch's data, so memory bounds their number. */
const mostWorkers = 8;
/** Enough that the workers finish together and progress is smooth, and so few that messages cost nothing. */
const dealsPerWorker = 25;
/** Less work than this is done sooner alone, as a worker must compile the page's script, and warm up. */
const worthStartingMs = 500;
/** Once the workers have started, they need only the batch's data. */
const worthSharingMs = 50;

let inHand: Pick<Batch, 'task' | 'shared'>;

/** What a worker of the pool does. */
export const poolApi = {
  async takeBatch(name: string, shared: unknown): Promise<void> {
    inHand = { task: await loadTask(name), shared };
  },
  runItems: (items: readonly unknown[]): Promise<Outcome<unknown[]>> =>
    attempt(async () => items.map((item) => inHand.task.run(inHand.shared, item))),
};

type PoolThread = Thread<typeof poolApi>;

/** Lets the replies that are waiting be heard. A timer would add 4 ms each time. */
function nextTurn(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

/**
 * Runs a job on up to one thread for each core. This one starts alone, and calls in workers once the work left is enough
 * to pay for them. It deals the items out, as a page from a file has no shared memory to claim them by.
 */
export async function runJobOnPool<Result>(
  job: Job<Result>,
  script: Blob,
  onProgress: (progress: Progress) => void,
): Promise<Result> {
  const threads: PoolThread[] = [];

  async function runBatch({ label, task, shared, items }: Batch): Promise<unknown[]> {
    const total = items.length;
    const cores = Math.min(navigator.hardwareConcurrency, mostWorkers);
    const size = Math.ceil(total / (cores * dealsPerWorker));
    const outputs = new Array<unknown>(total);
    let [dealt, done] = [0, 0];
    const runHere = (some: readonly unknown[]): unknown[] => some.map((item) => task.run(shared, item));
    const deal = async (run: (some: readonly unknown[]) => unknown[] | Promise<unknown[]>): Promise<void> => {
      const from = dealt;
      dealt += size;
      const made = await run(items.slice(from, dealt));
      for (const [at, output] of made.entries()) outputs[from + at] = output;
      done += made.length;
      onProgress({ label, done, total });
    };
    onProgress({ label, done, total });

    const started = performance.now();
    const leastMs = threads.length > 0 ? worthSharingMs : worthStartingMs;
    const isWorthSharing = (): boolean => ((performance.now() - started) / done) * (total - done) > leastMs;
    while (dealt < total && !(done > 0 && isWorthSharing())) await deal(runHere);
    if (dealt >= total) return outputs;

    const count = Math.min(cores, Math.ceil((total - dealt) / size)) - 1;
    while (threads.length < count) threads.push(startThread(script));
    const helpers = threads.slice(0, count);
    const all = (work: Promise<unknown>[]): Promise<unknown> =>
      Promise.race([Promise.all(work), ...helpers.map(({ failure }) => failure)]);
    await all(helpers.map(({ api }) => api.takeBatch(task.name, shared)));
    const keepBusy = async ({ api }: PoolThread, leaving: number): Promise<void> => {
      while (total - dealt > leaving) await deal(async (some) => valueOrThrow(await api.runItems(some)));
    };
    const joinIn = async (): Promise<void> => {
      for (await nextTurn(); dealt < total; await nextTurn()) await deal(runHere);
    };
    // Until near the end, each has a second deal waiting, as this thread cannot deal while it works.
    const working = [0, cores * size].flatMap((leaving) => helpers.map((helper) => keepBusy(helper, leaving)));
    await all([...working, joinIn()]).finally(() => {
      // After a fault, the rest is not wanted.
      dealt = total;
    });
    return outputs;
  }

  try {
    return await runJobWith(job, runBatch);
  } finally {
    for (const thread of threads) thread.stop();
  }
}
