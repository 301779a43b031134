import { InputError } from '../../core/errors.js';
import type { Task } from '../../core/job.js';
import { primaryStandard, subindexStandard } from '../../crss/crss.js';
import { sideTerms } from '../../model/parts.js';
import type { Standard, Subindex } from '../../model/schema.js';
import { stratifiedFolds } from '../../numeric/folds.js';
import { type Random, randomStream } from '../../numeric/random.js';
import { extent, mean } from '../../numeric/summary.js';
import { fitPenalised, type PenaltyCurve, type PenaltyRule } from '../fitters/penalty.js';
import type { DeriveSettings } from '../options.js';
import { type GroupSizes, patientsInSmallerGroup, type Sample, scoresOf, sizesOf } from '../sampling/sample.js';
import { type Design, designFor } from './design.js';
import { type IntegerWeights, integerWeights, type Weight, weightedSums } from './weights.js';

/** All that fitting needs, in a form that can go to another thread. */
export interface Training extends PenaltyRule, Pick<DeriveSettings, 'missing' | 'seed'> {
  /** For each predictor, its value in every row of the file. */
  values: Float64Array[];
  patients: Int32Array;
  folds: Int32Array | undefined;
}

export interface Fitted extends IntegerWeights {
  lambda: number;
  intercept: number;
  coefficients: Float64Array;
  standard: Standard;
  subindices: Omit<Subindex, 'name'>[];
  converged: boolean;
  /** Whether the index puts every fitted patient on the right side of one cut. */
  separated: boolean;
}

export interface Attempt {
  /** The index, or why there is none. */
  outcome: Fitted | string;
  sizes: GroupSizes;
  imputed: number;
  curve: PenaltyCurve | null;
}

/** Fewer patients in a group cannot even be cross-validated. */
const leastPatients = 3;

/** The whole procedure, from rows to a standardised index. It reads no row outside the sample. */
export function fitIndex(training: Training, offered: Sample, random: Random, stopEarly: boolean): Attempt {
  const design = designFor(training.values, offered, training.missing);
  const { sample, imputed } = design;
  const attempt = { sizes: sizesOf(sample), imputed, curve: null };
  const smaller = patientsInSmallerGroup(sample, training.patients);
  if (smaller < leastPatients)
    return { ...attempt, outcome: 'too few patients have complete data; try without --missing drop' };
  const ofRows = (codes: Int32Array): Int32Array => sample.rows.map((row) => codes[row]!);
  const folds = training.folds
    ? ofRows(training.folds)
    : stratifiedFolds(sample.outcome, Math.min(10, smaller), random, ofRows(training.patients));
  try {
    const { fit, curve } = fitPenalised(design, folds, training, stopEarly);
    const index = standardise(design, integerWeights(design.columns, fit.coefficients));
    const { lambda, intercept, coefficients, converged } = fit;
    const empty = curve
      ? 'no predictor improved the cross-validated fit enough'
      : 'the lasso keeps no predictor at this penalty';
    return { ...attempt, curve, outcome: index ? { ...index, lambda, intercept, coefficients, converged } : empty };
  } catch (error) {
    // The lasso refuses folds that leave it one group. That concerns this pair alone.
    if (error instanceof InputError) return { ...attempt, outcome: 'one fold holds all the patients of a group' };
    throw error;
  }
}

function standardise(
  { columns, sample }: Design,
  integers: IntegerWeights,
): Omit<Fitted, 'lambda' | 'intercept' | 'coefficients' | 'converged'> | null {
  const byGroup = (weights: Weight[]): Record<keyof GroupSizes, Float64Array> => {
    const sums = weightedSums(columns, weights);
    const { positives, negatives } = scoresOf(sample, (_, at) => sums[at]!);
    return { target: positives, contrast: negatives };
  };
  const { target, contrast } = byGroup(integers.weights);
  const standard = primaryStandard(mean(target), mean(contrast));
  if (!standard) return null;
  const subindices = (
    [
      ['target', 'contrast'],
      ['contrast', 'target'],
    ] as const
  ).flatMap(([side, other]) => {
    const weights = sideTerms(integers.weights, side);
    const sums = byGroup(weights);
    return weights.length > 0 ? [{ side, standard: subindexStandard(mean(sums[side]), mean(sums[other])) }] : [];
  });
  return { ...integers, standard, subindices, separated: extent(target)[0] > extent(contrast)[1] };
}

export const fitTask: Task<Training, Sample, Attempt> = {
  name: 'fit index',
  run: (training, sample) => fitIndex(training, sample, randomStream(training.seed, 'penalty folds'), false),
};
