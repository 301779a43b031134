import { coxSnell, greatestCoxSnell } from '../plan/binormal.js';
import { rileyCriteria } from '../plan/riley.js';
import type { GroupSizes } from './sampling/sample.js';

/** The calibration rows that a logistic model on all candidate predictors would need (Riley et al. 2019). */
export interface SampleSize {
  rows: number;
  needed: number;
  /** The rows for shrinkage of .9 or better, for optimism in R² of at most .05, and for the overall risk within .05. */
  criteria: { shrinkage: number; optimism: number; overallRisk: number };
  /** The Cox-Snell R² that was assumed. */
  rSquared: number;
}

/** `auc` is the performance to expect. Where that is lower, R² is 15% of its maximum, Riley's figure for a weak model. */
export function rileySampleSize({ target, contrast }: GroupSizes, parameters: number, auc: number): SampleSize {
  const prevalence = target / (target + contrast);
  const rSquared = Math.max(0.15 * greatestCoxSnell(prevalence), coxSnell({ auc, prevalence }));
  const criteria = rileyCriteria({ rSquared, prevalence, parameters });
  return { rows: target + contrast, needed: Math.max(...Object.values(criteria)), criteria, rSquared };
}
