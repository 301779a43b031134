// A score made ready for comparison on one pair of diagnoses.
import { likelihoodOf } from '../../model/parts.js';
import type { Index } from '../../model/schema.js';
import { curveOf, logLikelihoodRatio } from '../../probability/likelihood-ratio.js';
import { publishedLogOdds } from '../../probability/log-odds.js';
import type { ComparedScore } from './result.js';

/** By row, for the side that the score's high values point to: log likelihood ratios, or the log odds of a fixed risk. */
export type Odds = { kind: 'ratio' | 'risk'; values: Float64Array } | { kind: 'none'; reason: string };

export interface Contender extends Pick<ComparedScore, 'name' | 'groups' | 'notices' | 'seemsReused'> {
  /** The names by which the user may give it a cut. */
  keys: string[];
  /** By row, with NaN for none. A model's is the CRSS, or the raw score where there is no standard. */
  values: Float64Array;
  /** -1 where low values point to the target. Undefined where nobody has said. */
  sign: 1 | -1 | undefined;
  odds: Odds;
  index?: Index;
  /** For a column in words, the word for each value from 0. */
  grades?: readonly string[];
}

/** An index on its own pair. */
export function indexContender(index: Index, values: Float64Array): Contender {
  const { name } = index;
  const odds = oddsOf(index, values);
  return { name, keys: [name], values, sign: 1, odds, index, groups: null, notices: [], seemsReused: false };
}

function oddsOf(index: Index, scores: Float64Array): Odds {
  const likelihood = likelihoodOf(index);
  const each = (predict: (score: number) => number): Float64Array =>
    scores.map((score) => (Number.isNaN(score) ? score : predict(score)));
  if (likelihood.kind === 'none')
    return index.publishedRisk ? { kind: 'risk', values: each(publishedLogOdds(index)) } : likelihood;
  const curve = curveOf(likelihood);
  return { kind: 'ratio', values: each((score) => logLikelihoodRatio(curve, score)) };
}
