import type { ColumnRole } from '../data/roles/role.js';
import type { Model } from '../model/schema.js';
import type { Estimate } from '../numeric/estimate.js';
import type { LikelihoodFit } from '../probability/fit.js';
import type { RocPoint } from '../roc/curve.js';
import type { ItemScoring } from '../scales/score-items.js';
import type { LookupTable } from '../scoring/lookup.js';
import type { AgainstSettings } from './against/options.js';
import type { Comparison } from './against/result.js';
import type { Description } from './cohort/description.js';
import type { Flow, GroupCount } from './cohort/flow.js';
import type { Giveaway } from './cohort/giveaways.js';
import type { LeftOut } from './cohort/predictor-columns.js';
import type { ScaleComparison } from './evaluation/best-scale.js';
import type { CrssMean, IndicatorAuc } from './evaluation/comparisons.js';
import type { HistogramBin } from './evaluation/histogram.js';
import type { PointScoreFindings } from './fitters/points/findings.js';
import type { FitterFacts, SkippedFacts } from './fitters/registry.js';
import type { NoIndexCause } from './no-index.js';
import type { DeriveSettings } from './options.js';
import type { DifferentialAccuracy } from './performance/differential.js';
import type { LeftOutSite, UnseenPerformance } from './performance/result.js';
import type { BySite } from './performance/sites.js';
import type { SampleSize } from './sample-size.js';
import type { ValidationMode } from './sampling/partition.js';
import type { GroupSizes } from './sampling/sample.js';
import type { WildCell } from './wild-cells.js';

/** What is known of a pair, whether or not it got an index. */
export interface PairResult {
  name: string;
  target: string;
  contrast: string;
  /** The rows that were fitted, and those that were scored to check the fit. */
  calibration: GroupSizes;
  validation: GroupSizes;
  /** Rows left out of this pair: with both diagnoses, and with gaps. */
  excluded: { bothDiagnoses: number; incompleteCalibration: number; incompleteValidation: number };
  /** How many values took the median in fitting. */
  imputed: number;
  /** The mean AUC of the whole procedure under repeated cross-validation on all of the pair's rows. */
  crossValidatedAuc: Estimate | null;
  crossValidation: { folds: number; repeats: number; emptyShare: number } | null;
  /** The share of the cross-validation's fits that used each predictor. */
  selectionFrequency: Record<string, number>;
}

/** A pair with no index. `reason` is `cause` in words. */
export type SkippedPair = PairResult & SkippedFacts & { cause: NoIndexCause; reason: string };

/** A pair's index. Some keys, such as the lasso's `lambda`, depend on `method`. */
export type IndexResult = EvaluatedIndex & FitterFacts & UnseenPerformance & BySite<LeftOutSite>;

/** What is known of an index, however it was fitted. */
export interface EvaluatedIndex extends PairResult, LikelihoodFit {
  weights: Record<string, number>;
  /** Null for a point score, which has no CRSS. */
  anchor: number | null;
  dispersion: number | null;
  /** Only for a point score: its accuracy by length and against the full index, and other cards. */
  pointScore?: PointScoreFindings;
  subindices: {
    name: string;
    target: string;
    contrast: string;
    weights: Record<string, number>;
    anchor: number | null;
    dispersion: number | null;
  }[];
  /** Whether the calibration rows' out-of-fold scores helped to fit `likelihood`, beside the hold-out's. */
  borrowedScores: boolean;
  /** The rows that were meant to check the index, but lacked a value that it needs. `validation` does not count them. */
  unscored: GroupSizes;
  /** Predictors that were chosen and then withheld, as they added less than their gaps cost. */
  notWorthGaps: string[];
  converged: boolean;
  separated: boolean;
  /** On the validation rows. Null, with `noAuc`, where they lack a group. */
  auc: Estimate | null;
  noAuc: string | null;
  bestScale: ScaleComparison | null;
  sampleSize: SampleSize;
  roc: Omit<RocPoint, 'cut'>[];
  histogram: HistogramBin[];
}

export interface DeriveResult extends Description {
  source: string | null;
  /** The options, with their defaults, and the instrument by its name. */
  options: Omit<DeriveSettings, 'instrument' | keyof AgainstSettings> & { instrument?: string };
  /** How the indices were checked. */
  validationMode: ValidationMode;
  flow: Flow;
  groups: GroupCount[];
  /** `coded`: its numbers have value labels, so they may stand for categories. */
  predictors: { name: string; label: string | null; coded: boolean }[];
  leftOut: LeftOut[];
  /** What each of the file's columns was taken for. */
  roles: ColumnRole[];
  /** Categories with few values that would have entered, had they been named. */
  offered: string[];
  giveaways: Giveaway[];
  /** The cells that were winsorized. */
  wildCells: WildCell[];
  /** The scales that were scored from their items. */
  itemScoring: ItemScoring[];
  indices: IndexResult[];
  /** Pairs with no index. */
  skipped: SkippedPair[];
  /** All the indices joined, on unseen patients. Null with under three diagnoses. */
  differential: DifferentialAccuracy | null;
  /** With `against`, each index beside the other scores, on patients whom it has not seen. */
  comparisons: Comparison[];
  aucs: IndicatorAuc[];
  crssMeans: CrssMean[];
  /** At the study's own base rates. */
  tables: LookupTable[];
  /** Save it as JSON, and give it to `score` and `table`. */
  model: Model;
}
