import type { Task } from '../../core/job.js';
import { toCrss } from '../../crss/crss.js';
import { stratifiedFolds } from '../../numeric/folds.js';
import { type Random, randomStream } from '../../numeric/random.js';
import type { Fit } from '../fitters/fitter.js';
import { type FitterFacts, fitters, type SkippedFacts } from '../fitters/registry.js';
import type { DeriveSettings } from '../options.js';
import { type GroupSizes, patientsInSmallerGroup, type Sample, sizesOf } from '../sampling/sample.js';
import { designFor } from './design.js';
import { type Standardised, standardise } from './standardise.js';
import { rawScores } from './terms.js';

/** All that fitting needs, in a form that can go to another thread. */
export interface Training {
  settings: DeriveSettings;
  /** For each predictor, its name, and its value in every row of the file. */
  names: string[];
  values: Float64Array[];
  patients: Int32Array;
  /** The user's own folds for tuning, by row of the file. */
  folds: Int32Array | undefined;
}

/** What the fitter was given, once the gaps were dealt with. */
export interface RowsFitted {
  sizes: GroupSizes;
  imputed: number;
}

type AnyFit = Fit<FitterFacts, SkippedFacts>;
export type FittedIndex = Extract<AnyFit, { kind: 'fitted' }> & Standardised & RowsFitted;
export type FailedFit = Extract<AnyFit, { kind: 'failed' }> & RowsFitted;

/** Fewer patients in a group cannot even be cross-validated. */
const minPatients = 3;

/** The whole procedure, from rows to a standardised index. It reads no row outside the sample. */
export function fitIndex(
  { settings, names, values, patients, folds: statedFolds }: Training,
  offered: Sample,
  random: Random,
  { termsOnly }: { termsOnly: boolean },
): FittedIndex | FailedFit {
  const fitter = fitters[settings.method];
  const design = designFor(values, offered, settings.missing);
  const { sample, imputed } = design;
  const rows = { sizes: sizesOf(sample), imputed };
  const smaller = patientsInSmallerGroup(sample, patients);
  if (smaller < minPatients)
    return { ...rows, kind: 'failed', cause: { kind: 'tooFewComplete' }, facts: fitter.noFacts };

  const ofRows = (codes: Int32Array): Int32Array => sample.rows.map((row) => codes[row]!);
  const folds = statedFolds
    ? ofRows(statedFolds)
    : stratifiedFolds(sample.outcome, Math.min(10, smaller), random, ofRows(patients));
  const fit = fitter.fit(design, { settings, names, folds, termsOnly });
  if (fit.kind === 'failed') return { ...rows, ...fit };
  const standardised = standardise(design, fit.terms);
  return standardised
    ? { ...rows, ...fit, ...standardised }
    : { ...rows, kind: 'failed', cause: { kind: 'noDifference' }, facts: fitter.noFacts };
}

/** The index's CRSS for every row of the columns; NaN where a term's value is missing. */
export function crssOfRows(values: readonly Float64Array[], { terms, standard }: FittedIndex): Float64Array {
  return rawScores(values, terms).map((raw) => toCrss(raw, standard));
}

/** The fit that goes into the model. */
export const fitTask: Task<Training, Sample, FittedIndex | FailedFit> = {
  name: 'fit index',
  run: (training, sample) =>
    fitIndex(training, sample, randomStream(training.settings.seed, 'penalty folds'), { termsOnly: false }),
};
