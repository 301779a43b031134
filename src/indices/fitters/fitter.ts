import type { Design } from '../fitting/design.js';
import type { FittedTerm } from '../fitting/terms.js';
import type { NoIndexCause } from '../no-index.js';
import type { PossibleLine } from './points/lines.js';

export interface FitContext<Settings> {
  settings: Settings;
  /** The name of each of the design's columns. */
  names: readonly string[];
  /** The fold of each of the design's rows, for tuning by cross-validation. */
  folds: Int32Array;
  /** The design's columns that must be in the index, without a penalty. */
  always: readonly number[];
  /** More columns for the design's rows, with no gaps. They are fitted without a penalty, and get no term. */
  adjusters: readonly Float64Array[];
  /** For a point score, the lines that its card may have. */
  lines?: readonly PossibleLine[];
  /** Whether only the terms will be read, so that work which serves only the facts may be skipped. */
  termsOnly: boolean;
}

/** What the search for a point score finds on its way. */
export interface OtherCards {
  /** The best card of at most 1, 2, ... lines. */
  byLines?: FittedTerm[][];
  /** Cards that fit nearly as well without one of the lines, with their gain in fit as a share of the best card's. */
  others?: { without: string; terms: FittedTerm[]; share: number }[];
}

/** The facts are the fitter's own. They are plain data, tagged by `method`, and become keys of the pair's result. */
export type Fit<Facts, SkippedFacts> =
  | ({ kind: 'fitted'; terms: FittedTerm[]; converged: boolean; facts: Facts } & OtherCards)
  | { kind: 'failed'; cause: NoIndexCause; facts: SkippedFacts };

/** One way to get from rows to the terms of an index. Gaps, standard scores and validation are handled around it. */
export interface Fitter<Settings, Facts, SkippedFacts> {
  /** For the model's provenance, which says "Derived by ...". */
  description: string;
  /** The facts of a pair that fails outside the fitter. */
  noFacts: SkippedFacts;
  /** Throws an `InputError` if the fitter's options conflict. */
  checkSettings(settings: Settings): void;
  /** A high score must point to outcome 1. */
  fit(design: Design, context: FitContext<Settings>): Fit<Facts, SkippedFacts>;
}
