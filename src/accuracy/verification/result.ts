import type { ColumnRole } from '../../data/roles/role.js';
import type { EstimatorName, Figure, Range } from './figures.js';
import type { VerificationSettings } from './options.js';
import type { CurvePoint, CutMeasure } from './statistics.js';
import type { Stratum } from './strata.js';

/** A figure is null where nobody stands behind it, as for the naive NPV when no test-negative was verified. */
export type Measures = Record<CutMeasure, Figure | null>;

export interface CutName {
  /** In the test's own numbers; for a test in words, the grade's place from 0. */
  cut: number;
  /** Who is called positive, such as `4 or more`. */
  label: string;
}

/** A binary test has the four measures of its one cut at the top too. */
export interface Accuracy extends Partial<Measures> {
  auc: Figure;
  cuts: (CutName & Measures)[];
  /** One ROC curve or, where the AUC has bounds, the curves that give the two bounds. */
  curves: CurvePoint[][];
}

/** The corrected figures with some number of verified false negatives. */
export interface Outcome {
  falseNegatives: number;
  sensitivity: Range;
  npv: Range;
  auc: Range;
}

export interface FalseNegatives extends CutName {
  /** The people who tested negative, those of them who were verified, and those of them with the disease. */
  negatives: number;
  verified: number;
  count: number;
  /** With the diagnosis changed of the verified test-negative who counts most. Null where there is none to change. */
  oneFewer: Outcome | null;
  observed: Outcome;
  oneMore: Outcome | null;
}

export interface OtherEstimator extends Accuracy {
  /** `tiedStrata` is the paper's curve, in which the scores within a stratum count as tied. */
  name: 'tiedStrata' | Exclude<EstimatorName, 'beggGreenes'>;
}

export interface VerificationResult {
  source: string | null;
  test: string;
  disease: string;
  covariates: string[];
  scale: 'binary' | 'ordinal' | 'continuous';
  interval: VerificationSettings['interval'];
  maxRisk: number;
  /** `untested` people have no test result, and are left out of `total`. */
  people: { total: number; verified: number; diseased: number; untested: number };
  /** What each of the file's columns was taken for. */
  roles: ColumnRole[];
  /** Analysed rows with the id of an earlier one. The intervals take each for another person. */
  repeatedIds: number;
  /** From the most normal results to the most abnormal. */
  strata: Stratum[];
  /** From the verified patients alone. */
  naive: Accuracy;
  /** By Begg and Greenes' method or, with covariates, Hunink's. */
  corrected: Accuracy & { prevalence: Figure };
  /** At each cut that was asked for or, with none, at the cut nearest the median. */
  falseNegatives: FalseNegatives[];
  /** At the same cuts. Empty where they would repeat `corrected`, or guess at a stratum with nobody verified. */
  estimators: OtherEstimator[];
}
