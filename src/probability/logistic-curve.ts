import type { Likelihood } from '../model/schema.js';
import { fitLogistic } from '../numeric/logistic.js';
import type { Scores } from '../roc/auc.js';

/**
 * A straight line for the log likelihood ratio, or null where it would not rise. It is Firth's (1993) estimate, which
 * is less biased than maximum likelihood in a small sample, and finite where the groups do not overlap.
 */
export function fitLogisticCurve({ positives, negatives }: Scores): Extract<Likelihood, { kind: 'logistic' }> | null {
  const scores = Float64Array.from([...positives, ...negatives]);
  const outcome = new Float64Array(scores.length).fill(1, 0, positives.length);
  const priorLogOdds = Math.log(positives.length / negatives.length);
  const fit = fitLogistic({ columns: [scores], outcome, firth: true, start: priorLogOdds });
  if (!fit || !(fit.coefficients[1]! > 0)) return null;
  const { coefficients, covariance } = fit;
  return {
    kind: 'logistic',
    // The sample's own odds come out, so that any base rate can go in.
    constant: coefficients[0]! - priorLogOdds,
    linear: coefficients[1]!,
    covariance: { constant: covariance[0]!, linear: covariance[3]!, between: covariance[1]! },
  };
}
