// A gap is a stratum with nobody verified. The data say nothing of its risk, so each figure is only bounded.
import { sum } from '../../numeric/summary.js';
import { type Cohort, sumByRank, sumByStratum, verifiedOf } from './cohort.js';
import { type Fit, gradientOf, type Statistic, type Totals } from './statistics.js';

/** How many people of each rank are in a gap. Null where there is no gap. */
export function peopleInGaps(cohort: Cohort): Float64Array | null {
  const verified = sumByStratum(cohort, verifiedOf(cohort));
  if (!verified.includes(0)) return null;
  const people = sumByRank(
    cohort,
    cohort.unverified.map((count, at) => (verified[cohort.stratum[at]!] === 0 ? count : 0)),
  );
  return sum(people) > 0 ? people : null;
}

/** A risk for each rank, which is NaN outside the gaps. */
export type Filling = Float64Array;

/** The fit with the people in the gaps counted at the filling's risks. */
export function filled(fit: Fit, cohort: Cohort, filling: Filling | undefined): Fit {
  if (!filling) return fit;
  const [positives, negatives] = [fit.totals.positives.slice(), fit.totals.negatives.slice()];
  const eachInGap = (visit: (pattern: number, rank: number, risk: number) => void): void => {
    for (let at = 0; at < cohort.rank.length; at++) {
      const rank = cohort.rank[at]!;
      if (filling[rank]! >= 0) visit(at, rank, filling[rank]!);
    }
  };
  eachInGap((at, rank, risk) => {
    positives[rank]! += cohort.unverified[at]! * risk;
    negatives[rank]! += cohort.unverified[at]! * (1 - risk);
  });
  return {
    ...fit,
    totals: { positives, negatives },
    influence(derivatives) {
      const influence = fit.influence(derivatives);
      eachInGap((at, rank, risk) => {
        influence.unverified[at] = risk * derivatives.positives[rank]! + (1 - risk) * derivatives.negatives[rank]!;
      });
      return influence;
    },
  };
}

/** The risks, from 0 to `most`, that make a statistic least (`direction` -1) or greatest (1). */
export function extremeFilling(
  known: Totals,
  gaps: Float64Array,
  statistic: Statistic,
  direction: number,
  most: number,
): Filling {
  if (statistic.name === 'auc') return extremeForAuc(known, gaps, direction, most);
  // A proportion is monotone in each risk, so the sign of its derivative at any interior point picks the extreme.
  const inside = (totals: Float64Array): Float64Array => totals.map((total) => total + 1);
  const { positives, negatives } = gradientOf(
    { positives: inside(known.positives), negatives: inside(known.negatives) },
    statistic,
  );
  return gaps.map((people, rank) => {
    if (people === 0) return Number.NaN;
    return direction * (positives[rank]! - negatives[rank]!) > 0 ? most : 0;
  });
}

/**
 * With D cases among N people, the AUC is 1/2 + S / (D (N - D)), where S is the sum of the cases' centred midranks.
 * For a given D it is least when the gaps' cases have the lowest scores, so one pass over the ranks finds the bound.
 */
function extremeForAuc({ positives, negatives }: Totals, gaps: Float64Array, direction: number, most: number): Filling {
  const total = sum(positives) + sum(negatives) + sum(gaps);
  const midranks = new Float64Array(gaps.length);
  const inGaps: number[] = [];
  let [below, cases, rankSum] = [0, sum(positives), 0];
  for (let rank = 0; rank < gaps.length; rank++) {
    const people = positives[rank]! + negatives[rank]! + gaps[rank]!;
    midranks[rank] = below + people / 2 - total / 2;
    below += people;
    rankSum += positives[rank]! * midranks[rank]!;
    if (gaps[rank]! > 0) inGaps.push(rank);
  }
  if (direction > 0) inGaps.reverse();
  let best = { lead: -Infinity, place: 0, added: 0 };
  inGaps.forEach((rank, place) => {
    const [midrank, room] = [midranks[rank]!, most * gaps[rank]!];
    // Among tied scores the extreme may lie part of the way: where the derivative by D is zero.
    const offset = rankSum - midrank * cases;
    const root = Math.sqrt(offset * (offset + midrank * total));
    const turns = [root, -root].map((signed) => (offset * total) / (offset + signed) - cases);
    for (const added of [0, room, ...turns.filter((turn) => turn > 0 && turn < room)]) {
      const lead = (direction * (rankSum + midrank * added)) / ((cases + added) * (total - cases - added));
      if (lead > best.lead) best = { lead, place, added };
    }
    cases += room;
    rankSum += midrank * room;
  });
  const filling = new Float64Array(gaps.length).fill(Number.NaN);
  inGaps.forEach((rank, place) => {
    filling[rank] = place === best.place ? best.added / gaps[rank]! : place < best.place ? most : 0;
  });
  return filling;
}
