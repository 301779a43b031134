import * as v from 'valibot';
import { option } from '../core/options.js';
import { choice } from '../core/values.js';
import type { Likelihood } from '../model/schema.js';
import { extent, mean } from '../numeric/summary.js';
import type { Scores } from '../roc/auc.js';
import { fitGaussians } from './gaussian.js';
import { fitLogisticCurve } from './logistic-curve.js';
import { fitSmoothedCurve, type Origin } from './smoothed/curve.js';

export const probabilityOption = option('choice', v.optional(choice(['auto', 'gaussian', 'logistic']), 'auto'), {
  label: 'Probability curve',
  help: "auto is a smoothed curve that suits small, tied and skewed groups. gaussian is the paper's normal curves, and logistic a straight line in log odds.",
  advanced: true,
});

export type ProbabilityMethod = v.InferOutput<typeof probabilityOption.schema>;

export interface LikelihoodFit {
  likelihood: Likelihood;
}

/** Fewer patients than this say next to nothing about a group's spread. */
export const leastGroup = 5;

/**
 * Fits the likelihood ratio to the scores, on any scale, of patients whom the weights have not seen. `names` are for
 * the reasons. Only the `auto` curve can take several scores for each patient.
 */
export function fitLikelihood(
  scores: Scores,
  names: { target: string; contrast: string },
  method: ProbabilityMethod,
  origin: Origin = {},
): LikelihoodFit {
  const none = (reason: string): LikelihoodFit => ({ likelihood: { kind: 'none', reason } });
  for (const [name, values] of [
    [names.target, scores.positives],
    [names.contrast, scores.negatives],
  ] as const) {
    const patients = Math.floor(values.length / (origin.repeats ?? 1));
    if (patients < leastGroup)
      return none(`only ${patients} of the held-out patients have ${name}, and ${leastGroup} are needed`);
    if (method === 'gaussian' && !varies(values))
      return none(`all held-out patients with ${name} have the same score, so their spread is unknown`);
  }
  if (method === 'auto') return { likelihood: fitSmoothedCurve(scores, origin) };
  if (mean(scores.positives) <= mean(scores.negatives))
    return none(`the held-out patients with ${names.target} did not score above those with ${names.contrast}`);
  const likelihood = method === 'gaussian' ? fitGaussians(scores) : fitLogisticCurve(scores);
  return likelihood ? { likelihood } : none('the logistic curve does not rise with the score');
}

function varies(values: Float64Array): boolean {
  const [least, greatest] = extent(values);
  return greatest - least > 1e-9;
}
