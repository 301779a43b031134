// Alonzo and Pepe (2005). Each estimator counts a patient as so much of a case and so much of a healthy person.
import { curveModel, stratumModel } from './chance-models.js';
import { byOutcome, type Cohort, outcomes, peopleOf, sumByRank, verifiedOf } from './cohort.js';
import type { Fit } from './statistics.js';

/**
 * All four count a patient as `trust * D + (1 - trust) * risk` of a case, and differ in the trust put in a verified
 * diagnosis D. `imputes` is false where the second term is dropped.
 */
interface Recipe {
  trust: 'none' | 'full' | 'inverse chance of verification';
  imputes: boolean;
}

export const inverseWeighting = estimator({ trust: 'inverse chance of verification', imputes: false });
export const fullImputation = estimator({ trust: 'none', imputes: true });
export const meanScoreImputation = estimator({ trust: 'full', imputes: true });
export const semiparametricEfficient = estimator({ trust: 'inverse chance of verification', imputes: true });

function estimator(recipe: Recipe): (cohort: Cohort) => Fit | null {
  return (cohort) => fitWith(recipe, cohort);
}

function fitWith(recipe: Recipe, cohort: Cohort): Fit | null {
  const { rank } = cohort;
  const [verified, people] = [verifiedOf(cohort), peopleOf(cohort)];
  const disease = recipe.imputes ? curveModel(cohort, cohort.diseased, verified) : undefined;
  const referral =
    recipe.trust === 'inverse chance of verification' ? stratumModel(cohort, verified, people) : undefined;
  if (disease === null || referral === null) return null;
  const trust = referral?.chance.map((chance) => 1 / chance) ?? people.map(() => Number(recipe.trust === 'full'));
  const none = new Float64Array(rank.length);
  const [risk, safety] = disease ? [disease.chance, disease.chance.map((chance) => 1 - chance)] : [none, none];
  const totalOf = (counts: Float64Array, imputed: Float64Array): Float64Array =>
    sumByRank(
      cohort,
      counts.map((count, at) => trust[at]! * count + (people[at]! - trust[at]! * verified[at]!) * imputed[at]!),
    );
  return {
    totals: { positives: totalOf(cohort.diseased, risk), negatives: totalOf(cohort.healthy, safety) },
    weighted: referral !== undefined,
    influence({ positives, negatives }) {
      const influence = byOutcome(rank.length);
      const [byRisk, byChance] = [none.slice(), none.slice()];
      for (let at = 0; at < rank.length; at++) {
        const [ofCase, ofOther] = [positives[rank[at]!]!, negatives[rank[at]!]!];
        const imputed = risk[at]! * ofCase + safety[at]! * ofOther;
        influence.unverified[at] = imputed;
        influence.diseased[at] = imputed + trust[at]! * (ofCase - imputed);
        influence.healthy[at] = imputed + trust[at]! * (ofOther - imputed);
        byRisk[at] = (people[at]! - trust[at]! * verified[at]!) * (ofCase - ofOther);
        const surprise = cohort.diseased[at]! * (ofCase - imputed) + cohort.healthy[at]! * (ofOther - imputed);
        byChance[at] = -surprise * trust[at]! ** 2;
      }
      disease?.leverage(byRisk).forEach((leverage, at) => {
        influence.diseased[at]! += leverage * safety[at]!;
        influence.healthy[at]! -= leverage * risk[at]!;
      });
      referral?.leverage(byChance).forEach((leverage, at) => {
        for (const outcome of outcomes)
          influence[outcome][at]! += leverage * (Number(outcome !== 'unverified') - referral.chance[at]!);
      });
      return influence;
    },
  };
}
