import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import type { DeriveSettings } from '../options.js';
import type { Fitter } from './fitter.js';
import { integerWeights } from './integer-weights.js';
import { checkPenaltyRule, fitIntegerIndex, type PenalisedFacts, type Tuning } from './penalised.js';

export interface LassoSkippedFacts extends Tuning {
  method: 'lasso';
}

export type LassoFacts = LassoSkippedFacts & PenalisedFacts;

const noFacts: LassoSkippedFacts = { method: 'lasso', penaltyCurve: null };

/** The paper's method: lasso logistic regression, with the coefficients scaled and rounded to whole weights. */
export const lassoFitter: Fitter<DeriveSettings, LassoFacts, LassoSkippedFacts> = {
  description: 'lasso logistic regression',
  noFacts,

  checkSettings(settings) {
    checkPenaltyRule(settings);
    if (settings.mixing === undefined) return;
    throw new InputError(message`${mention('mixing')} needs ${mention('method', 'elastic')}.`, { option: 'mixing' });
  },

  fit: (design, context) =>
    fitIntegerIndex(design, context, {
      mixings: [1],
      round: integerWeights,
      tuning: (penaltyCurve) => ({ ...noFacts, penaltyCurve }),
    }),
};
