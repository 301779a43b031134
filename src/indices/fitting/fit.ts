import { toCrss } from '../../crss/crss.js';
import type { Random } from '../../numeric/random.js';
import type { Covariates } from '../cohort/covariates.js';
import type { Fit } from '../fitters/fitter.js';
import type { PossibleLine } from '../fitters/points/lines.js';
import { type FitterFacts, fitters, type SkippedFacts } from '../fitters/registry.js';
import type { DeriveSettings } from '../options.js';
import {
  foldsOf,
  type GroupSizes,
  patientsInSmallerGroup,
  type Sample,
  sizesOf,
  subsample,
} from '../sampling/sample.js';
import { designFor, gather } from './design.js';
import { unearnedPredictors } from './gaps.js';
import { type Standardised, standardise } from './standardise.js';
import { rawScores } from './terms.js';

/** All that fitting needs, in a form that can go to another thread. */
export interface Training extends Covariates {
  settings: DeriveSettings;
  /** For each predictor, its name, and its value in every row of the file. */
  names: string[];
  values: Float64Array[];
  /** For a point score, the lines that its card may have. */
  lines?: PossibleLine[];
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
export type FittedIndex = Extract<AnyFit, { kind: 'fitted' }> & Standardised & RowsFitted & { unearned?: number[] };
export type FailedFit = Extract<AnyFit, { kind: 'failed' }> & RowsFitted;

/** Fewer patients in a group cannot even be cross-validated. */
const minPatients = 3;

/**
 * The whole procedure, from rows to a standardised index. It reads no row outside the sample. Predictors that do not
 * earn their gaps are withheld, listed as `unearned`, and the rest fitted again on the same folds.
 */
export function fitIndex(
  training: Training,
  sample: Sample,
  newStream: () => Random,
  wanted: { termsOnly: boolean },
): FittedIndex | FailedFit {
  let { values } = training;
  // A patient who lacks a predictor that is kept in cannot be won back.
  const scorable = subsample(sample, (row) => training.always.every((at) => !Number.isNaN(values[at]![row])));
  let fit = fitOnce(training, sample, newStream(), wanted);
  while (fit.kind === 'fitted') {
    const unearned = unearnedPredictors(values, scorable, fit.terms);
    if (unearned.length === 0) break;
    // Unused predictors with gaps go too, or they would take the others' places one round after another.
    const earned = new Set(fit.terms.map(({ predictor }) => predictor).filter((used) => !unearned.includes(used)));
    const empty = new Float64Array(values[0]!.length).fill(Number.NaN);
    values = values.map((column, at) =>
      earned.has(at) || sample.rows.every((row) => !Number.isNaN(column[row])) ? column : empty,
    );
    const again = fitOnce({ ...training, values }, sample, newStream(), wanted);
    if (again.kind === 'failed' || again.terms.some(({ predictor }) => values[predictor] === empty)) break;
    fit = { ...again, unearned: [...(fit.unearned ?? []), ...unearned] };
  }
  return fit;
}

function fitOnce(
  { settings, names, values, patients, always, adjusters, lines, folds: statedFolds }: Training,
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

  const folds = statedFolds
    ? sample.rows.map((row) => statedFolds[row]!)
    : foldsOf(sample, patients, Math.min(10, smaller), random);
  const covariates = { always, adjusters: designFor(adjusters, sample, 'median').columns };
  const fit = fitter.fit(design, { settings, names, lines, folds, ...covariates, termsOnly });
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

/** The CRSS of a sample's rows. With no index, every patient ties at the midpoint. */
export function crssOfSample(
  values: readonly Float64Array[],
  { rows }: Sample,
  fit: FittedIndex | FailedFit,
): Float64Array {
  if (fit.kind === 'failed' || fit.terms.length === 0) return new Float64Array(rows.length);
  const columns = fit.terms.map(({ predictor }) => gather(values[predictor]!, rows));
  return crssOfRows(columns, { ...fit, terms: fit.terms.map((term, predictor) => ({ ...term, predictor })) });
}
