import { parentPort } from 'node:worker_threads';
import { loadTask } from '../analyses/tasks.js';
import { InputError, type Place } from '../core/errors.js';
import type { Message } from '../core/message.js';

export interface Order {
  task: string;
  shared: unknown;
  items: readonly unknown[];
  counters: Int32Array;
}

export type Reply = { outputs: [at: number, output: unknown][] } | { problem: Message; place: Place };

async function fill({ task: name, shared, items, counters }: Order): Promise<Reply> {
  const task = await loadTask(name);
  const outputs: [number, unknown][] = [];
  try {
    for (let at = Atomics.add(counters, 0, 1); at < items.length; at = Atomics.add(counters, 0, 1)) {
      outputs.push([at, task.run(shared, items[at])]);
      Atomics.add(counters, 1, 1);
    }
  } catch (error) {
    // An error's class does not cross threads.
    if (error instanceof InputError) return { problem: error.problem, place: error.place };
    throw error;
  }
  return { outputs };
}

parentPort?.on('message', async (order: Order) => parentPort?.postMessage(await fill(order)));
