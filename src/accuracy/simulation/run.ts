import { InputError } from '../../core/errors.js';
import { inParallel, type Job } from '../../core/job.js';
import { limits } from '../../core/limits.js';
import { type Given, type OptionSet, type Settled, settleOptions } from '../../core/options.js';
import { withThousands } from '../../core/wording.js';
import type { BlockSums } from './block-sums.js';
import { type Block, blocksOf, blockTask } from './blocks.js';
import type { SimulationOptions } from './options.js';
import { Recorder } from './recorder.js';
import type { Plan, Simulation, SimulationRun } from './simulation.js';
import { summarise } from './summaries.js';

/** Runs a whole simulation. */
export function* simulationJob<Set extends SimulationOptions & OptionSet, Condition, Findings>(
  simulation: Simulation<Set, Condition, Findings>,
  options?: Given<Set>,
): Job<SimulationRun & Findings> {
  const plan = planOf(simulation, options);
  return resultOf(simulation, plan, yield* runBlocks(simulation, plan, blocksOf(plan))) as SimulationRun & Findings;
}

export function planOf(simulation: Simulation, given?: Given<OptionSet>): Plan {
  const options = settleOptions(simulation.options, given);
  const { replicates, seed } = options as Settled<SimulationOptions>;
  const conditions = simulation.conditions(options);
  refuseManyConditions(conditions.length);
  return { simulation: simulation.name, replicates, seed, options, conditions };
}

function refuseManyConditions(count: number): void {
  if (count <= limits.simulatedConditions) return;
  const [asked, most] = [count, limits.simulatedConditions].map(withThousands);
  throw new InputError(`The design has ${asked} conditions, and the limit is ${most}. List fewer values.`);
}

/** Every combination of the listed values, the last factor changing fastest. */
export function crossed<Factors extends Record<string, readonly unknown[]>>(
  factors: Factors,
): { [Name in keyof Factors]: Factors[Name][number] }[] {
  refuseManyConditions(Object.values(factors).reduce((count, levels) => count * levels.length, 1));
  let combinations: object[] = [{}];
  for (const [name, levels] of Object.entries(factors))
    combinations = combinations.flatMap((others) => levels.map((level) => ({ ...others, [name]: level })));
  return combinations as { [Name in keyof Factors]: Factors[Name][number] }[];
}

export function runBlocks(simulation: Simulation, plan: Plan, blocks: Block[]): Job<BlockSums[]> {
  return inParallel('Simulating', blockTask(simulation), plan, blocks);
}

/** The result, from the sums of all of a plan's blocks, in order. */
export function resultOf(simulation: Simulation, plan: Plan, sums: readonly BlockSums[]): SimulationRun {
  const { conditions, options, replicates, seed } = plan;
  const each = sums.length / conditions.length;
  const summaries = conditions.map((condition, at) => {
    const record = new Recorder(false);
    simulation.prepare(condition, record);
    return summarise(condition, record.measures, sums.slice(at * each, (at + 1) * each), replicates);
  });
  return { simulation: simulation.name, replicates, seed, ...(simulation.conclude(summaries, options) as object) };
}
