import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { oneFoldHoldsAClass } from '../../lasso/folds.js';
import { largestFirst } from '../fitting/terms.js';
import type { Fitter } from './fitter.js';
import { integerWeights } from './integer-weights.js';
import { fitPenalised, type PenaltyCurve, type PenaltyRule } from './penalty.js';

export interface LassoSkippedFacts {
  method: 'lasso';
  /** Null where the penalty was given, or nothing was fitted. */
  penaltyCurve: PenaltyCurve | null;
}

export interface LassoFacts extends LassoSkippedFacts {
  /** The penalty that was used. */
  lambda: number;
  intercept: number;
  /** Unrounded, in the predictors' own units. Those that are zero are not listed. */
  coefficients: Record<string, number>;
  /** A weight is its coefficient times this, rounded. */
  multiplier: number;
  /** Predictors whose terms were too small to keep. */
  negligible: string[];
}

const noFacts: LassoSkippedFacts = { method: 'lasso', penaltyCurve: null };

/** The paper's method: lasso logistic regression, with the coefficients scaled and rounded to whole weights. */
export const lassoFitter: Fitter<PenaltyRule, LassoFacts, LassoSkippedFacts> = {
  description: 'lasso logistic regression',
  noFacts,

  checkSettings({ lambda, maxPredictors }) {
    if (typeof lambda !== 'number' || maxPredictors === undefined) return;
    const problem = message`${mention('maxPredictors')} works by choosing the penalty, so ${mention('lambda')} cannot also be a number.`;
    throw new InputError(problem, { option: 'maxPredictors' });
  },

  fit(design, { settings, names, folds, termsOnly }) {
    const tunes = typeof settings.lambda !== 'number';
    if (tunes && oneFoldHoldsAClass(folds, design.sample.outcome))
      return { kind: 'failed', cause: { kind: 'groupInOneFold' }, facts: noFacts };
    const { fit, curve } = fitPenalised(design, folds, settings, termsOnly);
    const tuning: LassoSkippedFacts = { method: 'lasso', penaltyCurve: curve };
    const chosen = [...fit.coefficients].flatMap((weight, predictor) => (weight === 0 ? [] : [{ predictor, weight }]));
    const { terms, multiplier, negligible } = integerWeights(design.columns, chosen);
    if (terms.length === 0)
      return { kind: 'failed', cause: { kind: tunes ? 'noImprovement' : 'penaltyTooLarge' }, facts: tuning };
    const facts = {
      ...tuning,
      lambda: fit.lambda,
      intercept: fit.intercept,
      coefficients: Object.fromEntries(
        largestFirst(chosen).map(({ predictor, weight }) => [names[predictor]!, weight]),
      ),
      multiplier,
      negligible: negligible.map((predictor) => names[predictor]!),
    };
    return { kind: 'fitted', terms, converged: fit.converged, facts };
  },
};
