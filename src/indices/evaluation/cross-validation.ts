import { inParallel, type Job } from '../../core/job.js';
import type { Estimate } from '../../numeric/estimate.js';
import { criticalZ } from '../../numeric/normal.js';
import { clamp, mean, variance } from '../../numeric/summary.js';
import { scoreInterval } from '../../roc/score-interval.js';
import type { Training } from '../fitting/fit.js';
import { patientsInSmallerGroup, type Sample, sizesOf } from '../sampling/sample.js';
import { type FoldOrder, type FoldResult, foldTask } from './fold-task.js';

export interface CrossValidation {
  folds: number;
  repeats: number;
  /** The mean over folds. Null where no fold had patients of both groups with complete data. */
  auc: Estimate | null;
  /** For each predictor, the share of the fits that gave it a weight. */
  selection: number[];
  /** The share of the fits that gave no index. */
  emptyShare: number;
  /** By row of the file, the first repeat's out-of-fold CRSS. */
  outOfFold: { index: Map<number, number>; scale: Map<number, number> };
}

/** Repeated cross-validation of the whole procedure, for each sample. */
export function* crossValidate(
  training: Training,
  samples: Sample[],
  statedRepeats: number | undefined,
): Job<CrossValidation[]> {
  const plans = samples.map((sample) => ({
    folds: Math.min(5, patientsInSmallerGroup(sample, training.patients)),
    // In a large sample one repeat differs little from the next.
    repeats: statedRepeats ?? clamp(Math.floor(20_000 / sample.rows.length), 2, 10),
  }));
  const orders = plans.flatMap(({ folds, repeats }, sample) =>
    Array.from({ length: folds * repeats }, (_, at): FoldOrder => {
      const repeat = Math.floor(at / folds);
      return { sample, repeat, fold: at % folds, folds };
    }),
  );
  const results = yield* inParallel('Cross-validating', foldTask, { training, samples }, orders);
  return plans.map((plan, at) => {
    const own = results.splice(0, plan.folds * plan.repeats);
    const counts = training.values.map(() => 0);
    for (const { selected } of own) for (const predictor of selected) counts[predictor]!++;
    const pooled = (kind: 'index' | 'scale'): Map<number, number> =>
      new Map(own.flatMap(({ scores }) => scores?.[kind].map((crss, i) => [scores.rows[i]!, crss] as const) ?? []));
    return {
      ...plan,
      auc: meanAuc(own, plan.folds, samples[at]!),
      selection: counts.map((count) => count / own.length),
      emptyShare: own.filter(({ selected }) => selected.length === 0).length / own.length,
      outOfFold: { index: pooled('index'), scale: pooled('scale') },
    };
  });
}

/**
 * Folds share their training rows, so the variance of their mean is corrected as by Nadeau and Bengio (2003). It is
 * zero where all folds agree, so the interval is never narrower than that of a fixed score on the same patients.
 */
function meanAuc(results: FoldResult[], folds: number, sample: Sample): Estimate | null {
  const areas = results.flatMap(({ auc }) => auc ?? []);
  if (areas.length < 2) return null;
  const [estimate, level] = [mean(areas), 0.95];
  const margin = criticalZ(level) * Math.sqrt((1 / areas.length + 1 / (folds - 1)) * variance(areas));
  const { target, contrast } = sizesOf(sample);
  const fixed = scoreInterval(estimate, target, contrast, level);
  return {
    estimate,
    lower: clamp(estimate - margin, 0, fixed.lower),
    upper: clamp(estimate + margin, fixed.upper, 1),
    level,
    method: 'Nadeau-Bengio',
  };
}
