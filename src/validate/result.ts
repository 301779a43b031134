import type { BoundedCuts } from '../accuracy/fallible/cut-bounds.js';
import type { CorrectedIndex } from '../accuracy/verification/corrected-index.js';
import type { ColumnRole } from '../data/roles/role.js';
import type { Comparison } from '../indices/against/result.js';
import type { Characteristics } from '../indices/cohort/characteristics.js';
import type { HistogramBin } from '../indices/evaluation/histogram.js';
import type { CheckedCalibration, ProbabilityCheck } from '../indices/performance/check.js';
import type { DifferentialAccuracy } from '../indices/performance/differential.js';
import type { BySite } from '../indices/performance/sites.js';
import type { Letters } from '../model/parts.js';
import type { Model } from '../model/schema.js';
import type { Estimate } from '../numeric/estimate.js';
import type { RocPoint } from '../roc/curve.js';
import type { SubgroupAuc } from '../roc/subgroups.js';
import type { Label } from './labels.js';
import type { RowFlow, RowProblem, UnscoredRow } from './sample.js';

/** One group's mean on an index or subindex, in signed CRSS or as a raw score. */
export interface GroupMean {
  index: string;
  group: string;
  n: number;
  /** What the group averaged where the index was derived. Null for a raw score. */
  expected: number | null;
  /** Null with no patients. */
  mean: number | null;
  /** Null where too few scores differ. */
  interval: Estimate | null;
}

/** What is measured in the whole file, and again in each subgroup. */
export interface Performance extends ProbabilityCheck {
  /** The index's target, then its contrast. Empty where the index has no CRSS. */
  crssMeans: GroupMean[];
  /** In place of `crssMeans`, where the index has no CRSS. */
  rawMeans: GroupMean[];
  /** Of the published risk, where there is one. It is also the `calibration` of an index with no other probabilities. */
  publishedCalibration: CheckedCalibration | null;
  roc: Omit<RocPoint, 'cut'>[];
}

export interface SubgroupValidation extends SubgroupAuc, Performance {}

/** Calling the target at or above a score, here and in the model's own sample. */
export interface CutCheck {
  raw: number;
  crss: number | null;
  sensitivity: Estimate;
  specificity: Estimate;
  modelSensitivity: number | null;
  modelSpecificity: number | null;
}

export interface IndexValidation extends Performance, BySite {
  name: string;
  target: string;
  contrast: string;
  letters: Letters;
  /** False where the index has no standard, so that every score here is raw. */
  hasCrss: boolean;
  notices: string[];
  /** The patients analysed. */
  n: { target: number; contrast: number };
  rows: RowFlow;
  unscored: UnscoredRow[];
  extrapolated: RowProblem[];
  /** Null, with `noAuc`, where a group is absent. */
  auc: Estimate | null;
  noAuc: string | null;
  subindexMeans: GroupMean[];
  cuts: CutCheck[];
  histogram: HistogramBin[];
  subgroups: SubgroupValidation[];
  /** With `partlyVerified`, where both groups have a patient. `auc` and `roc` are then corrected, and other figures empty. */
  corrected?: CorrectedIndex | null;
}

export interface Localization {
  /** The same weights with this file's probabilities and cut statistics. Null where no index had enough patients. */
  model: Model | null;
  /** What became of each of the model's indices. */
  indices: { name: string; localized: boolean; outcome: string }[];
  /** The localized model's differential, by curves that had not seen the patient. Null as in `ValidateResult`. */
  differential?: DifferentialAccuracy | null;
}

export interface ValidateResult {
  model: string;
  notices: string[];
  source: string | null;
  rows: number;
  labels: Label[];
  /** Analysed rows on which some validity rule could not be checked, by what was not checked. */
  unchecked: { validity: string; rows: number }[];
  /** Analysed rows in which a scale was scored although some of its items were unanswered. */
  prorated: number;
  /** Analysed rows that share their id with an earlier one. */
  repeatedIds: number;
  /** What each of the file's columns was taken for. */
  roles: ColumnRole[];
  /** Whether these seem to be the model's own patients. Null where the model holds too little to tell. */
  seemsReused: boolean | null;
  /** The analysed patients by diagnosis. */
  characteristics: Characteristics;
  by: string | null;
  site: string | null;
  partlyVerified: boolean;
  resamples: number;
  seed: number;
  indices: IndexValidation[];
  /** Null where the diagnosis is taken as perfect. */
  trueAccuracy: BoundedCuts | null;
  /** With `against`, each index beside the other scores. */
  comparisons: Comparison[];
  /** All the indices joined. Null where one was chosen, or the patients have under three of the diagnoses. */
  differential: DifferentialAccuracy | null;
  localized: Localization;
}
