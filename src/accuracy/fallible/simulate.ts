import { InputError } from '../../core/errors.js';
import { type RunOptions, runJob } from '../../core/job.js';
import { listed } from '../../core/wording.js';
import type { Figure } from '../simulation/figures.js';
import { simulationJob } from '../simulation/run.js';
import type { Simulation, SimulationRun } from '../simulation/simulation.js';
import type { ConditionSummary, EstimateSummary } from '../simulation/summaries.js';
import {
  designOf,
  designOptions,
  type FallibleCondition,
  type SimulateFallibleOptions,
  whyImpossible,
} from './design.js';
import { type ByMeasure, byMeasure } from './equations.js';
import { prepareReplicate } from './replicate.js';

export type SimulatedPoint = Pick<EstimateSummary, 'mean' | 'sd' | 'bias' | 'rmse' | 'coverage' | 'width'>;

export interface SimulatedBounds {
  /** The mean of each bound. */
  from: Figure;
  to: Figure;
  /** How often the bare bounds hold the truth, as in the paper. */
  coverage: Figure;
  /** How often their confidence limits do, and the mean distance between those. */
  limitsCoverage: Figure;
  limitsWidth: Figure;
}

export interface SimulatedCondition extends FallibleCondition {
  knownGroup: ByMeasure<SimulatedPoint>;
  mixedGroup: ByMeasure<SimulatedPoint>;
  neighborhood: ByMeasure<SimulatedPoint>;
  bounds: ByMeasure<SimulatedBounds>;
  boundsTestValidation: ByMeasure<SimulatedBounds>;
  /** How often a mixed-group estimate fell outside [0, 1], and how often the test-validation bounds crossed. */
  outsideRange: ByMeasure<Figure>;
  crossedBounds: ByMeasure<Figure>;
}

interface Findings {
  conditions: SimulatedCondition[];
  /** Combinations of the listed values that no study can have. */
  skipped: (FallibleCondition & { reason: string })[];
}

export type SimulateFallibleResult = SimulationRun & Findings;

export const fallibleSimulation: Simulation<typeof designOptions, FallibleCondition, Findings> = {
  name: 'fallible',
  options: designOptions,
  conditions(options) {
    const design = designOf(options);
    const possible = design.filter((condition) => !whyImpossible(condition));
    if (possible.length > 0) return possible;
    const reasons = new Set(design.map((condition) => whyImpossible(condition)!));
    throw new InputError(`No condition of this design is possible: ${listed([...reasons], 3, 'or')}.`);
  },
  prepare: prepareReplicate,
  conclude: (summaries, options) => ({
    conditions: summaries.map(simulatedCondition),
    skipped: designOf(options).flatMap((condition) => {
      const reason = whyImpossible(condition);
      return reason ? [{ ...condition, reason }] : [];
    }),
  }),
};

/**
 * The bias and coverage of the five methods of `fallible` in simulated studies: by default, the paper's Tables 1 and 2.
 * Every combination of the listed values is run, and each figure has its Monte Carlo error.
 *
 * Reference: Jewsbury, "Diagnostic Test Score Validation With a Fallible Criterion".
 *
 * @example
 * const { conditions } = simulateFallible({ people: [200], prevalence: [0.3], replicates: 1000 });
 * conditions[0].knownGroup.sensitivity.coverage;
 */
export function simulateFallible(options?: SimulateFallibleOptions, run?: RunOptions): SimulateFallibleResult {
  return runJob(simulationJob(fallibleSimulation, options), run);
}

function simulatedCondition({
  condition,
  estimates,
  values,
  shares,
}: ConditionSummary<FallibleCondition>): SimulatedCondition {
  const point = (method: string): ByMeasure<SimulatedPoint> =>
    byMeasure((measure) => {
      const { mean, sd, bias, rmse, coverage, width } = estimates[`${method} ${measure}`]!;
      return { mean, sd, bias, rmse, coverage, width };
    });
  const range = (method: string): ByMeasure<SimulatedBounds> =>
    byMeasure((measure) => ({
      from: values[`${method} ${measure} from`]!.mean!,
      to: values[`${method} ${measure} to`]!.mean!,
      coverage: shares[`${method} ${measure} bare`]!.share!,
      limitsCoverage: shares[`${method} ${measure} limits`]!.share!,
      limitsWidth: values[`${method} ${measure} width`]!.mean!,
    }));
  return {
    ...condition,
    knownGroup: point('knownGroup'),
    mixedGroup: point('mixedGroup'),
    neighborhood: point('neighborhood'),
    bounds: range('bounds'),
    boundsTestValidation: range('boundsTestValidation'),
    outsideRange: byMeasure((measure) => shares[`outside ${measure}`]!.share!),
    crossedBounds: byMeasure((measure) => shares[`crossed ${measure}`]!.share!),
  };
}
