// The simulation study of Keddie et al.: every model is fitted to the same data sets.
import { type RunOptions, runJob } from '../../../core/job.js';
import { samplers } from '../../../numeric/samplers.js';
import { mean } from '../../../numeric/summary.js';
import type { Figure } from '../../simulation/figures.js';
import type { Recorder } from '../../simulation/recorder.js';
import { simulationJob } from '../../simulation/run.js';
import type { Simulation, SimulationRun } from '../../simulation/simulation.js';
import type { ConditionSummary, ShareSummary } from '../../simulation/summaries.js';
import type { Draws } from '../draws.js';
import { type Fit, fitJob } from '../fit.js';
import { type LatentStructure, modelOf, type Structure } from '../model/structure.js';
import { posteriorSummary } from '../summary.js';
import { latentStudyOptions, type SimulateLatentOptions } from './options.js';
import { drawPatterns, type Population, paperAssumptions, paperPopulation } from './population.js';

interface Condition {
  mechanism: LatentStructure;
  sd: number;
  people: number;
  draws: number;
  models: Structure[];
}

/** Each picks its draws and its truth. Accuracy is the median person's, and the serological tests are pooled. */
const estimands = {
  prevalence: [(draws) => draws.prevalence, (truth) => truth.prevalence],
  cultureSensitivity: [(draws) => draws.classes[1].accuracy.slice(0, 1), (truth) => truth.diseased.accuracy[0]!],
  cultureSpecificity: [(draws) => draws.classes[0].accuracy.slice(0, 1), (truth) => truth.healthy.accuracy[0]!],
  serologySensitivity: [(draws) => draws.classes[1].accuracy.slice(1), (truth) => truth.diseased.accuracy[1]!],
  serologySpecificity: [(draws) => draws.classes[0].accuracy.slice(1), (truth) => truth.healthy.accuracy[1]!],
} satisfies Record<string, [(draws: Draws) => Float64Array[], (truth: Population) => number]>;

export type Estimand = keyof typeof estimands;
const estimandNames = Object.keys(estimands) as Estimand[];

/** Over the fits that passed their checks, as in the paper. A figure is null where too few did. */
export interface Performance {
  truth: number;
  bias: Figure | null;
  empiricalSe: Figure | null;
  coverage: Figure | null;
}

export interface LatentStudyCell extends Record<Estimand, Performance> {
  mechanism: LatentStructure;
  /** The random effect's true SD; 0 under independence. */
  sd: number;
  model: Structure;
  /** Fits that still failed a check after their retries, and fits that were retried at all. */
  failed: ShareSummary;
  retried: ShareSummary;
}

interface Findings {
  people: number;
  cells: LatentStudyCell[];
}

export type SimulateLatentResult = SimulationRun & Findings;

function populationOf({ mechanism, sd }: Condition): Population {
  return paperPopulation(mechanism === 'negatives' ? 0 : sd, mechanism === 'positives' ? 0 : sd);
}

export const latentStudy: Simulation<typeof latentStudyOptions, Condition, Findings> = {
  name: 'latent',
  options: latentStudyOptions,
  conditions: ({ mechanisms, sd, people, draws, models }) =>
    [...new Set(mechanisms)].flatMap((mechanism) => {
      const sds = mechanism === 'independent' ? [0] : (sd ?? (mechanism === 'positives' ? [0.2, 0.6, 1] : [1]));
      return [...new Set(sds)].map((each) => ({ mechanism, sd: each, people, draws, models: [...new Set(models)] }));
    }),
  prepare(condition, record) {
    const population = populationOf(condition);
    const recorders = condition.models.map((model) => recorderFor(model, population, record));
    return (random) => {
      const patterns = drawPatterns(population, condition.people, samplers(random));
      const { models, draws } = condition;
      const requests = models.map((model) => ({ model: modelOf(patterns, model, paperAssumptions), draws }));
      for (const [at, fit] of runJob(fitJob(requests, random.next())).entries()) recorders[at]!(fit);
      return undefined;
    };
  },
  conclude: (summaries, { people }) => ({
    people,
    cells: summaries.flatMap((summary) => summary.condition.models.map((model) => cellOf(summary, model))),
  }),
};

function recorderFor(model: Structure, population: Population, record: Recorder): (fit: Fit) => void {
  const [failed, retried] = [record.share(`${model} failed`), record.share(`${model} retried`)];
  const records = estimandNames.map((name) => ({
    pick: estimands[name][0],
    truth: estimands[name][1](population),
    estimate: record.value(`${model} ${name} estimate`),
    error: record.value(`${model} ${name} error`),
    covered: record.value(`${model} ${name} covered`),
  }));
  return ({ draws, diagnostics }) => {
    failed.add(!diagnostics.converged);
    retried.add(diagnostics.retries > 0);
    if (!diagnostics.converged) return;
    for (const { pick, truth, estimate, error, covered } of records) {
      const found = pick(draws).map(posteriorSummary);
      for (const each of found) estimate.add(each.estimate);
      // One value for each data set, as the tests of one data set are not independent replicates.
      error.add(mean(found.map((each) => each.estimate - truth)));
      covered.add(mean(found.map(({ lower, upper }) => Number(lower <= truth && truth <= upper))));
    }
  };
}

function cellOf({ condition, values, shares }: ConditionSummary<Condition>, model: Structure): LatentStudyCell {
  const performance = (name: Estimand): Performance => ({
    truth: estimands[name][1](populationOf(condition)),
    bias: values[`${model} ${name} error`]!.mean,
    empiricalSe: values[`${model} ${name} estimate`]!.sd,
    coverage: values[`${model} ${name} covered`]!.mean,
  });
  return {
    mechanism: condition.mechanism,
    sd: condition.sd,
    model,
    failed: shares[`${model} failed`]!,
    retried: shares[`${model} retried`]!,
    ...(Object.fromEntries(estimandNames.map((name) => [name, performance(name)])) as Record<Estimand, Performance>),
  };
}

/**
 * The bias and coverage of each latent class model under each kind of true dependence. The default is the paper's whole
 * study, which is slow: it fits 30,000 models.
 *
 * Reference: Keddie et al., "Estimating sensitivity and specificity of diagnostic tests using latent class models that
 * account for conditional dependence between tests: a simulation study".
 *
 * @example
 * const { cells } = simulateLatent({ mechanisms: ['positives'], sd: [1], replicates: 5 });
 * cells[0].prevalence.bias;
 */
export function simulateLatent(options?: SimulateLatentOptions, run?: RunOptions): SimulateLatentResult {
  return runJob(simulationJob(latentStudy, options), run);
}
