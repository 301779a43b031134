// A calibrated index whose scores are normal, with equal SDs in both groups: what an AUC implies before any data exist.
import { inverseLogit, logit, softplus } from '../numeric/logit.js';
import { normalQuantile } from '../numeric/normal.js';
import { clamp } from '../numeric/summary.js';

export interface Expected {
  auc: number;
  prevalence: number;
}

/** The mean over patients of a function of their true log odds, by quadrature. */
function meanOver({ auc, prevalence }: Expected, value: (logOdds: number) => number): number {
  const distance = Math.SQRT2 * normalQuantile(clamp(auc, 0.5, 0.9999));
  const step = 0.02;
  let total = 0;
  for (let score = -8; score < distance + 8; score += step) {
    const density =
      prevalence * Math.exp(-((score - distance) ** 2) / 2) + (1 - prevalence) * Math.exp(-(score ** 2) / 2);
    total += density * value(logit(prevalence) + distance * (score - distance / 2));
  }
  return (total * step) / Math.sqrt(2 * Math.PI);
}

function entropy(logOdds: number): number {
  return softplus(logOdds) - inverseLogit(logOdds) * logOdds;
}

/** The Cox-Snell R² (Riley, Van Calster and Collins 2021). */
export function coxSnell(expected: Expected): number {
  return 1 - Math.exp(-2 * (entropy(logit(expected.prevalence)) - meanOver(expected, entropy)));
}

/** The Cox-Snell R² of a perfect index. */
export function greatestCoxSnell(prevalence: number): number {
  return 1 - Math.exp(-2 * entropy(logit(prevalence)));
}

/** The variance of the calibration slope times the number of patients, from Fisher's information (Riley et al. 2021). */
export function unitSlopeVariance(expected: Expected): number {
  const moment = (power: number): number =>
    meanOver(expected, (logOdds) => logOdds ** power * inverseLogit(logOdds) * inverseLogit(-logOdds));
  return 1 / (moment(2) - moment(1) ** 2 / moment(0));
}
