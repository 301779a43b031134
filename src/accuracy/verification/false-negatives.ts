import { sum } from '../../numeric/summary.js';
import type { NamedCut } from './accuracy.js';
import { changed, peopleOf, verifiedOf } from './cohort.js';
import type { Correction, Range } from './figures.js';
import type { FalseNegatives, Outcome } from './result.js';
import type { Statistic } from './statistics.js';

/** The paper's Table 1: what one verified test-negative's diagnosis does to the corrected figures. */
export function falseNegativesAt(correction: Correction, { rank: cut, ...name }: NamedCut): FalseNegatives {
  const { cohort } = correction;
  const end = cohort.rank.findIndex((rank) => rank >= cut);
  const below = (counts: Float64Array): number => sum(counts.subarray(0, end < 0 ? undefined : end));
  const count = below(cohort.diseased);
  const outcomeOf = (one: Correction, falseNegatives: number): Outcome | null => {
    const statistics: Statistic[] = [{ name: 'sensitivity', cut }, { name: 'npv', cut }, { name: 'auc' }];
    const [sensitivity, npv, auc] = statistics.map((statistic) => one.range(statistic)) as [Range, Range, Range];
    // The change may have taken the study's only case, or its only healthy patient.
    return [sensitivity, auc].some(({ from, to }) => Number.isNaN(from + to))
      ? null
      : { falseNegatives, sensitivity, npv, auc };
  };
  const { influence } = correction.measure(correction.readings({ name: 'npv', cut })[0]!);
  const withChange = (cases: 1 | -1): Outcome | null => {
    const changeable = cases > 0 ? cohort.healthy : cohort.diseased;
    let [pattern, furthest] = [-1, -Infinity];
    for (let at = 0; cohort.rank[at]! < cut; at++) {
      const reach = influence.healthy[at]! - influence.diseased[at]!;
      if (changeable[at]! > 0 && reach > furthest + 1e-12) [pattern, furthest] = [at, reach];
    }
    if (pattern < 0) return null;
    const other = changed(cohort, [
      { pattern, outcome: 'diseased', count: cases },
      { pattern, outcome: 'healthy', count: -cases },
    ]);
    const refitted = correction.on(other);
    return refitted && outcomeOf(refitted, count + cases);
  };
  return {
    ...name,
    negatives: below(peopleOf(cohort)),
    verified: below(verifiedOf(cohort)),
    count,
    oneFewer: withChange(-1),
    observed: outcomeOf(correction, count)!,
    oneMore: withChange(1),
  };
}
