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

/** A sample's values by group, without the missing ones. */
export function scoresOf({ rows, outcome }: Sample, valueAt: (row: number, at: number) => number): Scores {
  const groups: [number[], number[]] = [[], []];
  for (let at = 0; at < rows.length; at++) {
    const value = valueAt(rows[at]!, at);
    if (!Number.isNaN(value)) groups[outcome[at]!]!.push(value);
  }
  return { positives: Float64Array.from(groups[1]), negatives: Float64Array.from(groups[0]) };
}
