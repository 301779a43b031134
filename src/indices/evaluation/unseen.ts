// The one place that chooses, by the validation mode, the scores on which an index is judged.

import { toCrss } from '../../crss/crss.js';
import { sideTerms } from '../../model/parts.js';
import { auc, hasBothGroups, type Scores } from '../../roc/auc.js';
import type { Cohort } from '../cohort/cohort.js';
import { movedTotals } from '../fitters/points/moved-totals.js';
import { crssOfRows, type FittedIndex } from '../fitting/fit.js';
import { rawScores } from '../fitting/terms.js';
import type { Pair } from '../sampling/pairs.js';
import { type Sample, scoresOf } from '../sampling/sample.js';
import type { CrossValidation } from './cross-validation.js';

/** Anything that gives each row of the file a score, to be set beside the others. NaN is no score. */
export interface Indicator {
  name: string;
  kind: 'index' | 'subindex' | 'scale';
  values: Float64Array;
  /** Whether the values are CRSS. */
  isStandard: boolean;
}

/** Scores from fits that had not seen the row that they score. */
export interface Unseen {
  /** The shipped fit's scores on held-out rows, or other fits' scores on the rows that each left out. */
  source: 'validation' | 'out-of-fold';
  /** By row of the file. Only the validation rows are unseen. */
  crss: Float64Array;
  /** The CRSS of the pair's validation rows, by group, without the rows that cannot be scored. */
  scores: Scores;
  /** Empty where no unseen rows can judge them. */
  subindices: Indicator[];
  /** For each repeat of the cross-validation, an unseen CRSS for every row of `pair.all`. The default curve fits these. */
  byRepeat: Float64Array[];
}

export function unseenScores(
  { validationMode, predictors, validates }: Cohort,
  pair: Pair,
  shipped: FittedIndex,
  { outOfFold }: CrossValidation,
): Unseen {
  const values = predictors.map((predictor) => predictor.values);
  const { rows, outcome } = pair.all;
  const crss = crssOfRows(values, shipped);
  const own = Float64Array.from(rows, (row) => crss[row]!);
  const snap = snapper(own);
  const onShippedScale = (scores: Float64Array): Float64Array =>
    shipped.byLines ? movedTotals(scores, own, outcome) : scores.map(snap);
  const isHeldOut = (at: number): boolean => validationMode === 'holdout' && validates[rows[at]!]!;
  // A patient whom the shipped index cannot score says nothing about it.
  const byRepeat = outOfFold.map((repeat) =>
    onShippedScale(repeat.crss).map((score, at) => (isHeldOut(at) || Number.isNaN(own[at]) ? own[at]! : score)),
  );
  // A row outside the pair has no out-of-fold score, and needs none: the shipped fit has not seen it.
  if (validationMode === 'cross')
    for (const [at, score] of medianRepeat(pair.all, byRepeat).entries()) crss[rows[at]!] = score;
  return {
    source: validationMode === 'cross' ? 'out-of-fold' : 'validation',
    crss,
    scores: scoresOf(pair.validation, (row) => crss[row]!),
    subindices: validationMode === 'cross' ? [] : subindexIndicators(values, pair, shipped),
    byRepeat,
  };
}

/** Every repeat's scores together, by group. */
export function pooledScores(sample: Sample, byRepeat: readonly Float64Array[]): Scores {
  const repeats = byRepeat.map((crss) => scoresOf(sample, (_, at) => crss[at]!));
  const pooled = (group: keyof Scores): Float64Array =>
    Float64Array.from(repeats.flatMap((scores) => [...scores[group]]));
  return { positives: pooled('positives'), negatives: pooled('negatives') };
}

/** The repeat with the median AUC. A patient's mean over the repeats would be a bagged score, and better than the index. */
function medianRepeat(sample: Sample, byRepeat: readonly Float64Array[]): Float64Array {
  const ranked = byRepeat
    .map((crss) => {
      const scores = scoresOf(sample, (_, at) => crss[at]!);
      return { crss, area: hasBothGroups(scores) ? auc(scores) : 0.5 };
    })
    .sort((a, b) => a.area - b.area);
  return ranked[(ranked.length - 1) >> 1]!.crss;
}

/** An index has only a handful of totals where each is shared by this many patients on average. */
const patientsPerTotal = 8;

/**
 * Each fold puts a shared total at a slightly different CRSS, so a cut at that total would split its patients at
 * random. Where the shipped index has only a handful of totals, a fold's score is moved to the nearest of them.
 */
function snapper(shipped: Float64Array): (crss: number) => number {
  const totals = Float64Array.from(new Set(shipped.filter((crss) => !Number.isNaN(crss)))).sort();
  if (patientsPerTotal * totals.length > shipped.length) return (crss) => crss;
  return (crss) => {
    if (Number.isNaN(crss)) return crss;
    let [low, high] = [0, totals.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (totals[middle]! <= crss) low = middle;
      else high = middle;
    }
    const lean = crss - (totals[low]! + totals[high]!) / 2;
    return Math.abs(lean) < 1e-9 ? crss : totals[lean < 0 ? low : high]!;
  };
}

function subindexIndicators(values: Float64Array[], pair: Pair, { terms, subindices }: FittedIndex): Indicator[] {
  return subindices.map(({ side, standard }) => {
    const raws = rawScores(values, sideTerms(terms, side));
    return {
      name: pair.subindexNames[side],
      kind: 'subindex',
      values: standard ? raws.map((raw) => toCrss(raw, standard)) : raws,
      isStandard: standard !== null,
    };
  });
}
