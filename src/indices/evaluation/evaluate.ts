import { sideTerms } from '../../model/parts.js';
import type { Estimate } from '../../numeric/estimate.js';
import { mean } from '../../numeric/summary.js';
import { fitLikelihood, supportsGaussians } from '../../probability/fit.js';
import { auc, hasBothGroups, type Scores } from '../../roc/auc.js';
import { plottedCurve } from '../../roc/curve.js';
import { pairedDelong } from '../../roc/delong.js';
import type { Predictor } from '../cohort/predictors.js';
import type { Attempt } from '../fitting/fit.js';
import type { Weight } from '../fitting/weights.js';
import type { DeriveSettings } from '../options.js';
import type { IndexResult, PairResult, ScaleComparison } from '../result.js';
import { rileySampleSize } from '../sample-size.js';
import type { Pair } from '../sampling/pairs.js';
import { scoresOf, sizesOf, subsample } from '../sampling/sample.js';
import { bestScale } from './best-scale.js';
import type { CrossValidation } from './cross-validation.js';
import type { Derived } from './derived.js';
import { histogram } from './histogram.js';

/** Without an attempt, the pair was too small to try. */
export function describePair(
  pair: Pair,
  predictors: readonly Predictor[],
  attempt?: Attempt,
  crossValidation?: CrossValidation,
): PairResult {
  const calibration = attempt?.sizes ?? sizesOf(pair.calibration);
  const incompleteCalibration = pair.calibration.rows.length - calibration.target - calibration.contrast;
  return {
    name: pair.name,
    target: pair.target,
    contrast: pair.contrast,
    calibration,
    validation: sizesOf(pair.validation),
    excluded: { bothDiagnoses: pair.both, incompleteCalibration, incompleteValidation: 0 },
    imputed: attempt?.imputed ?? 0,
    penaltyCurve: attempt?.curve ?? null,
    crossValidatedAuc: crossValidation?.auc ?? null,
    crossValidation: crossValidation
      ? { folds: crossValidation.folds, repeats: crossValidation.repeats, emptyShare: crossValidation.emptyShare }
      : null,
    selectionFrequency: Object.fromEntries(
      crossValidation?.selection.map((share, at) => [predictors[at]!.name, share]) ?? [],
    ),
  };
}

/** The CRSS of the pair's validation rows that have every predictor of the index. */
export function validationScores({ pair, crss }: Derived): Scores {
  return scoresOf(pair.validation, (row) => crss[row]!);
}

export function evaluateIndex(
  derived: Derived,
  predictors: readonly Predictor[],
  heldOutAuc: Estimate | null,
  settings: DeriveSettings,
): IndexResult {
  const { pair, attempt, fitted, crossValidation } = derived;
  const named = (weights: Weight[]): Record<string, number> =>
    Object.fromEntries(
      weights
        .toSorted((a, b) => b.weight - a.weight)
        .map(({ predictor, weight }) => [predictors[predictor]!.name, weight]),
    );
  const scores = validationScores(derived);
  const validation = { target: scores.positives.length, contrast: scores.negatives.length };
  const described = describePair(pair, predictors, attempt, crossValidation);
  const absent = validation.target === 0 ? pair.target : pair.contrast;
  return {
    ...described,
    validation,
    excluded: {
      ...described.excluded,
      incompleteValidation: pair.validation.rows.length - validation.target - validation.contrast,
    },
    lambda: fitted.lambda,
    intercept: fitted.intercept,
    coefficients: named(
      [...fitted.coefficients].flatMap((weight, predictor) => (weight === 0 ? [] : [{ predictor, weight }])),
    ),
    weights: named(fitted.weights),
    multiplier: fitted.multiplier,
    negligible: fitted.negligible.map((predictor) => predictors[predictor]!.name),
    ...fitted.standard,
    subindices: fitted.subindices.map(({ side, standard }) => ({
      name: pair.subindexNames[side],
      target: pair[side],
      contrast: side === 'target' ? pair.contrast : pair.target,
      weights: named(sideTerms(fitted.weights, side)),
      ...(standard ?? { anchor: null, dispersion: null }),
    })),
    converged: fitted.converged,
    separated: fitted.separated,
    auc: heldOutAuc,
    noAuc: heldOutAuc ? null : `no validation patient with ${absent} could be scored`,
    bestScale: compareWithBestScale(derived, predictors, settings),
    ...fitCurve(derived, scores, settings),
    sampleSize: rileySampleSize(attempt.sizes, predictors.length, crossValidation.auc?.estimate ?? 0.5),
    roc: heldOutAuc ? plottedCurve(scores) : [],
    histogram: heldOutAuc ? histogram(scores) : [],
  };
}

/** Where the validation patients are too few or too alike, the calibration patients' out-of-fold scores join them. */
function fitCurve(
  { pair, crss, crossValidation }: Derived,
  scores: Scores,
  { probability, validation }: DeriveSettings,
): Pick<IndexResult, 'likelihood' | 'logLoss' | 'borrowedScores'> {
  const borrows =
    probability !== 'gaussian' &&
    validation === 'holdout' &&
    hasBothGroups(scores) &&
    !supportsGaussians(scores) &&
    mean(scores.positives) > mean(scores.negatives);
  if (!borrows) return { ...fitLikelihood(scores, pair, probability), borrowedScores: false };
  const heldOut = new Set(pair.validation.rows);
  const unseen = scoresOf(pair.all, (row) =>
    heldOut.has(row) ? crss[row]! : crossValidation.outOfFold.index.get(row)!,
  );
  return { ...fitLikelihood(unseen, pair, 'logistic'), borrowedScores: true };
}

/** The scale is chosen without the rows that judge it, as the index was. */
function compareWithBestScale(
  { pair, crss, crossValidation }: Derived,
  predictors: readonly Predictor[],
  settings: DeriveSettings,
): ScaleComparison | null {
  const best =
    settings.validation === 'cross'
      ? null
      : bestScale(
          predictors.map(({ values }) => values),
          pair.calibration,
        );
  const scaleAt = (row: number): number =>
    best ? best.sign * predictors[best.predictor]!.values[row]! : crossValidation.outOfFold.scale.get(row)!;
  const complete = subsample(pair.validation, (row) => !Number.isNaN(crss[row]! + scaleAt(row)));
  const [index, scale] = [scoresOf(complete, (row) => crss[row]!), scoresOf(complete, scaleAt)];
  if (!hasBothGroups(index)) return null;
  return {
    name: best && predictors[best.predictor]!.name,
    auc: auc(scale),
    ...pairedDelong(index, scale),
    roc: plottedCurve(scale),
  };
}
