import { coefficientDetails, multiplied, penaltyPlots, regressionMethod } from './penalised.js';
import type { FitterPresenter } from './presenter.js';

export const lassoPresenter: FitterPresenter = {
  selectionMethod: (result) => regressionMethod(result, 'a lasso'),
  weightingMethod: (result) =>
    `${multiplied(result)}, and terms with under 1% of the index's standard deviation were dropped.`,
  weightDetails: (index) => coefficientDetails(index, 'lasso coefficient'),
  tuningPlots: (pair) => penaltyPlots(pair, 'Lasso penalty'),
};
