// The wording that the lasso and the elastic net share.

import { counted, listed, significant, spanned, withThousands } from '../../../core/wording.js';
import type { PenalisedFacts } from '../../../indices/fitters/penalised.js';
import type { DeriveResult, IndexResult, SkippedPair } from '../../../indices/result.js';
import type { Plot, Point } from '../../../report/plot.js';
import { numberField } from '../../../report/table.js';
import type { FitterPresenter, WeightRow } from './presenter.js';

/** The start of the sentence on weights. */
export function multiplied({ indices }: DeriveResult): string {
  const multipliers = indices.flatMap((index) => ('multiplier' in index ? [index.multiplier] : []));
  return `Coefficients were multiplied by ${spanned(multipliers, withThousands)} and rounded to give integer weights, without an intercept`;
}

export function coefficientDetails(
  index: IndexResult,
  name: string,
): ReturnType<Required<FitterPresenter>['weightDetails']> {
  const { coefficients, multiplier, negligible } = index as IndexResult & PenalisedFacts;
  return {
    fields: [numberField('Coefficient', ({ predictor }: WeightRow) => coefficients[predictor], significant)],
    meaning: `The raw score is the sum of weight times value. A weight is the ${name} times ${multiplier}, rounded.`,
    notes: negligible.length > 0 ? [`Dropped as too small to matter: ${listed(negligible, 40)}.`] : [],
  };
}

/** `kind` has its article: "a lasso". */
export function regressionMethod({ indices, skipped, predictors, options }: DeriveResult, kind: string): string {
  const { lambda, maxPredictors } = options;
  const pairs = [...indices, ...skipped];
  const validated = (): string =>
    `${spanned(
      pairs.flatMap(({ penaltyCurve }) => penaltyCurve?.folds ?? []),
      withThousands,
    )}-fold cross-validated deviance`;
  const penalty =
    typeof lambda === 'number' || !pairs.some(({ penaltyCurve }) => penaltyCurve)
      ? `set to ${lambda}`
      : lambda === 'min'
        ? `that minimised the ${validated()}`
        : `that was the largest within one standard error of the least ${validated()}`;
  return `For each pair we fitted ${kind} logistic regression on ${counted(predictors.length, 'standardised candidate predictor')}, with the penalty ${penalty}${maxPredictors ? `, among models with at most ${counted(maxPredictors, 'predictor')}` : ''}.`;
}

/** Nothing where the penalty was given, or the path has one point. */
export function penaltyPlots(pair: IndexResult | SkippedPair, label: string): Plot[] {
  const { name, penaltyCurve: curve } = pair;
  if (!curve || curve.lambda.length < 2) return [];
  const { lambda, deviance, devianceSe, folds } = curve;
  const line = lambda.map((penalty, at): Point => [penalty, deviance[at]!]);
  // Far down the path the deviance can soar, which would flatten the part that matters.
  const ceiling = Math.min(1.5 * deviance[0]!, Math.max(...deviance.map((value, at) => value + devianceSe[at]!)));
  const floor = Math.max(0, Math.min(...deviance.map((value, at) => value - devianceSe[at]!)));
  return [
    {
      id: `${name}-penalty`,
      title: `${name}: choice of the penalty`,
      caption: `The ${folds}-fold cross-validated deviance, with one standard error. Lower is better; predictors enter towards the left.`,
      x: { label, log: true },
      y: { label: 'Deviance', domain: [floor, ceiling] },
      marks: [
        {
          type: 'band',
          points: line.map(([penalty, value], at) => [penalty, value - devianceSe[at]!, value + devianceSe[at]!]),
          series: 0,
        },
        { type: 'line', points: line, series: 0 },
        { type: 'rule', x: 'lambda' in pair ? pair.lambda : lambda[0]!, label: 'Chosen penalty' },
      ],
    },
  ];
}
