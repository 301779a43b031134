// What a point score needs after its fit: scores as totals, and what its shortness costs.

import type { Job } from '../../../core/job.js';
import type { Term } from '../../../model/schema.js';
import type { Estimate } from '../../../numeric/estimate.js';
import { mean } from '../../../numeric/summary.js';
import type { Predictor } from '../../cohort/predictors.js';
import {
  aucDifferences,
  type CrossValidation,
  correctedMargin,
  crossValidate,
} from '../../evaluation/cross-validation.js';
import type { FittedIndex, Training } from '../../fitting/fit.js';
import { modelTerms } from '../../fitting/terms.js';
import type { Sample } from '../../sampling/sample.js';

export interface PointScoreFindings {
  /** The cross-validated AUC of the best card of at most so many lines. */
  byLines: { lines: number; auc: Estimate | null }[];
  /** The default lasso index in the same folds. `gain` is its AUC less the card's, on the patients whom both score. */
  fullIndex: { auc: Estimate | null; meanPredictors: number; gain: Estimate | null };
  /** Cards that each do without one line. `share` is their gain in fit on the fitted rows, as a share of the shipped card's. */
  otherCards: { without: string; terms: Term[]; share: number }[];
}

/**
 * Puts every score on the shipped card's total, which then stands where other indices have their CRSS. A fold's card has
 * other lines and points, so the folds' totals are compared by how far they lie between the two groups' means.
 */
export function inTotals(fit: FittedIndex, crossValidation: CrossValidation): [FittedIndex, CrossValidation] {
  const { anchor, dispersion } = fit.standard;
  const outOfFold = crossValidation.outOfFold.map(({ folds, crss }) => ({
    folds,
    crss: crss.map((own) => anchor + own * dispersion),
  }));
  return [
    { ...fit, standard: { anchor: 0, dispersion: 1 }, subindices: [] },
    { ...crossValidation, outOfFold },
  ];
}

/** Cross-validates the default index of each sample. The folds are the cards' own, as they follow from the seed. */
export function crossValidateFullIndex(training: Training, samples: Sample[]): Job<CrossValidation[]> {
  const { maxPredictors: _, ...settings } = training.settings;
  return crossValidate({ ...training, settings: { ...settings, method: 'lasso' } }, samples, settings.repeats);
}

export function pointScoreFindings(
  { others = [] }: FittedIndex,
  { card, full }: Record<'card' | 'full', CrossValidation>,
  sample: Sample,
  predictors: readonly Predictor[],
  leastLines: number,
): PointScoreFindings {
  return {
    byLines: card.byLines.map((auc, at) => ({ lines: at + 1, auc })).filter(({ lines }) => lines >= leastLines),
    fullIndex: {
      auc: full.auc,
      meanPredictors: full.selection.reduce((total, share) => total + share, 0),
      gain: gainOver(card, full, sample),
    },
    otherCards: others.map((other) => ({ ...other, terms: modelTerms(other.terms, predictors) })),
  };
}

function gainOver(card: CrossValidation, full: CrossValidation, sample: Sample): Estimate | null {
  const gains = aucDifferences(card, sample, (repeat) => [full.outOfFold[repeat]!.crss, card.outOfFold[repeat]!.crss]);
  if (gains.length < 2) return null;
  const [estimate, level] = [mean(gains), 0.95];
  const margin = correctedMargin(gains, card.folds, level);
  return { estimate, lower: estimate - margin, upper: estimate + margin, level, method: 'Nadeau-Bengio' };
}
