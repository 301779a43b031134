import type { SimulationOptions } from '../../accuracy/simulation/options.js';
import { simulationJob } from '../../accuracy/simulation/run.js';
import type { Simulation, SimulationRun } from '../../accuracy/simulation/simulation.js';
import type { OptionSet } from '../../core/options.js';
import type { Analysis } from '../analysis.js';

export interface SimulationAnalysis<Set extends OptionSet = OptionSet, Result = unknown> extends Analysis<Set, Result> {
  simulation: Simulation;
}

/** Offers a simulation to the front ends. */
export function simulationAnalysis<Set extends SimulationOptions & OptionSet, Condition, Findings>(
  simulation: Simulation<Set, Condition, Findings>,
  telling: Pick<Analysis<Set, SimulationRun & Findings>, 'present'>,
): SimulationAnalysis<Set, SimulationRun & Findings> {
  const run: Analysis<Set, SimulationRun & Findings>['run'] = (_, options) => simulationJob(simulation, options);
  return { takes: {}, options: simulation.options, run, simulation, ...telling };
}
