// Models of a patient's chance of disease, or of being verified.

import { fitLogistic } from '../../numeric/logistic.js';
import { inverseLogit } from '../../numeric/logit.js';
import { normalQuantile } from '../../numeric/normal.js';
import { dot, sum } from '../../numeric/summary.js';
import { type Cohort, peopleOf, sumByRank, sumByStratum } from './cohort.js';

export interface ChanceModel {
  /** Each pattern's fitted chance. */
  chance: Float64Array;
  /**
   * Takes how much a figure moves with each pattern's chance. Gives, for each pattern, how much the figure moves
   * through this model with one more trial there, for each unit of that trial's residual.
   */
  leverage(slopes: Float64Array): Float64Array;
}

/** Too faint to show in a figure. It gives a group with no cases a fit, with a chance of nearly 0. */
const faintRidge = 1e-9;

/** A chance for each stratum, shifted by the covariates on the logit scale. A stratum with no trials has no say. */
export function stratumModel(cohort: Cohort, events: Float64Array, trials: Float64Array): ChanceModel | null {
  const { stratum, covariates } = cohort;
  const [hits, tries] = [sumByStratum(cohort, events), sumByStratum(cohort, trials)];
  const perTrial = (sums: Float64Array): Float64Array => {
    const shares = sums.map((total, at) => (tries[at]! > 0 ? total / tries[at]! : 0));
    const spread = new Float64Array(stratum.length);
    for (let at = 0; at < spread.length; at++) spread[at] = shares[stratum[at]!]!;
    return spread;
  };
  if (covariates.length === 0)
    return { chance: perTrial(hits), leverage: (slopes) => perTrial(sumByStratum(cohort, slopes)) };
  // The best-informed stratum takes the intercept, which keeps the fit well conditioned.
  const information = (at: number): number => (hits[at]! * (tries[at]! - hits[at]!)) / tries[at]!;
  const tried = [...tries.keys()].filter((at) => tries[at]! > 0).sort((a, b) => information(b) - information(a));
  const indicators = tried.slice(1).map((own) => trials.map((_, at) => Number(stratum[at] === own)));
  return logisticModel([...indicators, ...covariates], events, trials);
}

/** A smooth curve: quadratic in the normal score of the test's rank, so that the test's units and skew do not count. */
export function curveModel(cohort: Cohort, events: Float64Array, trials: Float64Array): ChanceModel | null {
  const people = sumByRank(cohort, peopleOf(cohort));
  const total = sum(people);
  let below = 0;
  const normalScores = people.map((count) => {
    below += count;
    return count > 0 ? normalQuantile((below - count / 2) / total) : 0;
  });
  const linear = trials.map((_, at) => normalScores[cohort.rank[at]!]!);
  const bends = sumByRank(cohort, trials).filter((count) => count > 0).length > 2;
  return logisticModel([linear, ...(bends ? [linear.map((z) => z * z)] : []), ...cohort.covariates], events, trials);
}

/** Null where the columns depend on each other among the trials. */
function logisticModel(
  columns: readonly Float64Array[],
  events: Float64Array,
  trials: Float64Array,
): ChanceModel | null {
  const rows: number[] = [];
  for (let at = 0; at < trials.length; at++) if (trials[at]! > 0) rows.push(at);
  const tried = (values: Float64Array): Float64Array => {
    const picked = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]!]!;
    return picked;
  };
  const weights = tried(trials);
  const problem = { columns: columns.map(tried), weights };
  // The ridge would hide dependent columns. Even outcomes fit in one step, unless there are any.
  if (!fitLogistic({ ...problem, outcome: weights.map(() => 0.5) })) return null;
  const outcome = tried(events).map((count, at) => count / weights[at]!);
  const fit = fitLogistic({ ...problem, outcome, ridge: faintRidge * sum(weights) });
  if (!fit) return null;
  const terms = [new Float64Array(trials.length).fill(1), ...columns];
  const combined = (coefficients: ArrayLike<number>): Float64Array => {
    const total = new Float64Array(trials.length);
    terms.forEach((term, j) => {
      for (let at = 0; at < total.length; at++) total[at]! += coefficients[j]! * term[at]!;
    });
    return total;
  };
  const chance = combined(fit.coefficients).map(inverseLogit);
  return {
    chance,
    leverage(slopes) {
      const onLogit = slopes.map((slope, at) => slope * chance[at]! * (1 - chance[at]!));
      const gradient = terms.map((term) => dot(term, onLogit));
      return combined(terms.map((_, j) => dot(gradient, fit.covariance, j * terms.length)));
    },
  };
}
