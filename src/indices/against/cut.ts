// Each compared score's cut: one that was fixed without these patients, wherever there is one.

import { likelihoodOf } from '../../model/parts.js';
import { hair } from '../../model/published-risk.js';
import type { Index } from '../../model/schema.js';
import { curveOf, logLikelihoodRatio } from '../../probability/likelihood-ratio.js';
import type { Scores } from '../../roc/auc.js';
import { rocCurve } from '../../roc/curve.js';
import { evidenceScore } from '../../scoring/raw-score.js';
import type { Contender } from './contender.js';
import type { ComparedCut } from './result.js';

export interface AppliedCut {
  cut: ComparedCut;
  /** Whether a score, as in `oriented`, calls the target. */
  calls(score: number): boolean;
}

/** `oriented` are the contender's values times `sign`. */
export function cutFor(
  { index, grades }: Contender,
  sign: 1 | -1,
  oriented: Scores,
  stated: number | undefined,
): AppliedCut {
  const fixed =
    index &&
    modelCut(
      index,
      [...oriented.positives, ...oriented.negatives].map((score) => sign * score),
      stated,
    );
  // A model's cut calls its own target, which may be our contrast.
  if (fixed) {
    const { score, ...cut } = fixed;
    const reaches = (own: number): boolean => own >= score - (cut.origin === 'crss' ? 0 : hair);
    return { cut: { operator: sign > 0 ? '>=' : '<', ...cut }, calls: (one) => reaches(sign * one) === sign > 0 };
  }
  const { least, origin } =
    stated === undefined ? bestCut(oriented) : { least: sign * stated, origin: 'stated' as const };
  const value = sign * least + 0;
  return {
    cut: { operator: sign > 0 ? '>=' : '<=', value, ...(grades?.[value] && { label: grades[value] }), origin },
    calls: (score) => score >= least,
  };
}

function modelCut(
  index: Index,
  scores: readonly number[],
  stated: number | undefined,
): (Omit<ComparedCut, 'operator'> & { score: number }) | undefined {
  const at = (score: number, origin: ComparedCut['origin']) => ({ score, value: score, origin });
  if (stated !== undefined) return { score: evidenceScore(index, stated), value: stated, origin: 'stated' };
  if (index.standard) return at(0, 'crss');
  const likelihood = likelihoodOf(index);
  if (likelihood.kind !== 'none') {
    const curve = curveOf(likelihood);
    const neutral = Float64Array.from(new Set(scores))
      .sort()
      .find((score) => logLikelihoodRatio(curve, score) >= 0);
    if (neutral !== undefined) return at(neutral, 'neutral');
  }
  const { rows = [], targets = 0, contrasts = null } = index.evidence?.cuts ?? {};
  if (!contrasts || rows.length === 0) return undefined;
  const merit = (row: (typeof rows)[number]): number => row.targets * contrasts - row.contrasts! * targets;
  return at(rows.reduce((best, row) => (merit(row) >= merit(best) ? row : best)).score, 'printed');
}

/** Ties go to the most sensitive cut. The lowest score calls everyone, so it is no cut unless there is no other. */
function bestCut(scores: Scores): { least: number; origin: 'only' | 'youden' } {
  const points = rocCurve(scores).slice(1);
  const best = (points.length > 1 ? points.slice(0, -1) : points).reduce((found, point) =>
    point.sensitivity + point.specificity >= found.sensitivity + found.specificity - 1e-12 ? point : found,
  );
  return { least: best.cut!, origin: points.length > 2 ? 'youden' : 'only' };
}
