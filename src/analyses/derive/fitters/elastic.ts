import { listed } from '../../../core/wording.js';
import { averagesPath, defaultMixings } from '../../../indices/fitters/elastic.js';
import { penaltiesPast } from '../../../indices/fitters/path-mean.js';
import type { DeriveResult } from '../../../indices/result.js';
import { coefficientDetails, multiplied, penaltyPlots, regressionMethod } from './penalised.js';
import type { FitterPresenter } from './presenter.js';

const averaging = ` Coefficients were averaged over the path of penalties, from the largest to ${penaltiesPast} steps past the chosen one.`;

export const elasticPresenter: FitterPresenter = {
  selectionMethod: (result) =>
    `${regressionMethod(result, 'an elastic-net')} ${mixingMethod(result)}${averagesPath(result.options) ? averaging : ''}`,
  weightingMethod: (result) =>
    `${multiplied(result)}, and the smallest terms were dropped while their sum had under 1% of the index's standard deviation.`,
  weightDetails: (index) =>
    coefficientDetails(index, `elastic-net coefficient${'mixing' in index ? ` (mixing ${index.mixing})` : ''}`),
  tuningPlots: (pair) => penaltyPlots(pair, `Penalty${'mixing' in pair ? `, at mixing ${pair.mixing}` : ''}`),
};

function mixingMethod({ indices, options }: DeriveResult): string {
  if (options.mixing !== undefined) return `The mixing parameter was set to ${options.mixing}.`;
  const [usual, other] = defaultMixings;
  const exceptions = indices.flatMap((index) => ('mixing' in index && index.mixing !== usual ? [index.name] : []));
  return `The mixing parameter was ${usual}, unless ${other} lowered the deviance by more than one standard error, as it did for ${exceptions.length > 0 ? listed(exceptions, 30) : 'no index'}.`;
}
