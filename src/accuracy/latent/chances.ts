import { inParallel, type Job, type Task } from '../../core/job.js';
import { type LeftOut, leaveOneOut } from '../../numeric/diagnostics/leave-one-out.js';
import type { Estimate } from '../../numeric/estimate.js';
import { mean } from '../../numeric/summary.js';
import type { Fit } from './fit.js';
import { type LatentModel, type Patterns, parameterCount } from './model/model.js';
import { Posterior } from './model/posterior.js';
import { credible } from './summary.js';

/** Patterns are worked through this many at a time, so that memory does not grow with patterns times draws. */
const blockSize = 256;

/** For each pattern, a value for each draw: its chance, and the probability of disease in a person who has it. */
export function patternChances(
  model: LatentModel,
  points: Float64Array,
): { chances: Float64Array[]; diseased: Float64Array[] } {
  const posterior = new Posterior(model);
  const { size, prevalences, healthy, diseased: ill } = posterior;
  const { population } = model.patterns;
  const count = points.length / size;
  const chances = Array.from(population, () => new Float64Array(count));
  const diseased = Array.from(population, () => new Float64Array(count));
  for (let draw = 0; draw < count; draw++) {
    posterior.read(points.subarray(draw * size, (draw + 1) * size));
    posterior.evaluateClasses();
    for (let at = 0; at < population.length; at++) {
      const prevalence = prevalences[population[at]!]!;
      const withDisease = prevalence * ill.likelihood.chances[at]!;
      const chance = withDisease + (1 - prevalence) * healthy.likelihood.chances[at]!;
      chances[at]![draw] = chance;
      diseased[at]![draw] = withDisease / chance;
    }
  }
  return { chances, diseased };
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
  /** The posterior mean of the pattern's chance. */
  chance: number;
  /** Null for a pattern that the model holds to be impossible. */
  disease: Estimate | null;
}

interface Source {
  model: LatentModel;
  points: Float64Array;
}

type Block = [source: number, from: number];

function blockChances(sources: Source[], [source, from]: Block): ReturnType<typeof patternChances> {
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
  return patternChances({ ...model, patterns }, points);
}

export const leaveOutTask: Task<Source[], Block, LeftOut[]> = {
  name: 'latent leave-one-out',
  run: (sources, block) => blockChances(sources, block).chances.map(leaveOneOut),
};

export const predictTask: Task<Source[], Block, Prediction[]> = {
  name: 'latent predictions',
  run(sources, block) {
    const { chances, diseased } = blockChances(sources, block);
    return chances.map((each, at) => ({ chance: mean(each), disease: each[0] === 0 ? null : credible(diseased[at]!) }));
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
