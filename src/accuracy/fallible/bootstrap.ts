import { percentileInterval } from '../../numeric/bootstrap.js';
import { randomStream } from '../../numeric/random.js';
import { type Samplers, samplers } from '../../numeric/samplers.js';
import { clamp } from '../../numeric/summary.js';
import { type ByMeasure, byMeasure, linesOf, mapParts, type Parts, type Reference, valueAt } from './equations.js';
import { type Limits, level, type Rates } from './limits.js';
import { leastShare as edge, type ReferenceOptions } from './options.js';
import { referenceOf } from './reference.js';

export interface BootstrapOptions extends ReferenceOptions {
  resamples: number;
  seed: number;
}

/**
 * A Bayesian bootstrap of the test's two rates and of all else that was measured. Half a person is added to each cell,
 * as resampling an empty cell would leave it empty every time and claim certainty.
 */
export function bootstrapLimits(
  estimates: ByMeasure<Parts<number>>,
  prevalence: number,
  { inPositives, inNegatives }: Rates,
  options: BootstrapOptions,
): ByMeasure<Parts<Limits>> & { prevalence: Limits } {
  const { resamples, seed } = options;
  const draw = samplers(randomStream(seed, 'fallible'));
  const prevalences = new Float64Array(resamples);
  const values = byMeasure((measure) => mapParts(estimates[measure], () => new Float64Array(resamples)));
  for (let resample = 0; resample < resamples; resample++) {
    const first = drawShare(draw, inPositives.count, inPositives.total);
    const second = drawShare(draw, inNegatives.count, inNegatives.total);
    const reference = drawReference(draw, options, inPositives.total, inNegatives.total);
    const lines = linesOf(reference);
    prevalences[resample] = reference.prevalence;
    for (const measure of ['sensitivity', 'specificity'] as const)
      for (const part of Object.keys(lines[measure]) as (keyof Parts<number>)[])
        values[measure][part][resample] = valueAt(lines[measure][part], first, second);
  }
  return {
    ...byMeasure((measure) => mapParts(values[measure], (drawn, part) => limitsOf(estimates[measure][part], drawn))),
    prevalence: limitsOf(prevalence, prevalences),
  };
}

function drawShare(draw: Samplers, count: number, total: number): number {
  return draw.beta(count + 0.5, total - count + 0.5);
}

/** An impossible draw is clamped to the nearest possible value, as dropping it would narrow the limits. */
function drawReference(draw: Samplers, options: ReferenceOptions, positives: number, negatives: number): Reference {
  const redrawn = (share: number, n: number | undefined): number =>
    n === undefined ? share : drawShare(draw, share * n, n);
  const referenceSensitivity = Math.max(edge, redrawn(options.referenceSensitivity, options.referenceSensitivityN));
  const specificity = redrawn(options.referenceSpecificity, options.referenceSpecificityN);
  const accuracy = {
    referenceSensitivity,
    referenceSpecificity: Math.max(specificity, 1 + edge - referenceSensitivity),
  };
  const prevalence =
    options.prevalence === undefined
      ? referenceOf(accuracy, drawShare(draw, positives, positives + negatives)).prevalence
      : redrawn(options.prevalence, options.prevalenceN);
  return {
    sensitivity: referenceSensitivity,
    specificity: accuracy.referenceSpecificity,
    prevalence: clamp(prevalence, edge, 1 - edge),
  };
}

/** A beta draw is never exactly 0 or 1, so the limits are widened to include an estimate that is. */
function limitsOf(estimate: number, drawn: Float64Array): Limits {
  const { lower, upper } = percentileInterval(estimate, drawn, level);
  return { estimate, lower: Math.min(lower, estimate), upper: Math.max(upper, estimate) };
}
