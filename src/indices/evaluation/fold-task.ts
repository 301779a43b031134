import type { Task } from '../../core/job.js';
import { primaryStandard, toCrss } from '../../crss/crss.js';
import { stratifiedFolds } from '../../numeric/folds.js';
import { randomStream } from '../../numeric/random.js';
import { mean } from '../../numeric/summary.js';
import { auc, hasBothGroups } from '../../roc/auc.js';
import { crssOfRows, fitIndex, type Training } from '../fitting/fit.js';
import { type Sample, scoresOf, subsample } from '../sampling/sample.js';
import { bestScale } from './best-scale.js';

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
  selected: number[];
  /** In the first repeat, the held-out rows' CRSS on the index, and on the best single scale of the other rows. */
  scores?: { rows: Int32Array; index: number[]; scale: number[] };
}

/** Runs the whole procedure without one fold, penalty choice included, and scores that fold. */
export const foldTask: Task<{ training: Training; samples: Sample[] }, FoldOrder, FoldResult> = {
  name: 'cross-validate index',
  run({ training, samples }, { sample: at, repeat, fold, folds: count }) {
    const { values, patients } = training;
    const { seed } = training.settings;
    const sample = samples[at]!;
    const folds = stratifiedFolds(
      sample.outcome,
      count,
      randomStream(seed, 'outer folds', repeat),
      sample.rows.map((row) => patients[row]!),
    );
    const [fitted, held] = [
      subsample(sample, (_, i) => folds[i] !== fold),
      subsample(sample, (_, i) => folds[i] === fold),
    ];
    const fit = fitIndex({ ...training, folds: undefined }, fitted, randomStream(seed, 'inner folds', repeat, fold), {
      termsOnly: true,
    });
    // With no index, every patient ties at the midpoint.
    const crss = fit.kind === 'fitted' ? crssOfRows(values, fit) : null;
    const crssOf = (row: number): number => (crss ? crss[row]! : 0);
    const scores = scoresOf(held, crssOf);
    return {
      auc: hasBothGroups(scores) ? auc(scores) : null,
      selected: fit.kind === 'fitted' ? [...new Set(fit.terms.map(({ predictor }) => predictor))] : [],
      scores:
        repeat === 0
          ? {
              rows: held.rows,
              index: Array.from(held.rows, crssOf),
              scale: Array.from(held.rows, bestScaleCrss(values, fitted)),
            }
          : undefined,
    };
  },
};

/** On the CRSS scale, different folds' best scales can be pooled. */
function bestScaleCrss(values: readonly Float64Array[], sample: Sample): (row: number) => number {
  const { predictor, sign } = bestScale(values, sample);
  const valueAt = (row: number): number => sign * values[predictor]![row]!;
  const { positives, negatives } = scoresOf(sample, valueAt);
  const standard = primaryStandard(mean(positives), mean(negatives));
  return (row) => (standard ? toCrss(valueAt(row), standard) : 0);
}
