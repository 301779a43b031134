import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import type { DeriveSettings } from '../options.js';
import type { Fitter } from './fitter.js';
import { manySmallWeights } from './integer-weights.js';
import { checkPenaltyRule, fitIntegerIndex, type PenalisedFacts, type Tuning } from './penalised.js';

export interface ElasticSkippedFacts extends Tuning {
  method: 'elastic';
  /** The share of the penalty that is the lasso's. Null where nothing was fitted. */
  mixing: number | null;
}

export type ElasticFacts = ElasticSkippedFacts & PenalisedFacts;

/** In order of preference. On real cohorts, more choices add more noise than they gain. */
export const defaultMixings = [0.1, 0.5];

/** Whoever sets the penalty, mixing or length wants one fit. A kept predictor, never shrunk, would outweigh the rest in a mean. */
export function averagesPath(
  settings: Pick<DeriveSettings, 'lambda' | 'mixing' | 'maxPredictors' | 'always'>,
): boolean {
  const { lambda, mixing, maxPredictors, always } = settings;
  return lambda === 'min' && mixing === undefined && maxPredictors === undefined && !always?.length;
}

const noFacts: ElasticSkippedFacts = { method: 'elastic', mixing: null, penaltyCurve: null };

/** Elastic-net logistic regression, which shares weight among correlated predictors where the lasso picks one. */
export const elasticFitter: Fitter<DeriveSettings, ElasticFacts, ElasticSkippedFacts> = {
  description: 'elastic-net logistic regression',
  noFacts,

  checkSettings(settings) {
    checkPenaltyRule(settings);
    if (typeof settings.lambda !== 'number' || settings.mixing !== undefined) return;
    const problem = message`A penalty means something else at each mixing. Give ${mention('mixing')} too, or leave out ${mention('lambda')}.`;
    throw new InputError(problem, { option: 'mixing' });
  },

  fit: (design, context) =>
    fitIntegerIndex(design, context, {
      mixings: context.settings.mixing === undefined ? defaultMixings : [context.settings.mixing],
      averages: averagesPath(context.settings),
      round: manySmallWeights,
      tuning: (penaltyCurve, mixing) => ({ ...noFacts, mixing, penaltyCurve }),
    }),
};
