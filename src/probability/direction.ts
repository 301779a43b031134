import type { Likelihood } from '../model/schema.js';
import { curveOf, logLikelihoodRatio } from './likelihood-ratio.js';

/** Whether every score gives the same likelihood ratio. */
export function isFlat(likelihood: Likelihood): boolean {
  return likelihood.kind === 'smoothed' && likelihood.knots[0]!.logRatio === likelihood.knots.at(-1)!.logRatio;
}

/** The group that the curve still favours at a CRSS of 5 towards the other, where a score reads as more like that other. */
export function favouredAgainstCrss(likelihood: Likelihood): 'target' | 'contrast' | null {
  if (likelihood.kind === 'none') return null;
  const curve = curveOf(likelihood);
  if (logLikelihoodRatio(curve, -5) > 0) return 'target';
  return logLikelihoodRatio(curve, 5) < 0 ? 'contrast' : null;
}
