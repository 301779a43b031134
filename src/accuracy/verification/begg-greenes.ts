import {
  type ByOutcome,
  byOutcome,
  type Cohort,
  peopleOf,
  product,
  sumByRank,
  sumByStratum,
  verifiedOf,
} from './cohort.js';
import { stratumModel } from './probability-models.js';
import type { Fit, Totals } from './statistics.js';

/**
 * Begg and Greenes' correction, and with covariates Hunink's: the risk among a stratum's verified patients gives its
 * number of cases. Those take the scores of its verified cases, and the rest those of its verified healthy patients,
 * so with everyone verified this is the ordinary ROC curve. A stratum with nobody verified counts for nothing.
 */
export function beggGreenes(cohort: Cohort): Fit | null {
  const { rank, stratum, inPair } = cohort;
  const [verified, people] = [verifiedOf(cohort), peopleOf(cohort)];
  const model = stratumModel(cohort, cohort.diseased, verified);
  if (!model) return null;
  const risk = model.probability;
  const [verifiedCounts, sizes] = [sumByStratum(cohort, verified), sumByStratum(cohort, people)];
  const cases = sumByStratum(cohort, product(people, risk));
  const others = sizes.map((size, at) => size - cases[at]!);
  const [ofDiseased, ofHealthy] = [
    allocate(cohort, cohort.diseased, cases),
    allocate(cohort, cohort.healthy, others, inPair),
  ];

  function influence(derivatives: Totals): ByOutcome {
    const [ofCase, ofOther] = [
      ofDiseased.meanDerivatives(derivatives.positives),
      ofHealthy.meanDerivatives(derivatives.negatives),
    ];
    const byRisk = new Float64Array(rank.length);
    for (let at = 0; at < rank.length; at++) {
      const own = stratum[at]!;
      if (verifiedCounts[own]! > 0) byRisk[at] = people[at]! * (ofCase[own]! - ofOther[own]!);
    }
    const leverage = model!.leverage(byRisk);
    const { diseased, healthy, unverified } = byOutcome(rank.length);
    for (let at = 0; at < rank.length; at++) {
      const own = stratum[at]!;
      // In a stratum with no people at all, a patient would stand for nobody else.
      if (sizes[own] === 0)
        [diseased[at], healthy[at]] = [derivatives.positives[rank[at]!]!, derivatives.negatives[rank[at]!]!];
      if (verifiedCounts[own] === 0) continue;
      // A patient counts in the stratum's size; a verified one also in its risk, and in its spread of scores.
      const counted = risk[at]! * ofCase[own]! + (1 - risk[at]!) * ofOther[own]!;
      const usual = sizes[own]! / verifiedCounts[own]!;
      const asCase = (ofDiseased.weights[own] || usual) * (derivatives.positives[rank[at]!]! - ofCase[own]!);
      const asOther =
        (ofHealthy.weights[own] || usual) * (derivatives.negatives[rank[at]!]! * (inPair?.[at] ?? 1) - ofOther[own]!);
      unverified[at] = counted;
      diseased[at] = counted + leverage[at]! * (1 - risk[at]!) + asCase;
      healthy[at] = counted - leverage[at]! * risk[at]! + asOther;
    }
    return { diseased, healthy, unverified };
  }
  return { totals: { positives: ofDiseased.totals, negatives: ofHealthy.totals }, weighted: true, influence };
}

interface Allocation {
  /** How many people a verified patient of each stratum stands for; 0 where there is none. */
  weights: Float64Array;
  totals: Float64Array;
  /** Each stratum's mean slope over these patients or, where it has none, its slope at its lowest score. */
  meanDerivatives(derivatives: Float64Array): Float64Array;
}

/** Shares each stratum's expected number of people with one outcome among those who were verified to have it. */
function allocate(cohort: Cohort, counts: Float64Array, expected: Float64Array, inPair?: Float64Array): Allocation {
  const counted = inPair ? product(counts, inPair) : counts;
  const seen = sumByStratum(cohort, counts);
  const weights = seen.map((count, at) => (count > 0 ? expected[at]! / count : 0));
  return {
    weights,
    totals: sumByRank(cohort, product(counted, weights, cohort.stratum)),
    meanDerivatives: (derivatives) =>
      sumByStratum(cohort, product(counted, derivatives, cohort.rank)).map((total, at) =>
        seen[at]! > 0 ? total / seen[at]! : derivatives[cohort.starts[at]!]!,
      ),
  };
}
