import type { Given, OptionSet, Settled } from '../../core/options.js';
import type { Random } from '../../numeric/random.js';
import type { Recorder } from './recorder.js';
import type { ConditionSummary } from './summaries.js';

/** Simulates and analyses one study, and records its figures. It returns a reason if it failed, and else nothing. */
export type Replicate = (random: Random) => string | undefined;

/** All that is particular to one simulation. The runner does the rest. */
export interface Simulation<Set extends OptionSet = OptionSet, Condition = unknown, Findings = unknown> {
  /** As in `diffdx simulate NAME`. */
  name: string;
  /** They include `simulationOptions(...)`. */
  options: Set;
  /** The design's cells, as plain JSON data. A condition's content picks its random streams, whatever its place. */
  conditions(options: Settled<Set>): Condition[];
  /** Declares what is recorded, always in the same order. It runs once for each block of a condition's replicates. */
  prepare(condition: Condition, record: Recorder): Replicate;
  /** Shapes the result from each condition's summaries. */
  conclude(summaries: ConditionSummary<Condition>[], options: Settled<Set>): Findings;
}

/** What every simulation's result starts with. */
export interface SimulationRun {
  simulation: string;
  replicates: number;
  seed: number;
}

/** A simulation with its options checked and its conditions laid out. */
export interface Plan extends SimulationRun {
  options: Given<OptionSet>;
  conditions: unknown[];
}
