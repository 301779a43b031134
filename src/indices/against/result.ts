import type { Estimate } from '../../numeric/estimate.js';
import type { PairedShares } from '../../numeric/mcnemar.js';
import type { RocPoint } from '../../roc/curve.js';
import type { ProbabilityCheck } from '../performance/check.js';

/** The target is called where the score stands so to `value`. A model's is a raw score, unless `origin` is `crss`. */
export interface ComparedCut {
  operator: '>=' | '<=' | '<';
  value: number;
  /** The value's word, for a column in words. */
  label?: string;
  /**
   * `stated` by the user; a `crss` of 0; `neutral`, where the likelihood ratio reaches 1; the best that the source
   * `printed`; the `only` one of a score with two values; or the best by `youden`'s index in these very patients.
   */
  origin: 'stated' | 'crss' | 'neutral' | 'printed' | 'only' | 'youden';
}

/** One score, on the patients who have all of them. With no probabilities, its decision curve is that of its cut. */
export interface ComparedScore extends ProbabilityCheck {
  name: string;
  kind: 'model' | 'column';
  /** Whether its low values point to the target, and whether that was seen in these patients rather than known. */
  lowMeansTarget: boolean;
  directionChosen: boolean;
  /** A compared model's own names for the target and the contrast. */
  groups: [string, string] | null;
  notices: string[];
  /** Whether a compared model seems to have been made from these same patients. */
  seemsReused: boolean;
  /** With DeLong's interval. */
  auc: Estimate;
  roc: Omit<RocPoint, 'cut'>[];
  cut: ComparedCut;
  sensitivity: Estimate;
  specificity: Estimate;
}

/** One score added to a logistic regression of the diagnosis on another. */
export interface AddedValue {
  /** The likelihood-ratio test, on one degree of freedom. */
  chiSquare: number;
  p: number;
  /** The same test where the other score may act along a curve, so that merely rescaling it adds nothing. */
  curvedP: number | null;
  /** For each SD of the added score, with Wald's interval. Null where it is the other score over again. */
  oddsRatio: Estimate | null;
}

/** The index less one other score. */
export interface ScoreDifference {
  against: string;
  auc: Estimate;
  /** DeLong's paired test (or, where `auc.method` says so, one over folds), and the same with Holm's correction for the other scores. */
  p: number | null;
  adjustedP: number | null;
  /** Below 0, the index's probabilities are the better. Null unless both have probabilities, and they differ. */
  brier: Estimate | null;
  sensitivity: PairedShares;
  specificity: PairedShares;
  /** What the index adds to the other score, and the reverse. Null where the scores separate the groups completely. */
  indexAdds: AddedValue | null;
  otherAdds: AddedValue | null;
}

/** One index against other scores. */
export interface Comparison {
  index: string;
  target: string;
  contrast: string;
  /** The patients who have every score. */
  n: { target: number; contrast: number };
  /** The index's patients who lack another score, and are left out for all. */
  lacking: { name: string; rows: number }[];
  /** The index, then the others. Empty where a group has no patient with every score. */
  scores: ComparedScore[];
  differences: ScoreDifference[];
}
