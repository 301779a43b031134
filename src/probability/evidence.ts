import type { Likelihood } from '../model/schema.js';
import { logRatioLimits } from './interval.js';
import { curveOf, logLikelihoodRatio, posteriorProbability } from './likelihood-ratio.js';

/** What a score says about the target group. */
export interface Evidence {
  likelihoodRatio: number | null;
  /** Of the target, at the relative base rate. */
  probability: number | null;
  /** 95% limits, from the uncertainty of the fitted curve; the base rate is taken as known. */
  probabilityLower: number | null;
  probabilityUpper: number | null;
}

export const noEvidence: Evidence = {
  likelihoodRatio: null,
  probability: null,
  probabilityLower: null,
  probabilityUpper: null,
};

export function evidenceAt(likelihood: Likelihood, crss: number, relativeBaseRate: number | null): Evidence {
  if (likelihood.kind === 'none') return noEvidence;
  const logRatio = logLikelihoodRatio(curveOf(likelihood), crss);
  if (relativeBaseRate === null) return { ...noEvidence, likelihoodRatio: Math.exp(logRatio) };
  const limits = logRatioLimits(likelihood, crss);
  return {
    likelihoodRatio: Math.exp(logRatio),
    probability: posteriorProbability(logRatio, relativeBaseRate),
    probabilityLower: limits && posteriorProbability(limits[0], relativeBaseRate),
    probabilityUpper: limits && posteriorProbability(limits[1], relativeBaseRate),
  };
}
