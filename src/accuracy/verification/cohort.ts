import { firstAtOrAbove } from '../../roc/tally.js';

/** Rows of a study. Higher scores mean disease. */
export interface Patients {
  scores: Float64Array;
  /** 1 for diseased, 0 for healthy and -1 for unverified. */
  disease: Int8Array;
  /** How many people each row stands for, which is at least 1. One each by default. */
  counts?: Float64Array;
  covariates?: readonly Float64Array[];
}

/** A number for each pattern and each thing that can be known of a patient. */
export interface ByOutcome {
  diseased: Float64Array;
  healthy: Float64Array;
  unverified: Float64Array;
}

export const outcomes = ['diseased', 'healthy', 'unverified'] as const;

/** Patients counted by pattern: those with the same score and covariates. Patterns are in ascending order of score. */
export interface Patterns extends ByOutcome {
  /** The distinct scores, ascending. A rank is a position among them. */
  scores: Float64Array;
  rank: Int32Array;
  covariates: readonly Float64Array[];
}

/** Patterns in strata: ranges of scores within which, covariates apart, verification is taken to be by chance. */
export interface Cohort extends Patterns {
  /** Each stratum's first rank. */
  starts: readonly number[];
  stratum: Int32Array;
  /** 0 for a pattern whose `healthy` have a third diagnosis: they stand for their like, who count in no figure. */
  inPair?: Float64Array;
}

export function countPatterns({ scores, disease, counts, covariates = [] }: Patients): Patterns {
  const distinct = distinctValues(scores);
  const ranks = scores.map((score) => firstAtOrAbove(distinct, score));
  // Without covariates the patterns are the ranks, and the rows need no sorting.
  const { patternOf, examples } = covariates.length > 0 ? distinctRows([ranks, ...covariates]) : { patternOf: ranks };
  const size = examples?.length ?? distinct.length;
  const counted = byOutcome(size);
  const byCode = [counted.unverified, counted.healthy, counted.diseased];
  for (let row = 0; row < scores.length; row++) byCode[disease[row]! + 1]![patternOf[row]!]! += counts?.[row] ?? 1;
  return {
    scores: distinct,
    rank: new Int32Array(size).map((_, at) => (examples ? ranks[examples[at]!]! : at)),
    covariates: covariates.map((column) => Float64Array.from(examples!, (row) => column[row]!)),
    ...counted,
  };
}

function distinctValues(values: Float64Array): Float64Array {
  const sorted = values.slice().sort();
  let size = 0;
  for (const value of sorted) if (size === 0 || value !== sorted[size - 1]) sorted[size++] = value;
  return sorted.subarray(0, size);
}

/** Each row's place among the distinct rows in ascending order, and one row for each of those. */
function distinctRows(columns: readonly Float64Array[]): { patternOf: Float64Array; examples?: number[] } {
  const compare = (a: number, b: number): number => {
    for (const column of columns) if (column[a] !== column[b]) return column[a]! - column[b]!;
    return 0;
  };
  const patternOf = new Float64Array(columns[0]!.length);
  const examples: number[] = [];
  for (const row of Array.from(patternOf.keys()).sort(compare)) {
    if (examples.length === 0 || compare(row, examples.at(-1)!) !== 0) examples.push(row);
    patternOf[row] = examples.length - 1;
  }
  return { patternOf, examples };
}

export function byOutcome(size: number): ByOutcome {
  return { diseased: new Float64Array(size), healthy: new Float64Array(size), unverified: new Float64Array(size) };
}

export function inStrata(patterns: Patterns, starts: readonly number[]): Cohort {
  let stratum = 0;
  return {
    ...patterns,
    starts,
    stratum: patterns.rank.map((rank) => (rank === starts[stratum + 1] ? ++stratum : stratum)),
  };
}

export function verifiedOf({ diseased, healthy }: ByOutcome): Float64Array {
  const verified = new Float64Array(diseased.length);
  for (let at = 0; at < verified.length; at++) verified[at] = diseased[at]! + healthy[at]!;
  return verified;
}

export function peopleOf(counts: ByOutcome): Float64Array {
  const people = verifiedOf(counts);
  for (let at = 0; at < people.length; at++) people[at]! += counts.unverified[at]!;
  return people;
}

export function sumByStratum({ starts, stratum }: Cohort, values: Float64Array): Float64Array {
  return sumBy(stratum, starts.length, values);
}

export function sumByRank({ scores, rank }: Patterns, values: Float64Array): Float64Array {
  return sumBy(rank, scores.length, values);
}

function sumBy(group: Int32Array, groups: number, values: Float64Array): Float64Array {
  const sums = new Float64Array(groups);
  for (let at = 0; at < values.length; at++) sums[group[at]!]! += values[at]!;
  return sums;
}

/** Verified patients added to a pattern or, with a negative count, taken from it. */
export interface Change {
  pattern: number;
  outcome: 'diseased' | 'healthy';
  count: number;
}

export function changed(cohort: Cohort, changes: readonly Change[]): Cohort {
  const copy = { ...cohort, diseased: cohort.diseased.slice(), healthy: cohort.healthy.slice() };
  for (const { pattern, outcome, count } of changes) copy[outcome][pattern]! += count;
  return copy;
}

/** The verified patients alone, as if they were the whole study. Any estimator gives the naive figures on them. */
export function verifiedOnly(cohort: Cohort): Cohort {
  return { ...cohort, unverified: new Float64Array(cohort.rank.length), covariates: [] };
}

/** Each value times its factor, which `places` looks up where the factors are by rank or stratum. */
export function product(values: Float64Array, factors: Float64Array, places?: Int32Array): Float64Array {
  const products = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) products[at] = values[at]! * factors[places ? places[at]! : at]!;
  return products;
}

/** The cohort with each score replaced by the number of its stratum. */
export function coarsened(cohort: Cohort): Cohort {
  const cells = outcomes.flatMap((outcome, kind) => {
    const found: [pattern: number, disease: number, count: number][] = [];
    cohort[outcome].forEach((count, pattern) => {
      if (count > 0) found.push([pattern, 1 - kind, count]);
    });
    return found;
  });
  const column = (values: ArrayLike<number>): Float64Array =>
    new Float64Array(cells.map(([pattern]) => values[pattern]!));
  const patterns = countPatterns({
    scores: column(cohort.stratum),
    disease: new Int8Array(cells.map((cell) => cell[1])),
    counts: new Float64Array(cells.map((cell) => cell[2])),
    covariates: cohort.covariates.map(column),
  });
  return inStrata(patterns, [...cohort.starts.keys()]);
}
