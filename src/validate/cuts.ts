import { lettersOf } from '../model/parts.js';
import type { Index, Model, Standard } from '../model/schema.js';
import { countCuts } from '../probability/cuts.js';
import { splitByOutcome } from '../roc/auc.js';
import { type ListedScore, listedAt, rawCutStep, rawScores } from '../scoring/lookup-scores.js';
import { evidenceScore } from '../scoring/raw-score.js';
import type { IndexSample } from './sample.js';

export interface CaseCuts {
  /** What patients are counted on: the index's standard, or a step of raw scores. */
  scale: Standard | { step: number };
  /** The cuts to check, from the top down. */
  cuts: ListedScore[];
}

/**
 * Five cuts of the CRSS or, with no standard, the rows of a table of these patients. A cut with only a few patients on
 * one side is left out, as it would give their scores and diagnoses away.
 */
export function cutsFor(model: Model, index: Index, { scores, codes, repeats }: IndexSample): CaseCuts {
  const { standard, formula } = index;
  const analysed = scores.filter((_, row) => codes[row]! >= 0);
  const divides = ({ raw }: ListedScore): boolean => {
    const cut = evidenceScore(index, raw);
    const above = analysed.filter((score) => score >= cut).length;
    return Math.min(above, analysed.length - above) >= repeats.discreetRows;
  };
  if (standard) {
    const cuts = [20, 10, 0, -10, -20].map((crss) => listedAt(crss, standard, lettersOf(model, index)));
    return { scale: standard, cuts: cuts.filter(divides) };
  }
  if (analysed.length === 0) return { scale: { step: 1 }, cuts: [] };
  const scale = { step: rawCutStep(model.inputs, formula, analysed) };
  const evidence = { source: '', notices: [], cuts: countCuts(splitByOutcome(scores, codes), scale) };
  return { scale, cuts: rawScores(model.inputs, { ...index, evidence }).filter(divides) };
}
