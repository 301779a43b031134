import { inParallel, type Job } from '../../core/job.js';
import type { Estimate } from '../../numeric/estimate.js';
import { criticalZ } from '../../numeric/normal.js';
import { clamp, mean, variance } from '../../numeric/summary.js';
import { outOfFoldWidening } from '../../probability/smoothed/curve.js';
import { auc, hasBothGroups } from '../../roc/auc.js';
import { scoreInterval } from '../../roc/score-interval.js';
import type { Training } from '../fitting/fit.js';
import { repeatsIn } from '../sampling/repeats.js';
import {
  type GroupSizes,
  patientsInSmallerGroup,
  repeatsFor,
  type Sample,
  scoresOf,
  sizesOf,
  subsample,
} from '../sampling/sample.js';
import { type FoldOrder, foldTask } from './fold-task.js';

export interface CrossValidation {
  folds: number;
  repeats: number;
  /** The mean over folds. Null where no fold had patients of both groups with complete data. */
  auc: Estimate | null;
  /** For a point score, the same for the best card of at most 1, 2, ... lines. */
  byLines: (Estimate | null)[];
  /** For each predictor, the share of the fits that gave it a weight. */
  selection: number[];
  /** The share of the fits that gave no index. */
  emptyShare: number;
  /** For each repeat, the fold of each of the sample's rows, and its CRSS from the fit that left that fold out. */
  outOfFold: { folds: Uint8Array; crss: Float64Array }[];
}

/** Repeated cross-validation of the whole procedure, for each sample. */
export function* crossValidate(
  training: Training,
  samples: Sample[],
  statedRepeats: number | undefined,
): Job<CrossValidation[]> {
  const plans = samples.map((sample) => ({
    folds: Math.min(5, patientsInSmallerGroup(sample, training.patients)),
    repeats: repeatsFor(sample, statedRepeats),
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
    const size = samples[at]!.rows.length;
    const [rows, { rowsEach }] = [sizesOf(samples[at]!), repeatsIn(samples[at]!, training.patients)];
    const patients = { target: rows.target / rowsEach.target, contrast: rows.contrast / rowsEach.contrast };
    const outOfFold = Array.from({ length: plan.repeats }, (_, repeat) => {
      const [folds, crss] = [new Uint8Array(size), new Float64Array(size)];
      for (let fold = 0; fold < plan.folds; fold++) {
        const held = own[repeat * plan.folds + fold]!;
        for (const [i, place] of held.places.entries()) [folds[place], crss[place]] = [fold, held.crss[i]!];
      }
      return { folds, crss };
    });
    return {
      ...plan,
      auc: meanAuc(
        own.map(({ auc }) => auc),
        plan.folds,
        patients,
      ),
      byLines: (own.find(({ byLines }) => byLines.length > 0)?.byLines ?? []).map((_, lines) =>
        meanAuc(
          own.map(({ auc, byLines }) => (byLines.length > 0 ? byLines[lines]! : auc)),
          plan.folds,
          patients,
        ),
      ),
      selection: counts.map((count) => count / own.length),
      emptyShare: own.filter(({ selected }) => selected.length === 0).length / own.length,
      outOfFold,
    };
  });
}

/**
 * The first score's AUC less the second's, in every fold that holds both groups, on the rows that have both scores.
 * `scoresIn` gives a repeat's two scores, each by a row's place in the sample.
 */
export function aucDifferences(
  { folds: count, outOfFold }: CrossValidation,
  { outcome }: Sample,
  scoresIn: (repeat: number) => [first: Float64Array, second: Float64Array],
): number[] {
  const places = { rows: Int32Array.from(outcome.keys()), outcome };
  return outOfFold.flatMap(({ folds }, repeat) => {
    const [first, second] = scoresIn(repeat);
    return Array.from({ length: count }, (_, fold) => {
      const held = subsample(places, (at) => folds[at] === fold && !Number.isNaN(first[at]! + second[at]!));
      const scores = scoresOf(held, (at) => first[at]!);
      return hasBothGroups(scores) ? [auc(scores) - auc(scoresOf(held, (at) => second[at]!))] : [];
    }).flat();
  });
}

/** The margin of a mean over folds, corrected as by Nadeau and Bengio (2003), as folds share their training rows. */
export function correctedMargin(byFold: readonly number[], folds: number, level: number): number {
  return criticalZ(level) * Math.sqrt((1 / byFold.length + 1 / (folds - 1)) * variance(byFold));
}

/** The margin is zero where all folds agree, so the interval is never narrower than that of a fixed score. */
function meanAuc(byFold: (number | null)[], folds: number, { target, contrast }: GroupSizes): Estimate | null {
  const areas = byFold.filter((auc) => auc !== null);
  if (areas.length < 2) return null;
  const [estimate, level] = [mean(areas), 0.95];
  const margin = correctedMargin(areas, folds, level);
  // Each patient also helps to fit the other folds, so out-of-fold scores count as fewer independent ones.
  const fixed = scoreInterval(estimate, target / outOfFoldWidening ** 2, contrast / outOfFoldWidening ** 2, level);
  return {
    estimate,
    lower: clamp(estimate - margin, 0, fixed.lower),
    upper: clamp(estimate + margin, fixed.upper, 1),
    level,
    method: 'Nadeau-Bengio',
  };
}

/** Out-of-fold scores are not independent, as the bootstrap assumes. Their AUC gets margins at least as wide as the mean's. */
export function widened(auc: Estimate, { auc: ofMean }: CrossValidation): Estimate {
  if (!ofMean) return auc;
  const shift = auc.estimate - ofMean.estimate;
  return { ...auc, lower: clamp(ofMean.lower + shift, 0, auc.lower), upper: clamp(ofMean.upper + shift, auc.upper, 1) };
}
