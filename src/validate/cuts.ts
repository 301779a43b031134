import { lettersOf } from '../model/parts.js';
import type { Index, Model, Standard } from '../model/schema.js';
import { countCuts } from '../probability/cuts.js';
import { splitByOutcome } from '../roc/auc.js';
import { type ListedScore, listedAt, rawCutStep, rawScores } from '../scoring/lookup-scores.js';
import type { IndexSample } from './sample.js';

export interface CaseCuts {
  /** What patients are counted on: the index's standard, or a step of raw scores. */
  scale: Standard | { step: number };
  /** The cuts to check, from the top down. */
  cuts: ListedScore[];
}

/** Five cuts of the CRSS. With no standard, those rows of a table of these patients that have some on each side. */
export function cutsFor(model: Model, index: Index, { scores, codes }: IndexSample): CaseCuts {
  const { standard, formula } = index;
  if (standard)
    return {
      scale: standard,
      cuts: [20, 10, 0, -10, -20].map((crss) => listedAt(crss, standard, lettersOf(model, index))),
    };
  const analysed = scores.filter((_, row) => codes[row]! >= 0);
  if (analysed.length === 0) return { scale: { step: 1 }, cuts: [] };
  const scale = { step: rawCutStep(model.inputs, formula, analysed) };
  const evidence = { source: '', notices: [], cuts: countCuts(splitByOutcome(scores, codes), scale) };
  const divides = ({ raw }: ListedScore): boolean =>
    analysed.some((score) => score >= raw) && analysed.some((score) => score < raw);
  return { scale, cuts: rawScores(model.inputs, { ...index, evidence }).filter(divides) };
}
