import type { Task } from '../../core/job.js';
import { randomStream } from '../../numeric/random.js';
import { auc, hasBothGroups } from '../../roc/auc.js';
import { crssOfSample, fitIndex, type Training } from '../fitting/fit.js';
import { foldsOf, type Sample, scoresOf, subsample } from '../sampling/sample.js';

/** One fold of one repeat of one sample's cross-validation. */
export interface FoldOrder {
  sample: number;
  repeat: number;
  fold: number;
  folds: number;
}

export interface FoldResult {
  /** .5 for an empty model; null where the fold lacks a group. */
  auc: number | null;
  /** For a point score, the same for the best card of each length. Empty where there is no card. */
  byLines: (number | null)[];
  selected: number[];
  /** The held-out rows, by their places in the sample, and their CRSS. */
  places: Int32Array;
  crss: Float64Array;
}

/** Runs the whole procedure without one fold, tuning included, and scores that fold. */
export const foldTask: Task<{ training: Training; samples: Sample[] }, FoldOrder, FoldResult> = {
  name: 'cross-validate index',
  run({ training, samples }, { sample: at, repeat, fold, folds: count }) {
    const { values, patients } = training;
    const { seed } = training.settings;
    const sample = samples[at]!;
    const folds = foldsOf(sample, patients, count, randomStream(seed, 'outer folds', repeat));
    const [fitted, held] = [
      subsample(sample, (_, i) => folds[i] !== fold),
      subsample(sample, (_, i) => folds[i] === fold),
    ];
    const fit = fitIndex(
      { ...training, folds: undefined },
      fitted,
      () => randomStream(seed, 'inner folds', repeat, fold),
      {
        termsOnly: true,
      },
    );
    const crss = crssOfSample(values, held, fit);
    const aucOf = (own: Float64Array): number | null => {
      const scores = scoresOf(held, (_, i) => own[i]!);
      return hasBothGroups(scores) ? auc(scores) : null;
    };
    const cards = fit.kind === 'fitted' ? (fit.byLines ?? []).map((terms) => ({ ...fit, terms })) : [];
    return {
      auc: aucOf(crss),
      byLines: cards.map((card) => aucOf(crssOfSample(values, held, card))),
      selected: fit.kind === 'fitted' ? [...new Set(fit.terms.map(({ predictor }) => predictor))] : [],
      places: Int32Array.from(folds.keys()).filter((i) => folds[i] === fold),
      crss,
    };
  },
};
