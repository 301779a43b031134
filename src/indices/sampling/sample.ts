import { stratifiedFolds } from '../../numeric/folds.js';
import type { Random } from '../../numeric/random.js';
import { clamp } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';

/** Some rows of the file, each with one of two diagnoses: outcome 1 is the target. */
export interface Sample {
  rows: Int32Array;
  outcome: Uint8Array;
}

export interface GroupSizes {
  target: number;
  contrast: number;
}

export function subsample({ rows, outcome }: Sample, keeps: (row: number, at: number) => boolean | undefined): Sample {
  const kept = Array.from(rows, keeps);
  return { rows: rows.filter((_, at) => kept[at]), outcome: outcome.filter((_, at) => kept[at]) };
}

export function sizesOf({ outcome }: Sample): GroupSizes {
  const target = outcome.reduce((count, isTarget) => count + isTarget, 0);
  return { target, contrast: outcome.length - target };
}

/** The number of different patients in the smaller group. */
export function patientsInSmallerGroup({ rows, outcome }: Sample, patients: Int32Array): number {
  const groups = [new Set<number>(), new Set<number>()];
  rows.forEach((row, at) => {
    groups[outcome[at]!]!.add(patients[row]!);
  });
  return Math.min(groups[0]!.size, groups[1]!.size);
}

/** The fold of each of a sample's rows. The strata are numbered from the first row's, so swapping the groups changes none. */
export function foldsOf({ rows, outcome }: Sample, patients: Int32Array, count: number, random: Random): Int32Array {
  return stratifiedFolds(
    outcome.map((own) => own ^ outcome[0]!),
    count,
    random,
    rows.map((row) => patients[row]!),
  );
}

/** How often to repeat a cross-validation. In a large sample one repeat differs little from the next. */
export function repeatsFor({ rows }: Sample, stated: number | undefined): number {
  return stated ?? clamp(Math.floor(20_000 / rows.length), 2, 10);
}

/** A sample's values by group, without the missing ones. */
export function scoresOf({ rows, outcome }: Sample, valueAt: (row: number, at: number) => number): Scores {
  const groups: [number[], number[]] = [[], []];
  for (let at = 0; at < rows.length; at++) {
    const value = valueAt(rows[at]!, at);
    if (!Number.isNaN(value)) groups[outcome[at]!]!.push(value);
  }
  return { positives: Float64Array.from(groups[1]), negatives: Float64Array.from(groups[0]) };
}
