// Alonzo and Pepe (2005). Each estimator gives a patient one weight as a case and another as a healthy person.

import { byOutcome, type Cohort, outcomes, peopleOf, sumByRank, verifiedOf } from './cohort.js';
import { curveModel, stratumModel } from './probability-models.js';
import type { Fit } from './statistics.js';

/**
 * All four count a patient as `weight * D + (1 - weight) * risk` of a case, and differ in the weight given to a
 * verified diagnosis D. `imputes` is false where the second term is dropped.
 */
interface Weighting {
  weight: 'none' | 'full' | 'inverse probability';
  imputes: boolean;
}

export const inverseWeighting = estimator({ weight: 'inverse probability', imputes: false });
export const fullImputation = estimator({ weight: 'none', imputes: true });
export const meanScoreImputation = estimator({ weight: 'full', imputes: true });
export const semiparametricEfficient = estimator({ weight: 'inverse probability', imputes: true });

function estimator(weighting: Weighting): (cohort: Cohort) => Fit | null {
  return (cohort) => fitWith(weighting, cohort);
}

function fitWith(weighting: Weighting, cohort: Cohort): Fit | null {
  const { rank } = cohort;
  const [verified, people] = [verifiedOf(cohort), peopleOf(cohort)];
  const disease = weighting.imputes ? curveModel(cohort, cohort.diseased, verified) : undefined;
  const propensity = weighting.weight === 'inverse probability' ? stratumModel(cohort, verified, people) : undefined;
  if (disease === null || propensity === null) return null;
  const weight =
    propensity?.probability.map((probability) => 1 / probability) ??
    people.map(() => Number(weighting.weight === 'full'));
  const none = new Float64Array(rank.length);
  const [risk, oneMinusRisk] = disease
    ? [disease.probability, disease.probability.map((probability) => 1 - probability)]
    : [none, none];
  const totalOf = (counts: Float64Array, imputed: Float64Array): Float64Array =>
    sumByRank(
      cohort,
      counts.map((count, at) => weight[at]! * count + (people[at]! - weight[at]! * verified[at]!) * imputed[at]!),
    );
  return {
    totals: { positives: totalOf(cohort.diseased, risk), negatives: totalOf(cohort.healthy, oneMinusRisk) },
    weighted: propensity !== undefined,
    influence({ positives, negatives }) {
      const influence = byOutcome(rank.length);
      const [byRisk, byPropensity] = [none.slice(), none.slice()];
      for (let at = 0; at < rank.length; at++) {
        const [ofCase, ofOther] = [positives[rank[at]!]!, negatives[rank[at]!]!];
        const imputed = risk[at]! * ofCase + oneMinusRisk[at]! * ofOther;
        influence.unverified[at] = imputed;
        influence.diseased[at] = imputed + weight[at]! * (ofCase - imputed);
        influence.healthy[at] = imputed + weight[at]! * (ofOther - imputed);
        byRisk[at] = (people[at]! - weight[at]! * verified[at]!) * (ofCase - ofOther);
        const residual = cohort.diseased[at]! * (ofCase - imputed) + cohort.healthy[at]! * (ofOther - imputed);
        byPropensity[at] = -residual * weight[at]! ** 2;
      }
      disease?.leverage(byRisk).forEach((leverage, at) => {
        influence.diseased[at]! += leverage * oneMinusRisk[at]!;
        influence.healthy[at]! -= leverage * risk[at]!;
      });
      propensity?.leverage(byPropensity).forEach((leverage, at) => {
        for (const outcome of outcomes)
          influence[outcome][at]! += leverage * (Number(outcome !== 'unverified') - propensity.probability[at]!);
      });
      return influence;
    },
  };
}
