import { sideTerms } from '../../model/parts.js';
import type { Estimate } from '../../numeric/estimate.js';
import { plottedCurve } from '../../roc/curve.js';
import type { Predictor } from '../cohort/predictors.js';
import type { PointScoreFindings } from '../fitters/points/findings.js';
import type { FitterFacts } from '../fitters/registry.js';
import type { FittedIndex, RowsFitted } from '../fitting/fit.js';
import { weightsByName } from '../fitting/terms.js';
import type { DeriveSettings } from '../options.js';
import type { EvaluatedIndex, PairResult } from '../result.js';
import { rileySampleSize } from '../sample-size.js';
import type { Pair } from '../sampling/pairs.js';
import { sizesOf } from '../sampling/sample.js';
import { compareWithBestScale } from './best-scale.js';
import type { CrossValidation } from './cross-validation.js';
import { fitCurve } from './curve.js';
import { histogram } from './histogram.js';
import type { Unseen } from './unseen.js';

/** A pair that got an index. */
export interface Derived {
  pair: Pair;
  /** The fit that goes into the model. */
  shipped: FittedIndex;
  /** The scores on which it is judged, which may come from other fits. */
  unseen: Unseen;
  crossValidation: CrossValidation;
  /** With it, every score above is a total of points, and not a CRSS. */
  pointScore?: PointScoreFindings;
}

/** Without `fitted`, the pair was too small to try. */
export function describePair(
  pair: Pair,
  predictors: readonly Predictor[],
  fitted?: RowsFitted,
  crossValidation?: CrossValidation,
): PairResult {
  const calibration = fitted?.sizes ?? sizesOf(pair.calibration);
  const incompleteCalibration = pair.calibration.rows.length - calibration.target - calibration.contrast;
  return {
    name: pair.name,
    target: pair.target,
    contrast: pair.contrast,
    calibration,
    validation: sizesOf(pair.validation),
    excluded: { bothDiagnoses: pair.both, incompleteCalibration, incompleteValidation: 0 },
    imputed: fitted?.imputed ?? 0,
    crossValidatedAuc: crossValidation?.auc ?? null,
    crossValidation: crossValidation
      ? { folds: crossValidation.folds, repeats: crossValidation.repeats, emptyShare: crossValidation.emptyShare }
      : null,
    selectionFrequency: Object.fromEntries(
      crossValidation?.selection.map((share, at) => [predictors[at]!.name, share]) ?? [],
    ),
  };
}

export function evaluateIndex(
  derived: Derived,
  predictors: readonly Predictor[],
  heldOutAuc: Estimate | null,
  settings: DeriveSettings,
): EvaluatedIndex & FitterFacts {
  const { pair, shipped, unseen, crossValidation, pointScore } = derived;
  const { scores } = unseen;
  const validation = { target: scores.positives.length, contrast: scores.negatives.length };
  const described = describePair(pair, predictors, shipped, crossValidation);
  const offered = sizesOf(pair.validation);
  const absent = validation.target === 0 ? pair.target : pair.contrast;
  return {
    ...described,
    validation,
    excluded: {
      ...described.excluded,
      incompleteValidation: pair.validation.rows.length - validation.target - validation.contrast,
    },
    unscored: {
      target: offered.target - validation.target,
      contrast: offered.contrast - validation.contrast,
    },
    notWorthGaps: (shipped.unearned ?? []).map((predictor) => predictors[predictor]!.name),
    ...shipped.facts,
    weights: weightsByName(shipped.terms, predictors),
    ...(pointScore ? { pointScore, anchor: null, dispersion: null } : shipped.standard),
    subindices: shipped.subindices.map(({ side, standard }) => ({
      name: pair.subindexNames[side],
      target: pair[side],
      contrast: side === 'target' ? pair.contrast : pair.target,
      weights: weightsByName(sideTerms(shipped.terms, side), predictors),
      ...(standard ?? { anchor: null, dispersion: null }),
    })),
    converged: shipped.converged,
    separated: shipped.separated,
    auc: heldOutAuc,
    noAuc: heldOutAuc ? null : `no validation patient with ${absent} could be scored`,
    bestScale: compareWithBestScale(predictors, pair.validation, unseen.crss, pair.repeats.rowsEach),
    ...fitCurve(derived, settings),
    sampleSize: rileySampleSize(shipped.sizes, predictors.length, crossValidation.auc?.estimate ?? 0.5),
    roc: heldOutAuc ? plottedCurve(scores) : [],
    histogram: heldOutAuc ? histogram(scores, pointScore && 1, pair.repeats.discreetRows) : [],
  };
}
