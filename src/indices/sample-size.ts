import { inverseLogit, logit, softplus } from '../numeric/logit.js';
import { normalQuantile } from '../numeric/normal.js';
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
  const share = target / (target + contrast);
  const greatest = 1 - Math.exp(-2 * entropy(logit(share)));
  const rSquared = Math.max(0.15 * greatest, coxSnell(auc, share));
  const rowsFor = (shrinkage: number): number =>
    Math.ceil(parameters / ((shrinkage - 1) * Math.log(1 - rSquared / shrinkage)));
  const criteria = {
    shrinkage: rowsFor(0.9),
    optimism: rowsFor(rSquared / (rSquared + 0.05 * greatest)),
    overallRisk: Math.ceil((1.96 / 0.05) ** 2 * share * (1 - share)),
  };
  return { rows: target + contrast, needed: Math.max(...Object.values(criteria)), criteria, rSquared };
}

function entropy(logOdds: number): number {
  return softplus(logOdds) - inverseLogit(logOdds) * logOdds;
}

/** The R² that an AUC implies if scores are normal with equal SDs (Riley et al. 2021), by quadrature. */
function coxSnell(auc: number, share: number): number {
  const distance = Math.SQRT2 * normalQuantile(Math.min(0.9999, Math.max(0.5, auc)));
  const step = 0.02;
  let remaining = 0;
  for (let score = -8; score < distance + 8; score += step) {
    const density =
      (share * Math.exp(-((score - distance) ** 2) / 2) + (1 - share) * Math.exp(-(score ** 2) / 2)) /
      Math.sqrt(2 * Math.PI);
    remaining += step * density * entropy(logit(share) + distance * (score - distance / 2));
  }
  return 1 - Math.exp(-2 * (entropy(logit(share)) - remaining));
}
