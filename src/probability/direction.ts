import type { Likelihood } from '../model/schema.js';

/** Whether every score gives the same likelihood ratio. */
export function isFlat(likelihood: Likelihood): boolean {
  return likelihood.kind === 'smoothed' && likelihood.knots[0]!.logRatio === likelihood.knots.at(-1)!.logRatio;
}

/**
 * Whether a score reads as more like one group, being printed as 5 or more towards it, while its likelihood ratio
 * clearly favours the other. That happens where one group's scores are far more spread out.
 */
export function opposesCrss(crss: number, likelihoodRatio: number): boolean {
  return Math.abs(crss) >= 4.5 && Math.sign(crss) * Math.log(likelihoodRatio) < -0.05;
}
