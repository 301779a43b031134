import { fitLogistic } from '../numeric/logistic.js';
import { inverseLogit } from '../numeric/logit.js';
import { dot, mean, standardDeviation, sum } from '../numeric/summary.js';

/**
 * Overlap weights (Li, Morgan and Zaslavsky, 2018): each patient counts by the probability, from these columns, of the
 * other diagnosis. The groups then have equal means on each column, so a card gains nothing by standing in for one.
 * The weights add up to Kish's effective sample size.
 */
export function balancingWeights(adjusters: readonly Float64Array[], outcome: Uint8Array): Float64Array | undefined {
  const columns = adjusters.flatMap((column) => {
    const [centre, sd] = [mean(column), standardDeviation(column)];
    return sd > 0 ? [column.map((value) => (value - centre) / sd)] : [];
  });
  // The slight ridge gives a fit where columns depend on each other, or a site has only one diagnosis.
  const fit = columns.length > 0 ? fitLogistic({ columns, outcome, ridge: 0.01 }) : null;
  if (!fit) return undefined;
  const [intercept, ...slopes] = fit.coefficients;
  const weights = Float64Array.from(outcome, (own, row) => {
    const logOdds = slopes.reduce((total, slope, at) => total + slope * columns[at]![row]!, intercept!);
    return inverseLogit(own ? -logOdds : logOdds);
  });
  const scale = sum(weights) / dot(weights, weights);
  // On a grid, so that sums of weights are exact in any order.
  return weights.map((weight) => Math.max(1, Math.round(weight * scale * 2 ** 16)) / 2 ** 16);
}
