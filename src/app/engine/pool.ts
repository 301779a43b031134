import { loadTask } from '../../analyses/tasks.js';
import { type Batch, type Job, type Progress, runJobWith } from '../../core/job.js';
import { attempt, type Outcome, valueOrThrow } from './outcome.js';
import { startThread, type Thread } from './thread.js';

/** Each worker holds its own copy of a batch's data, so memory bounds their number. */
const mostWorkers = 8;
/** Enough that the workers finish together and progress is smooth, and so few that messages cost nothing. */
const dealsPerWorker = 25;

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

/** Runs a job, dealing out its batches to a worker for each core. A page from a file has no shared memory to claim items by. */
export async function runJobOnPool<Result>(
  job: Job<Result>,
  script: Blob,
  onProgress: (progress: Progress) => void,
): Promise<Result> {
  const threads: PoolThread[] = [];

  async function runBatch({ label, task, shared, items }: Batch): Promise<unknown[]> {
    const total = items.length;
    onProgress({ label, done: 0, total });
    if (total < 2) return items.map((item) => task.run(shared, item));
    const count = Math.min(navigator.hardwareConcurrency, mostWorkers, total);
    while (threads.length < count) threads.push(startThread(script));
    const size = Math.ceil(total / (count * dealsPerWorker));
    const deals: unknown[][] = [];
    let [dealt, done] = [0, 0];
    const keepBusy = async ({ api }: PoolThread): Promise<void> => {
      await api.takeBatch(task.name, shared);
      for (let deal = dealt++; deal * size < total; deal = dealt++) {
        deals[deal] = valueOrThrow(await api.runItems(items.slice(deal * size, (deal + 1) * size)));
        done += deals[deal]!.length;
        onProgress({ label, done, total });
      }
    };
    await Promise.all(threads.slice(0, count).map((thread) => Promise.race([keepBusy(thread), thread.failure])));
    return deals.flat();
  }

  try {
    return await runJobWith(job, runBatch);
  } finally {
    for (const thread of threads) thread.stop();
  }
}
