// Models of a patient's probability of disease, or of being verified.

import { fitLogistic } from '../../numeric/logistic.js';
import { inverseLogit } from '../../numeric/logit.js';
import { normalQuantile } from '../../numeric/normal.js';
import { dot, sum } from '../../numeric/summary.js';
import { type Cohort, peopleOf, sumByRank, sumByStratum } from './cohort.js';

export interface ProbabilityModel {
  /** Each pattern's fitted probability. */
  probability: Float64Array;
  /**
   * Takes how much a figure moves with each pattern's probability. Gives, for each pattern, how much the figure moves
   * through this model with one more trial there, for each unit of that trial's residual.
   */
  leverage(derivatives: Float64Array): Float64Array;
}

/** Too small to change a reported figure. It gives a group with no cases a fit, with a probability of nearly 0. */
const tinyRidge = 1e-9;

/** A probability for each stratum, shifted by the covariates on the logit scale. A stratum with no trials does not enter the fit. */
export function stratumModel(cohort: Cohort, events: Float64Array, trials: Float64Array): ProbabilityModel | null {
  const { stratum, covariates } = cohort;
  const [eventCounts, trialCounts] = [sumByStratum(cohort, events), sumByStratum(cohort, trials)];
  const perTrial = (sums: Float64Array): Float64Array => {
    const shares = sums.map((total, at) => (trialCounts[at]! > 0 ? total / trialCounts[at]! : 0));
    const spread = new Float64Array(stratum.length);
    for (let at = 0; at < spread.length; at++) spread[at] = shares[stratum[at]!]!;
    return spread;
  };
  if (covariates.length === 0)
    return {
      probability: perTrial(eventCounts),
      leverage: (derivatives) => perTrial(sumByStratum(cohort, derivatives)),
    };
  // The best-informed stratum takes the intercept, which keeps the fit well conditioned.
  const information = (at: number): number =>
    (eventCounts[at]! * (trialCounts[at]! - eventCounts[at]!)) / trialCounts[at]!;
  const tried = [...trialCounts.keys()]
    .filter((at) => trialCounts[at]! > 0)
    .sort((a, b) => information(b) - information(a));
  const indicators = tried.slice(1).map((own) => trials.map((_, at) => Number(stratum[at] === own)));
  return logisticModel([...indicators, ...covariates], events, trials);
}

/** A smooth curve: quadratic in the normal score of the test's rank, so that the test's units and skew do not count. */
export function curveModel(cohort: Cohort, events: Float64Array, trials: Float64Array): ProbabilityModel | null {
  const people = sumByRank(cohort, peopleOf(cohort));
  const total = sum(people);
  let below = 0;
  const normalScores = people.map((count) => {
    below += count;
    return count > 0 ? normalQuantile((below - count / 2) / total) : 0;
  });
  const linear = trials.map((_, at) => normalScores[cohort.rank[at]!]!);
  const quadratic = sumByRank(cohort, trials).filter((count) => count > 0).length > 2;
  return logisticModel(
    [linear, ...(quadratic ? [linear.map((z) => z * z)] : []), ...cohort.covariates],
    events,
    trials,
  );
}

/** Null where the columns depend on each other among the trials. */
function logisticModel(
  columns: readonly Float64Array[],
  events: Float64Array,
  trials: Float64Array,
): ProbabilityModel | null {
  const rows: number[] = [];
  for (let at = 0; at < trials.length; at++) if (trials[at]! > 0) rows.push(at);
  const tried = (values: Float64Array): Float64Array => {
    const picked = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]!]!;
    return picked;
  };
  const weights = tried(trials);
  const problem = { columns: columns.map(tried), weights };
  // The ridge would hide dependent columns. A fit to outcomes of 0.5 takes one step, and fails only if there are any.
  if (!fitLogistic({ ...problem, outcome: weights.map(() => 0.5) })) return null;
  const outcome = tried(events).map((count, at) => count / weights[at]!);
  const fit = fitLogistic({ ...problem, outcome, ridge: tinyRidge * sum(weights) });
  if (!fit) return null;
  const terms = [new Float64Array(trials.length).fill(1), ...columns];
  const combined = (coefficients: ArrayLike<number>): Float64Array => {
    const total = new Float64Array(trials.length);
    terms.forEach((term, j) => {
      for (let at = 0; at < total.length; at++) total[at]! += coefficients[j]! * term[at]!;
    });
    return total;
  };
  const probability = combined(fit.coefficients).map(inverseLogit);
  return {
    probability,
    leverage(derivatives) {
      const onLogit = derivatives.map((slope, at) => slope * probability[at]! * (1 - probability[at]!));
      const gradient = terms.map((term) => dot(term, onLogit));
      return combined(terms.map((_, j) => dot(gradient, fit.covariance, j * terms.length)));
    },
  };
}
