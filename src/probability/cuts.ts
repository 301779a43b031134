import { rawAt, toCrss } from '../crss/crss.js';
import { leastPatients } from '../data/few.js';
import type { Cuts, FallibleDiagnosis, Standard } from '../model/schema.js';
import type { Estimate } from '../numeric/estimate.js';
import { clamp } from '../numeric/summary.js';
import { wilsonInterval } from '../numeric/wilson.js';
import type { Scores } from '../roc/auc.js';
import { outOfFoldWidening } from './smoothed/curve.js';

/** Counts are kept at tenths of a CRSS point: fine enough for any table, and not a list of patients' scores. */
const cutsPerPoint = 10;

/**
 * Counts each group at or above each cut, a cut being the raw score that a table prints. The scores are CRSS on a
 * standard, or else raw scores, which are cut at the multiples of a step.
 */
export function countCuts(
  { positives, negatives }: Scores,
  scale: Standard | { step: number },
  fallibleDiagnosis?: FallibleDiagnosis,
): Cuts {
  const step = 'step' in scale ? scale.step : 1 / cutsPerPoint;
  const highestCut = (score: number): number => {
    if ('step' in scale) return Math.floor(score / step + 1e-6);
    let cut = Math.floor(clamp(score, -1e6, 1e6) * cutsPerPoint) + 2;
    for (let tries = 0; tries < 4 && toCrss(rawAt(cut / cutsPerPoint, scale), scale) > score; tries++) cut--;
    return cut;
  };
  const tally = new Map<number, [number, number]>();
  [positives, negatives].forEach((scores, group) => {
    for (const cut of scores.map(highestCut)) {
      if (!tally.has(cut)) tally.set(cut, [0, 0]);
      tally.get(cut)![group]!++;
    }
  });
  let [targets, contrasts] = [0, 0];
  const rows = [...tally]
    .sort((a, b) => b[0] - a[0])
    .map(([cut, counts]) => {
      targets += counts[0];
      contrasts += counts[1];
      return { score: Number((cut * step).toPrecision(15)), targets, contrasts };
    });
  return { step, targets, contrasts, ...(fallibleDiagnosis && { fallibleDiagnosis }), rows };
}

/** The cuts without those that leave only a few patients beyond them, whose scores they would give away. */
export function withoutTails(cuts: Cuts, leastRows = leastPatients): Cuts {
  const { rows, step } = cuts;
  const sizeOf = ({ targets, contrasts }: Pick<Cuts, 'targets' | 'contrasts'>): number => targets + (contrasts ?? 0);
  const first = rows.findIndex((row) => sizeOf(row) >= leastRows);
  const last = rows.findLastIndex((row) => sizeOf(cuts) - sizeOf(row) >= leastRows);
  // An end that many patients share, such as a floor, singles nobody out.
  const endsOnMany = last === rows.length - 2;
  if (first < 0 || (first > last && !endsOnMany)) return { ...cuts, known: { min: step, max: 0 }, rows: [] };
  const known = {
    ...(!endsOnMany && { min: Number((rows[last + 1]!.score + step).toPrecision(15)) }),
    ...(first > 0 && { max: rows[first]!.score }),
  };
  return { ...cuts, known, rows: rows.slice(first, endsOnMany ? undefined : last + 1) };
}

/** How many of each group are at or above a CRSS; null between and beyond the cuts that the model knows. */
export function countsAt(cuts: Cuts, crss: number): { targets: number; contrasts: number | null } | null {
  const steps = crss / cuts.step;
  if (Math.abs(steps - Math.round(steps)) > 1e-6) return null;
  if (cuts.listedOnly) return cuts.rows.find((row) => Math.abs(row.score - crss) < cuts.step / 2) ?? null;
  const { min = -Infinity, max = Infinity } = cuts.known ?? {};
  if (crss < min - cuts.step / 2 || crss > max + cuts.step / 2) return null;
  return (
    cuts.rows.findLast((row) => row.score > crss - cuts.step / 2) ?? { targets: 0, contrasts: cuts.contrasts && 0 }
  );
}

/** Wilson's 95% limits of a cut's sensitivity and specificity. */
export type CutLimits = Record<`${'sensitivity' | 'specificity'}${'Lower' | 'Upper'}`, number | null>;

export function cutLimits(cuts: Cuts | undefined, score: number): CutLimits {
  const counts = cuts ? countsAt(cuts, score) : null;
  const designEffect = cuts?.outOfFold ? outOfFoldWidening ** 2 : 1;
  const limits = (count: number, total: number): Estimate => wilsonInterval(count / designEffect, total / designEffect);
  const sensitivity = counts && cuts?.targets ? limits(counts.targets, cuts.targets) : null;
  const specificity = counts && cuts?.contrasts ? limits(cuts.contrasts - counts.contrasts!, cuts.contrasts) : null;
  return {
    sensitivityLower: sensitivity?.lower ?? null,
    sensitivityUpper: sensitivity?.upper ?? null,
    specificityLower: specificity?.lower ?? null,
    specificityUpper: specificity?.upper ?? null,
  };
}

export interface CutStatistics {
  sensitivity: number | null;
  specificity: number | null;
  ppv: number | null;
  npv: number | null;
  hitRate: number | null;
}

/** The statistics of calling the target at or above a CRSS. A predictive value with no cases behind it is null. */
export function cutStatistics(cuts: Cuts | undefined, crss: number, relativeBaseRate: number | null): CutStatistics {
  const counts = cuts ? countsAt(cuts, crss) : null;
  const sensitivity = counts && cuts?.targets ? counts.targets / cuts.targets : null;
  const specificity = counts && cuts?.contrasts ? 1 - counts.contrasts! / cuts.contrasts : null;
  if (sensitivity === null || specificity === null || relativeBaseRate === null)
    return { sensitivity, specificity, ppv: null, npv: null, hitRate: null };
  const [truePositive, falseNegative] = [relativeBaseRate * sensitivity, relativeBaseRate * (1 - sensitivity)];
  const [trueNegative, falsePositive] = [
    (1 - relativeBaseRate) * specificity,
    (1 - relativeBaseRate) * (1 - specificity),
  ];
  const share = (right: number, wrong: number): number | null => (right + wrong > 0 ? right / (right + wrong) : null);
  return {
    sensitivity,
    specificity,
    ppv: share(truePositive, falsePositive),
    npv: share(trueNegative, falseNegative),
    hitRate: truePositive + trueNegative,
  };
}
