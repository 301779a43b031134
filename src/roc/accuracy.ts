import type { Estimate } from '../numeric/estimate.js';
import { inverseLogit, logit } from '../numeric/logit.js';
import { criticalZ } from '../numeric/normal.js';
import { wilsonInterval } from '../numeric/wilson.js';

/** The two-by-two table of a cut. */
export interface Calls {
  truePositives: number;
  falseNegatives: number;
  falsePositives: number;
  trueNegatives: number;
}

export interface Accuracy {
  sensitivity: Estimate;
  specificity: Estimate;
  /** Sensitivity + specificity - 1. */
  youden: number;
  /** Null with no false positives. */
  positiveLikelihoodRatio: Estimate | null;
  /** Null with no true negatives. */
  negativeLikelihoodRatio: Estimate | null;
  /** Null where nobody is called positive. */
  ppv: Estimate | null;
  /** Null where nobody is called negative. */
  npv: Estimate | null;
}

export interface AccuracySettings {
  level: number;
  /** For the predictive values. Without it, the table's own. */
  prevalence?: number;
}

export function accuracyOf(calls: Calls, { level, prevalence }: AccuracySettings): Accuracy {
  const { truePositives, falseNegatives, falsePositives, trueNegatives } = calls;
  const [positives, negatives] = [truePositives + falseNegatives, falsePositives + trueNegatives];
  const ifPositive = rateRatio([truePositives, positives], [falsePositives, negatives], level);
  const ifNegative = rateRatio([falseNegatives, positives], [trueNegatives, negatives], level);
  const predictive = (right: number, wrong: number, ratio: Estimate, sign: 1 | -1): Estimate | null => {
    if (right + wrong === 0) return null;
    return prevalence === undefined
      ? wilsonInterval(right, right + wrong, level)
      : atPrevalence(ratio, prevalence, sign);
  };
  return {
    sensitivity: wilsonInterval(truePositives, positives, level),
    specificity: wilsonInterval(trueNegatives, negatives, level),
    youden: truePositives / positives - falsePositives / negatives,
    positiveLikelihoodRatio: falsePositives > 0 ? ifPositive : null,
    negativeLikelihoodRatio: trueNegatives > 0 ? ifNegative : null,
    ppv: predictive(truePositives, falsePositives, ifPositive, 1),
    npv: predictive(trueNegatives, falseNegatives, ifNegative, -1),
  };
}

type Rate = [count: number, total: number];

/** The log method (Simel, Samsa and Matchar 1991). Where a cell is empty, the limits add a half to every cell. */
function rateRatio([a, m]: Rate, [b, n]: Rate, level: number): Estimate {
  const half = a * b * (m - a) * (n - b) === 0 ? 0.5 : 0;
  const [top, bottom] = [(a + half) / (m + 2 * half), (b + half) / (n + 2 * half)];
  const factor = Math.exp(criticalZ(level) * Math.sqrt((1 - top) / (a + half) + (1 - bottom) / (b + half)));
  const estimate = a / m / (b / n);
  const [lower, upper] = [Math.min(estimate, top / bottom / factor), Math.max(estimate, (top / bottom) * factor)];
  return { estimate, lower, upper, level, method: 'log' };
}

/** Bayes' rule on a likelihood ratio and its limits: the probability of the condition, or with `sign` -1 of its absence. */
function atPrevalence(ratio: Estimate, prevalence: number, sign: 1 | -1): Estimate {
  const posterior = (value: number): number => inverseLogit(sign * (logit(prevalence) + Math.log(value)));
  const ends = [posterior(ratio.lower), posterior(ratio.upper)];
  const [lower, upper] = [Math.min(...ends), Math.max(...ends)];
  return { estimate: posterior(ratio.estimate), lower, upper, level: ratio.level, method: 'logit' };
}
