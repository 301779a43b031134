import { InputError } from '../../../core/errors.js';
import { mention, message } from '../../../core/message.js';
import { alternativesTo } from '../../../points/alternatives.js';
import { balancingWeights } from '../../../points/balance.js';
import type { Card } from '../../../points/problem.js';
import { cardSearch } from '../../../points/search.js';
import type { FittedTerm } from '../../fitting/terms.js';
import type { DeriveSettings } from '../../options.js';
import type { Fitter } from '../fitter.js';
import { searchedLine } from './measures.js';
import { pointsDefaults } from './options.js';

export interface PointsFacts {
  method: 'points';
  /** The search tunes no penalty. */
  penaltyCurve: null;
}

const facts: PointsFacts = { method: 'points', penaltyCurve: null };

/** Nobody adds up more by hand, and the search slows steeply. */
const mostLines = 15;

export function pointsLimits(
  settings: Pick<DeriveSettings, 'maxPredictors' | 'maxPoints' | 'bands'>,
): typeof pointsDefaults {
  return {
    maxLines: settings.maxPredictors ?? pointsDefaults.maxLines,
    maxPoints: settings.maxPoints ?? pointsDefaults.maxPoints,
    bands: settings.bands ?? pointsDefaults.bands,
  };
}

/** A few lines worth whole points, to add up by hand. */
export const pointsFitter: Fitter<DeriveSettings, PointsFacts, PointsFacts> = {
  description: 'a search for a point score',
  noFacts: facts,

  checkSettings(settings) {
    if (pointsLimits(settings).maxLines <= mostLines) return;
    const problem = message`A point score may have ${mostLines} lines. Lower ${mention('maxPredictors')}, or use ${mention('method', 'lasso')}.`;
    throw new InputError(problem, { option: 'maxPredictors' });
  },

  fit(design, { settings, lines = [], always, adjusters, termsOnly }) {
    const { outcome } = design.sample;
    const weights = balancingWeights(adjusters, outcome);
    const searched = lines.map((line) => searchedLine(line, design, weights));
    const measures = searched.map(({ measure }, at) => ({
      ...measure,
      always: lines[at]!.predictors.some((predictor) => always.includes(predictor)),
    }));
    const problem = { measures, outcome, weights };
    const search = cardSearch(problem, { ...pointsLimits(settings), shrinkage: true });
    const cards = search.cards();
    const best = cards.at(-1)!;
    if (best.lines.length === 0) return { kind: 'failed', cause: { kind: 'noLine' }, facts };
    const termsOf = (card: Card): FittedTerm[] => card.lines.flatMap((line) => searched[line.measure]!.termsOf(line));
    const others = (termsOnly ? [] : alternativesTo(best, search, problem)).map(({ without, card, share }) => ({
      without: measures[without]!.name,
      terms: termsOf(card),
      share,
    }));
    return { kind: 'fitted', terms: termsOf(best), converged: true, facts, byLines: cards.map(termsOf), others };
  },
};
