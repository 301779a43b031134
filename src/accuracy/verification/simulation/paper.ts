// The paper's own analysis, on a study's 10 x 3 table alone, as the simulation resamples it millions of times.
import { binomialSampler } from '../../../numeric/binomial-table.js';
import { percentileInterval } from '../../../numeric/bootstrap.js';
import type { Estimate } from '../../../numeric/estimate.js';
import type { Random } from '../../../numeric/random.js';
import { sum } from '../../../numeric/summary.js';
import { tallyAuc } from '../../../roc/auc.js';
import { type Cohort, outcomes, sumByStratum } from '../cohort.js';

/**
 * The AUC over strata, with a percentile bootstrap interval. A stratum with nobody verified is dropped: the paper
 * does not say what it did. Null where no resample has both a case and a healthy patient.
 */
export function paperAuc(cohort: Cohort, resamples: number, random: Random): Estimate | null {
  const strata = cohort.starts.length;
  const cells = Float64Array.from(outcomes.flatMap((outcome) => [...sumByStratum(cohort, cohort[outcome])]));
  const totals = { positives: new Float64Array(strata), negatives: new Float64Array(strata) };
  const aucOfCells = (): number => {
    for (let at = 0; at < strata; at++) {
      const verified = cells[at]! + cells[strata + at]!;
      const weight = verified > 0 ? 1 + cells[2 * strata + at]! / verified : 0;
      totals.positives[at] = weight * cells[at]!;
      totals.negatives[at] = weight * cells[strata + at]!;
    }
    return tallyAuc(totals);
  };
  const [estimate, people] = [aucOfCells(), sum(cells)];
  // Each cell is drawn by itself. That lets the total vary, on which the AUC does not depend.
  const draws = [...cells].map((count) => binomialSampler(people, count / people));
  const values = new Float64Array(resamples)
    .map(() => {
      for (let at = 0; at < cells.length; at++) cells[at] = draws[at]!(random);
      return aucOfCells();
    })
    .filter((value) => !Number.isNaN(value));
  return values.length > 0 ? percentileInterval(estimate, values) : null;
}
