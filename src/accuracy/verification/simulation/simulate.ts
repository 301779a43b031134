import { type RunOptions, runJob } from '../../../core/job.js';
import { sum } from '../../../numeric/summary.js';
import type { Figure as SimulatedFigure } from '../../simulation/figures.js';
import type { EstimateRecord, Recorder } from '../../simulation/recorder.js';
import { simulationJob } from '../../simulation/run.js';
import type { Replicate, Simulation, SimulationRun } from '../../simulation/simulation.js';
import type { EstimateSummary, Failures } from '../../simulation/summaries.js';
import { Correction, type Figure } from '../figures.js';
import { stratify } from '../strata.js';
import {
  conditionsOf,
  type SimulateVerificationOptions,
  simulateVerificationOptions,
  type VerificationCondition,
} from './design.js';
import { paperAuc } from './paper.js';
import { drawStudy, truthOf } from './population.js';

export interface VerificationScenario extends VerificationCondition {
  failed: Failures;
  /** The shares of studies with 0, 1, 2 and more verified false negatives. */
  falseNegatives: (SimulatedFigure | null)[];
  /** The share of studies with a stratum in which nobody was verified. They give bounds, and count only in intervals. */
  bounded: SimulatedFigure | null;
  /** The paper's AUC over deciles, with its bootstrap interval. */
  bootstrap: EstimateSummary;
  /** What `verification` gives by default. */
  corrected: { auc: EstimateSummary; sensitivity: EstimateSummary };
}

export type SimulateVerificationResult = SimulationRun & { conditions: VerificationScenario[] };

const falseNegativeCounts = ['0', '1', '2', 'more'];

function prepare(condition: VerificationCondition, record: Recorder): Replicate {
  const truth = truthOf(condition);
  const wanted = { quantiles: [0.025, 0.975] };
  const falseNegatives = falseNegativeCounts.map((count) => record.share(count));
  const bounded = record.share('bounded');
  const bootstrap = record.estimate('bootstrap', truth.decileAuc, wanted);
  const auc = record.estimate('auc', truth.auc, wanted);
  const sensitivity = record.estimate('sensitivity', truth.sensitivity, wanted);
  const add = (to: EstimateRecord, figure: Omit<Figure, 'level'> | null): void =>
    to.add(figure?.estimate ?? Number.NaN, figure?.lower ?? Number.NaN, figure?.upper ?? Number.NaN);
  return (random) => {
    const study = drawStudy(condition, random);
    const cut = study.starts[condition.negativeDeciles]!;
    const count = Math.min(sum(study.diseased.subarray(0, cut)), falseNegatives.length - 1);
    for (const [at, share] of falseNegatives.entries()) share.add(at === count);
    if (sum(study.diseased) === 0 || sum(study.healthy) === 0) return 'the verified were all diseased or all healthy';
    add(bootstrap, paperAuc(study, condition.resamples, random));
    const correction = Correction.of(stratify(study, [cut]), 'beggGreenes')!;
    const area = correction.figure({ name: 'auc' })!;
    bounded.add(area.estimate === null);
    add(auc, area);
    add(sensitivity, correction.figure({ name: 'sensitivity', cut }));
    return undefined;
  };
}

export const verificationSimulation: Simulation<
  typeof simulateVerificationOptions,
  VerificationCondition,
  { conditions: VerificationScenario[] }
> = {
  name: 'verification',
  options: simulateVerificationOptions,
  conditions: conditionsOf,
  prepare,
  conclude: (summaries) => ({
    conditions: summaries.map(({ condition, failed, shares, estimates }) => ({
      ...condition,
      failed,
      falseNegatives: falseNegativeCounts.map((count) => shares[count]!.share),
      bounded: shares.bounded!.share,
      bootstrap: estimates.bootstrap!,
      corrected: { auc: estimates.auc!, sensitivity: estimates.sensitivity! },
    })),
  }),
};

/**
 * The bias, coverage and width of the corrected AUC and sensitivity in simulated partly verified studies. Use it to
 * repeat the paper's design (the default), or to plan how many test-negatives to verify. Every combination of the
 * listed values is run, and each figure has its Monte Carlo error.
 *
 * Reference: Cronin and Vickers (2008), BMC Medical Research Methodology 8:75.
 *
 * @example
 * const { conditions } = simulateVerification({ people: [2000], verifyNegatives: [0.1, 0.3], replicates: 50 });
 * conditions[0].corrected.sensitivity.width;
 */
export function simulateVerification(
  options?: SimulateVerificationOptions,
  run?: RunOptions,
): SimulateVerificationResult {
  return runJob(simulationJob(verificationSimulation, options), run);
}
