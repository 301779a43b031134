import { type Job, type RunOptions, runJob } from '../../core/job.js';
import { settleOptions } from '../../core/options.js';
import { type Data, toTable } from '../../data/table.js';
import { sum } from '../../numeric/summary.js';
import { assumptionsOf, namedAssumptions } from './assumptions.js';
import { type Candidate, candidatesOf, chooseCandidate, degreesOfFreedom } from './candidates.js';
import { failedChecksText } from './checks.js';
import { compareModels, disagreementsOf, whyNotIdentified } from './comparison.js';
import { type Fit, fitJob } from './fit.js';
import { patternRows, residualCorrelations } from './goodness-of-fit.js';
import { type LatentOptions, latentOptions } from './options.js';
import { leaveOneOutTask, overPatterns } from './predictions.js';
import { pooledPrevalence, quantitiesOf, summarised, tracesOf } from './quantities.js';
import type { Estimates, LatentResult, StructureResult } from './result.js';
import { type Sample, sampleOf } from './sample.js';
import { posteriorSummary } from './summary.js';

/** Draws for the structures that are fitted only for comparison, which report just a prevalence, accuracies and a rank. */
const sideDraws = 500;
const [plottedTraces, plottedDraws] = [6, 200];

export function* latentJob(data: Data, given?: LatentOptions): Job<LatentResult> {
  const options = settleOptions(latentOptions, given);
  const sample = sampleOf(toTable(data), options);
  const { counts, missing } = sample.patterns;
  const assumptions = assumptionsOf(sample.tests, options);
  const freedom = degreesOfFreedom(sample.patterns);
  const candidates = candidatesOf(sample, assumptions, options, freedom);
  const preferred = chooseCandidate(candidates, options.model, freedom);
  const comparing = options.model === 'compare';

  const feasible = candidates.filter(({ obstacle }) => !obstacle);
  const requests = feasible.map((candidate) => ({
    model: candidate.model,
    draws: comparing || candidate === preferred ? options.draws : Math.min(options.draws, sideDraws),
  }));
  const fits = new Map((yield* fitJob(requests, options.seed)).map((fit, at) => [feasible[at]!.structure, fit]));
  const structures = yield* rankStructures(candidates, fits, sample);
  const model = comparing && structures[0]!.rank === 1 ? structures[0]!.model : preferred.structure;

  const fit = fits.get(model)!;
  const quantities = quantitiesOf(fit, sample);
  const estimates: Estimates = fit.diagnostics.converged
    ? {
        ...summarised(quantities),
        patterns: yield* patternRows(fit, sample),
        residualCorrelations: residualCorrelations(fit, sample),
      }
    : { prevalence: null, populations: [], tests: [], dependence: [], patterns: [], residualCorrelations: [] };
  const ambiguity = whyNotIdentified(structures, estimates.prevalence);
  const failure = fit.diagnostics.converged
    ? undefined
    : `The fit failed its checks: ${failedChecksText(fit.diagnostics)}.`;
  return {
    model,
    chosenBy: comparing ? 'comparison' : options.model ? 'user' : 'default',
    status: ambiguity ? 'not identified' : failure ? 'not converged' : 'estimated',
    reason: [ambiguity, failure].filter(Boolean).join(' ') || null,
    people: sum(counts),
    incomplete: sum(counts.filter((_, at) => missing[at] !== 0)),
    leftOut: sample.leftOut,
    roles: sample.roles,
    repeatedIds: sample.repeatedIds,
    degreesOfFreedom: freedom,
    assumptions: namedAssumptions(assumptions, sample.tests, model),
    ...estimates,
    structures,
    disagreements: disagreementsOf(structures, sample.tests),
    diagnostics: fit.diagnostics,
    traces: tracesOf(quantities, plottedDraws)
      .filter(({ chains }) => chains[0]!.some((draw) => draw !== 1))
      .slice(0, plottedTraces),
    draws: options.keepDraws ? tracesOf(quantities) : null,
    seed: options.seed,
  };
}

function* rankStructures(candidates: Candidate[], fits: Map<string, Fit>, sample: Sample): Job<StructureResult[]> {
  const sound = [...fits.values()].filter(({ diagnostics }) => diagnostics.converged);
  const leftOut = yield* overPatterns('Comparing models', leaveOneOutTask, sound, sample.patterns);
  const figures = compareModels(leftOut, sample.patterns.counts);
  return candidates
    .map(({ structure, parameters, obstacle }): StructureResult => {
      const fit = fits.get(structure);
      const loo = (fit && figures[sound.indexOf(fit)]) ?? null;
      return {
        model: structure,
        parameters,
        rank: loo && 1 + figures.filter(({ elpd }) => elpd > loo.elpd).length,
        prevalence: loo && posteriorSummary(pooledPrevalence(fit!, sample)),
        tests: (loo ? quantitiesOf(fit!, sample).tests : []).map(({ name, average: [specificity, sensitivity] }) => ({
          name,
          sensitivity: posteriorSummary(sensitivity),
          specificity: posteriorSummary(specificity),
        })),
        loo,
        diagnostics: fit?.diagnostics ?? null,
        reason: loo ? null : (obstacle?.reason ?? failedChecksText(fit!.diagnostics)),
      };
    })
    .sort((a, b) => (a.rank ?? candidates.length + 1) - (b.rank ?? candidates.length + 1));
}

/**
 * The accuracy of several binary tests and the prevalence, with no gold standard, by Bayesian latent class models in
 * which tests may err together. Use the estimates only where `status` is `estimated`; `reason` says why not.
 * `disagreements` lists each accuracy on which models that fit about equally well disagree.
 *
 * Reference: Keddie et al., "Estimating sensitivity and specificity of diagnostic tests using latent class models that
 * account for conditional dependence between tests: a simulation study".
 *
 * @example
 * const data = await readTable(readFileSync('data/synthetic-serology.csv'));
 * const { status, prevalence, tests } = latent(data, { independent: ['culture'] });
 */
export function latent(data: Data, options?: LatentOptions, run?: RunOptions): LatentResult {
  return runJob(latentJob(data, options), run);
}
