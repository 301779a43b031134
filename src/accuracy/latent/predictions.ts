import { inParallel, type Job, type Task } from '../../core/job.js';
import { type LeftOut, leaveOneOut } from '../../numeric/diagnostics/leave-one-out.js';
import type { Estimate } from '../../numeric/estimate.js';
import { mean } from '../../numeric/summary.js';
import type { Fit } from './fit.js';
import { type LatentModel, type Patterns, parameterCount } from './model/model.js';
import { Posterior } from './model/posterior.js';
import { posteriorSummary } from './summary.js';

/** Patterns are worked through this many at a time, so that memory does not grow with patterns times draws. */
const blockSize = 256;

/** For each pattern, a value for each draw: its probability, and the probability of disease in a person who has it. */
export function patternProbabilities(
  model: LatentModel,
  points: Float64Array,
): { probabilities: Float64Array[]; diseased: Float64Array[] } {
  const posterior = new Posterior(model);
  const { size, prevalences, healthy, diseased: ill } = posterior;
  const { population } = model.patterns;
  const count = points.length / size;
  const probabilities = Array.from(population, () => new Float64Array(count));
  const diseased = Array.from(population, () => new Float64Array(count));
  for (let draw = 0; draw < count; draw++) {
    posterior.read(points.subarray(draw * size, (draw + 1) * size));
    posterior.evaluateClasses();
    for (let at = 0; at < population.length; at++) {
      const prevalence = prevalences[population[at]!]!;
      const withDisease = prevalence * ill.likelihood.probabilities[at]!;
      const probability = withDisease + (1 - prevalence) * healthy.likelihood.probabilities[at]!;
      probabilities[at]![draw] = probability;
      diseased[at]![draw] = withDisease / probability;
    }
  }
  return { probabilities, diseased };
}

/** Evenly spaced draws, at most `most` of them. */
export function thinned({ model, points }: Fit, most: number): Float64Array {
  const size = parameterCount(model);
  const count = points.length / size;
  if (count <= most) return points;
  return new Float64Array(most * size).map(
    (_, at) => points[Math.floor((Math.floor(at / size) * count) / most) * size + (at % size)]!,
  );
}

interface Prediction {
  /** The posterior mean of the pattern's probability. */
  probability: number;
  /** Null for a pattern that the model holds to be impossible. */
  disease: Estimate | null;
}

interface Source {
  model: LatentModel;
  points: Float64Array;
}

type Block = [source: number, from: number];

function blockProbabilities(sources: Source[], [source, from]: Block): ReturnType<typeof patternProbabilities> {
  const { model, points } = sources[source]!;
  const { positive, missing, population, counts } = model.patterns;
  const to = from + blockSize;
  const patterns = {
    ...model.patterns,
    positive: positive.subarray(from, to),
    missing: missing.subarray(from, to),
    population: population.subarray(from, to),
    counts: counts.subarray(from, to),
  };
  return patternProbabilities({ ...model, patterns }, points);
}

export const leaveOneOutTask: Task<Source[], Block, LeftOut[]> = {
  name: 'latent leave-one-out',
  run: (sources, block) => blockProbabilities(sources, block).probabilities.map(leaveOneOut),
};

export const predictTask: Task<Source[], Block, Prediction[]> = {
  name: 'latent predictions',
  run(sources, block) {
    const { probabilities, diseased } = blockProbabilities(sources, block);
    return probabilities.map((each, at) => ({
      probability: mean(each),
      disease: each[0] === 0 ? null : posteriorSummary(diseased[at]!),
    }));
  },
};

/** For each fit, the task's output for each of these patterns. */
export function* overPatterns<Output>(
  label: string,
  task: Task<Source[], Block, Output[]>,
  fits: readonly Fit[],
  patterns: Patterns,
): Job<Output[][]> {
  const sources = fits.map((fit) => ({ model: { ...fit.model, patterns }, points: thinned(fit, 8000) }));
  const each = Math.ceil(patterns.counts.length / blockSize);
  const blocks = fits.flatMap((_, at) => Array.from({ length: each }, (_, block): Block => [at, block * blockSize]));
  const outputs = yield* inParallel(label, task, sources, blocks);
  return fits.map((_, at) => outputs.slice(at * each, (at + 1) * each).flat());
}
