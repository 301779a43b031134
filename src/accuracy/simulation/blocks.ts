// Sums of floating-point numbers depend on their order. So replicates are cut into blocks by their number alone, each
// block is summed by itself, and the blocks are pooled in order: threads and shards only decide who sums which.
import type { Task } from '../../core/job.js';
import { randomStreams } from '../../numeric/random.js';
import type { BlockSums } from './block-sums.js';
import { Recorder } from './recorder.js';
import type { Plan, Simulation } from './simulation.js';

/** Enough to spread one condition over a cluster, and few enough that all blocks' sums fit in memory. */
const blocksPerCondition = 128;

/** Quantiles need the values themselves, so they use only the blocks that start within this many replicates. */
const quantileReplicates = 100_000;

/** A condition's replicates from `from` up to, but without, `to`. */
export interface Block {
  condition: number;
  from: number;
  to: number;
}

export function blocksOf({ conditions, replicates }: Plan): Block[] {
  const count = Math.min(blocksPerCondition, replicates);
  const edge = (block: number): number => Math.floor((block * replicates) / count);
  return conditions.flatMap((_, condition) =>
    Array.from({ length: count }, (_, block) => ({ condition, from: edge(block), to: edge(block + 1) })),
  );
}

export function blockTask(simulation: Simulation): Task<Plan, Block, BlockSums> {
  return {
    name: `simulate ${simulation.name}`,
    run({ conditions, seed }, { condition, from, to }) {
      const record = new Recorder(from < quantileReplicates);
      const replicate = simulation.prepare(conditions[condition], record);
      const streamOf = randomStreams(seed, simulation.name, JSON.stringify(conditions[condition]));
      const failures = new Map<string, number>();
      for (let number = from; number < to; number++) {
        const reason = replicate(streamOf(number));
        if (reason !== undefined) failures.set(reason, (failures.get(reason) ?? 0) + 1);
      }
      const sums: number[] = [];
      for (const tally of record.tallies) sums.push(...tally.sums());
      return {
        sums,
        kept: record.tallies.flatMap(({ kept }, at): BlockSums['kept'] => (kept ? [[at, kept]] : [])),
        failures: [...failures],
      };
    },
  };
}
