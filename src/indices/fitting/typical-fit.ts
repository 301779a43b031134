import type { Task } from '../../core/job.js';
import { randomStream } from '../../numeric/random.js';
import { sum } from '../../numeric/summary.js';
import { repeatsFor, type Sample } from '../sampling/sample.js';
import { crssOfSample, type FailedFit, type FittedIndex, fitIndex, type Training } from './fit.js';

/**
 * The fit that goes into the model. A fitter's tuning depends on the luck of its folds, so it runs on several sets of
 * folds, and the fit whose scores lie nearest to all the others' is kept.
 */
export const fitTask: Task<Training, Sample, FittedIndex | FailedFit> = {
  name: 'fit index',
  run(training, sample) {
    const { seed, repeats } = training.settings;
    const fitWith = (draw: number, termsOnly: boolean): FittedIndex | FailedFit =>
      fitIndex(training, sample, () => randomStream(seed, 'penalty folds', draw), { termsOnly });
    // The search for a point score uses no folds.
    const draws = training.folds || training.lines ? 1 : Math.min(mostDraws, repeatsFor(sample, repeats));
    // Of two fits, neither is the more typical.
    if (draws < 3) return fitWith(0, false);
    const scores = Array.from({ length: draws }, (_, draw) =>
      crssOfSample(training.values, sample, fitWith(draw, true)),
    );
    const distances = scores.map((own) => sum(scores.map((other) => distance(own, other))));
    const least = Math.min(...distances);
    // Rounding error must not settle a tie, as it differs with the order of the groups.
    return fitWith(
      distances.findIndex((total) => total <= least * (1 + 1e-9) + 1e-9),
      false,
    );
  },
};

const mostDraws = 7;

/** A patient with no score counts as at the midpoint. */
function distance(first: Float64Array, second: Float64Array): number {
  return sum(first.map((crss, at) => Math.abs((crss || 0) - (second[at] || 0))));
}
