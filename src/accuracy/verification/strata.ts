// Strata depend on the scores and on who was verified, never on the disease, so choosing them biases nothing.
import { clamp, sum } from '../../numeric/summary.js';
import { firstAtOrAbove } from '../../roc/tally.js';
import { type Cohort, inStrata, type Patterns, peopleOf, sumByRank, sumByStratum, verifiedOf } from './cohort.js';
import type { Scale } from './scale.js';

/** A test with up to this many results is ordinal, and each result is a stratum. */
export const mostOrdinalResults = 12;

/** Fewer verified patients than this for each stratum would leave some empty by chance alone. */
const verifiedPerStratum = 15;

/** The likelihood-ratio statistic that shows a step in the share verified. Chance reaches it in about 1 stratum of 300. */
const clearStep = 15;

/** How many people, and how many verified people, lie below each rank. The last entry is the total. */
interface Below {
  people: Float64Array;
  verified: Float64Array;
}

/**
 * Deciles, or `count` equal groups, which give way to the `cuts` (as ranks) and to any clear step in the share
 * verified: a referral threshold inside a stratum would let its high scorers speak for its low scorers.
 */
export function stratify(patterns: Patterns, cuts: readonly number[] = [], count?: number): Cohort {
  const ranks = patterns.scores.length;
  if (ranks <= (count ?? mostOrdinalResults)) return inStrata(patterns, [...patterns.scores.keys()]);
  const below = countsBelow(patterns);
  const groups = count ?? clamp(Math.floor(below.verified[ranks]! / verifiedPerStratum), 2, 10);
  const even = evenStarts(below.people, groups);
  const edges = ascending([0, ...even, ...cuts, ranks]);
  const steps = edges.slice(1).flatMap((end, at) => stepsWithin(below, edges[at]!, end, 2));
  const kept = [0, ...cuts, ...steps, ranks];
  const half = below.people[ranks]! / groups / 2;
  for (const start of even)
    if (kept.every((other) => Math.abs(below.people[start]! - below.people[other]!) >= half)) kept.push(start);
  // Where nearly all share one score, the rest still need a stratum of their own.
  if (kept.length === 2) kept.push(even[0]!);
  return inStrata(patterns, ascending(kept).slice(0, -1));
}

/** The rank that comes nearest to having half of the people below it. */
export function medianStart(cohort: Cohort): number {
  const { people } = countsBelow(cohort);
  const distance = (start: number): number => Math.abs(people[start]! - people.at(-1)! / 2);
  return cohort.starts.slice(1).reduce((best, start) => (distance(start) < distance(best) ? start : best));
}

function ascending(ranks: readonly number[]): number[] {
  return [...new Set(ranks)].sort((a, b) => a - b);
}

function countsBelow(patterns: Patterns): Below {
  const running = (counts: Float64Array): Float64Array => {
    const byRank = sumByRank(patterns, counts);
    const below = new Float64Array(byRank.length + 1);
    for (let rank = 0; rank < byRank.length; rank++) below[rank + 1] = below[rank]! + byRank[rank]!;
    return below;
  };
  return { people: running(peopleOf(patterns)), verified: running(verifiedOf(patterns)) };
}

function evenStarts(people: Float64Array, groups: number): number[] {
  return Array.from({ length: groups - 1 }, (_, at) => {
    const wanted = ((at + 1) * people.at(-1)!) / groups;
    const above = firstAtOrAbove(people, wanted);
    const nearest = people[above]! - wanted <= wanted - people[above - 1]! ? above : above - 1;
    return clamp(nearest, 1, people.length - 2);
  });
}

/** Binary segmentation, `depth` times over, of the ranks from `from` up to `to`. */
function stepsWithin(below: Below, from: number, to: number, depth: number): number[] {
  if (depth === 0) return [];
  const logLikelihood = (start: number, end: number): number => {
    const [people, verified] = [
      below.people[end]! - below.people[start]!,
      below.verified[end]! - below.verified[start]!,
    ];
    if (verified === 0 || verified === people) return 0;
    return verified * Math.log(verified / people) + (people - verified) * Math.log(1 - verified / people);
  };
  let [step, best] = [0, logLikelihood(from, to) + clearStep / 2];
  for (let rank = from + 1; rank < to; rank++) {
    const split = logLikelihood(from, rank) + logLikelihood(rank, to);
    if (split > best) [step, best] = [rank, split];
  }
  return step === 0
    ? []
    : [...stepsWithin(below, from, step, depth - 1), step, ...stepsWithin(below, step, to, depth - 1)];
}

export interface Stratum {
  /** Its results, such as `0.4 to 1.1` or, at an end of a continuous test, `7.2 or above`. */
  label: string;
  people: number;
  verified: number;
  diseased: number;
}

/** For the report. Neighbouring strata with nobody verified are merged. `sign` is -1 where the labels fall as the scores rise. */
export function strataOf(
  cohort: Cohort,
  labelOf: (score: number) => string,
  { sign, grades }: Omit<Scale, 'scores'>,
): Stratum[] {
  const { scores, starts } = cohort;
  const [text, top] = [(rank: number): string => labelOf(scores[rank]!), scores.length - 1];
  const [down, up] = sign > 0 ? ['below', 'above'] : ['above', 'below'];
  // The lowest and highest scores of a continuous test are each one patient's, so its ends are left open.
  const isOpen = !grades && scores.length > mostOrdinalResults;
  const rangeOf = (from: number, to: number): string => {
    if (isOpen && from === 0) return to === 0 ? `${down} ${text(1)}` : `${text(to)} or ${down}`;
    if (isOpen && to === top) return from === top ? `${up} ${text(top - 1)}` : `${text(from)} or ${up}`;
    return [...new Set([text(from), text(to)])].join(' to ');
  };
  const [people, verified, diseased] = [peopleOf(cohort), verifiedOf(cohort), cohort.diseased].map((counts) =>
    sumByStratum(cohort, counts),
  );
  const firsts = [...starts.keys()].filter((at) => verified![at]! > 0 || verified![at - 1] !== 0);
  return firsts.map((at, place) => {
    const next = firsts[place + 1] ?? starts.length;
    return {
      label: rangeOf(starts[at]!, (starts[next] ?? scores.length) - 1),
      people: sum(people!.subarray(at, next)),
      verified: verified![at]!,
      diseased: diseased![at]!,
    };
  });
}
