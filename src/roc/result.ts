import type { ColumnRole } from '../data/roles/role.js';
import type { Estimate } from '../numeric/estimate.js';
import type { Accuracy, Calls } from './accuracy.js';
import type { Criterion } from './best-cut.js';
import type { RocPoint } from './curve.js';
import type { PartialAuc } from './partial-auc.js';
import type { SubgroupAuc } from './subgroups.js';

/** A value at or above `cut` is called positive; at or below it, for a marker where lower means positive. */
export interface CutAccuracy extends Calls, Accuracy {
  cut: number;
}

/** Its own figures are those of this sample, which flatter a cut that was chosen on it. */
export interface BestCut extends CutAccuracy {
  /** What to expect in new patients. */
  corrected: Accuracy;
  /** The middle `level` of the cuts that the resamples chose. */
  range: [number, number];
  /** Less sensitive cuts with the same Youden index. */
  tied: number[];
}

export interface GroupSummary {
  n: number;
  mean: number;
  /** Null for one patient. */
  sd: number | null;
  /** The least value, the three quartiles and the greatest value. */
  quartiles: number[];
}

export interface MarkerResult {
  name: string;
  /** Which values point to the condition, as the user stated it. */
  direction: 'higher' | 'lower';
  /** For a yes/no test or a marker in words: the word for each value from 0, in which its cuts are given. */
  grades?: readonly string[];
  positives: GroupSummary;
  negatives: GroupSummary;
  /** Rows that have an outcome but lack this marker. */
  missing: number;
  auc: Estimate;
  delong: Estimate;
  partial: PartialAuc[];
  /** Null where no cut that meets the criterion does better than chance. */
  best: BestCut | null;
  /** At the cut that was fixed in advance, if any was. For a yes/no test, its own accuracy. */
  stated: CutAccuracy | null;
  distinctValues: number;
  /** From the most sensitive cut to the least. */
  cuts: CutAccuracy[];
  /** Thinned for plotting. */
  curve: RocPoint[];
  subgroups: SubgroupAuc[];
}

export interface MarkerComparison {
  first: string;
  second: string;
  /** Patients who have both markers. */
  n: number;
  /** The first AUC less the second, in those patients. Null where they are all of one outcome. */
  difference: Estimate | null;
  /** DeLong's paired test. Null where the difference has no standard error. */
  p: number | null;
  /** Holm's adjustment for the number of comparisons. */
  adjustedP: number | null;
}

export interface RocResult {
  source: string | null;
  /** Where the negatives are all the other values, `rest` names those that five or more rows have. */
  outcome: { column: string; positive: string; negative: string; rest?: string[] };
  rows: { total: number; positives: number; negatives: number; noOutcome: number };
  /** Rows with an outcome whose id came earlier. */
  repeatedIds: number;
  /** What each of the file's columns was taken for. */
  roles: ColumnRole[];
  /** As stated. With null, predictive values are at the share of positives among each marker's own rows. */
  prevalence: number | null;
  criterion: Criterion;
  by: string | null;
  level: number;
  resamples: number;
  seed: number;
  markers: MarkerResult[];
  comparisons: MarkerComparison[];
}
