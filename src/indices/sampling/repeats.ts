// Where one patient has several rows, they say less than as many patients would.
import { leastPatients } from '../../data/few.js';
import type { Estimate } from '../../numeric/estimate.js';
import { sum } from '../../numeric/summary.js';
import { scoreInterval } from '../../roc/score-interval.js';
import type { GroupSizes, Sample } from './sample.js';

export interface Repeats {
  /** The different patients in each group. */
  patients: GroupSizes;
  /** How many of each group's rows count as one patient. */
  rowsEach: GroupSizes;
  /** The fewest rows that are sure to hold enough patients to single nobody out. */
  discreetRows: number;
}

/** How many rows each patient has. `owners` has the patient of each row. */
function tallied(owners: Iterable<number>): number[] {
  const counts = new Map<number, number>();
  for (const patient of owners) counts.set(patient, (counts.get(patient) ?? 0) + 1);
  return [...counts.values()];
}

/** Kish's design effect, as if a patient's rows were all alike: a few patients cannot show how far they are not. */
export function rowsPerPatient(owners: Iterable<number>): number {
  const counts = tallied(owners);
  return counts.length === 0 ? 1 : sum(counts.map((count) => count ** 2)) / sum(counts);
}

/** @param patients The patient of each row of the file. */
export function repeatsIn({ rows, outcome }: Sample, patients: Int32Array): Repeats {
  const owners = rows.map((row) => patients[row]!);
  const byGroup = (measure: (own: Int32Array) => number): GroupSizes => ({
    target: measure(owners.filter((_, at) => outcome[at] === 1)),
    contrast: measure(owners.filter((_, at) => outcome[at] === 0)),
  });
  const most = tallied(owners).sort((a, b) => b - a);
  return {
    patients: byGroup((own) => new Set(own).size),
    rowsEach: byGroup(rowsPerPatient),
    discreetRows: Math.max(leastPatients, sum(most.slice(0, leastPatients - 1)) + 1),
  };
}

/** An AUC of rows, with an interval no narrower than their patients allow. */
export function aucOfPatients(auc: Estimate, rows: GroupSizes, { target, contrast }: GroupSizes): Estimate {
  if (target === 1 && contrast === 1) return auc;
  const [positives, negatives] = [Math.max(1, rows.target / target), Math.max(1, rows.contrast / contrast)];
  const { lower, upper } = scoreInterval(auc.estimate, positives, negatives, auc.level);
  return { ...auc, lower: Math.min(auc.lower, lower), upper: Math.max(auc.upper, upper) };
}

/** A mean over rows, with the margins of a mean over their patients. */
export function meanOfPatients(found: Estimate, rowsEach: number, least = -Infinity, most = Infinity): Estimate {
  if (rowsEach === 1) return found;
  const moved = (limit: number): number => found.estimate + Math.sqrt(rowsEach) * (limit - found.estimate);
  return { ...found, lower: Math.max(least, moved(found.lower)), upper: Math.min(most, moved(found.upper)) };
}
