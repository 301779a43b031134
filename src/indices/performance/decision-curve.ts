import { logit } from '../../numeric/logit.js';
import type { Scores } from '../../roc/auc.js';
import { firstAtOrAbove } from '../../roc/tally.js';

/** Net benefit in true positives per patient. Treating nobody as the target has a net benefit of 0. */
export interface DecisionPoint {
  /** The probability from which one would treat a patient as having the target. */
  threshold: number;
  netBenefit: number;
  treatAll: number;
}

/** Vickers and Elkin (2006), from sensitivity and specificity, so that it holds at any base rate. */
export function decisionCurve(logOdds: Scores, baseRate: number): DecisionPoint[] {
  const [positives, negatives] = [logOdds.positives.toSorted(), logOdds.negatives.toSorted()];
  return Array.from({ length: 99 }, (_, at) => {
    const threshold = (at + 1) / 100;
    const treated = (group: Float64Array): number => 1 - firstAtOrAbove(group, logit(threshold)) / group.length;
    const benefit = (hits: number, falseAlarms: number): number =>
      baseRate * hits - ((1 - baseRate) * falseAlarms * threshold) / (1 - threshold);
    return { threshold, netBenefit: benefit(treated(positives), treated(negatives)), treatAll: benefit(1, 1) };
  });
}

/** The longest run of thresholds at which the index gains one true positive per 100 patients on both blanket rules. */
export function usefulThresholds(curve: readonly DecisionPoint[]): [number, number] | null {
  let longest: [number, number] | null = null;
  let from: number | undefined;
  for (const { threshold, netBenefit, treatAll } of curve) {
    from = netBenefit - Math.max(0, treatAll) >= 0.01 ? (from ?? threshold) : undefined;
    if (from !== undefined && (!longest || threshold - from > longest[1] - longest[0])) longest = [from, threshold];
  }
  return longest;
}
