// `validate` with `partlyVerified`: an index is a continuous test, and its target the disease.
import { firstAtOrAbove } from '../../roc/tally.js';
import { curvesOf } from './accuracy.js';
import { type Cohort, countPatterns, verifiedOnly } from './cohort.js';
import { falseNegativesAt } from './false-negatives.js';
import { Correction, type Figure } from './figures.js';
import type { FalseNegatives } from './result.js';
import type { CurvePoint } from './statistics.js';
import { type Stratum, strataOf, stratify } from './strata.js';

/** A scored patient's diagnosis. `other` is a verified diagnosis outside the pair. */
export type Standing = 'target' | 'contrast' | 'other' | 'unverified';

export interface CorrectedIndex {
  unverified: number;
  auc: Figure;
  naiveAuc: Figure;
  /** The target's share of the pair. */
  rbr: Figure;
  /** Those of the cuts that have a patient on each side. */
  cuts: { raw: number; crss: number | null; sensitivity: Figure; specificity: Figure }[];
  /** At the cut nearest a CRSS of 0, or with no CRSS at the middle cut. */
  falseNegatives: FalseNegatives | null;
  curves: CurvePoint[][];
  naiveCurve: CurvePoint[];
  strata: Stratum[];
}

/** Both of the pair's groups have a patient. A cut is named by its `crss` and `label`, and lies at its `score`. */
export function correctIndex(
  patients: readonly { score: number; standing: Standing }[],
  cuts: readonly { raw: number; crss: number | null; label: string; score: number }[],
  labelOf: (score: number) => string,
): CorrectedIndex {
  const cohort = cohortOf(patients);
  const [corrected, naive] = [
    Correction.of(cohort, 'beggGreenes')!,
    Correction.of(verifiedOnly(cohort), 'beggGreenes')!,
  ];
  const inside = cuts
    .map((cut) => ({ ...cut, rank: firstAtOrAbove(cohort.scores, cut.score) }))
    .filter(({ rank }) => rank > 0 && rank < cohort.scores.length);
  const offCentre = (cut: (typeof inside)[number]): number =>
    Math.abs(cut.crss ?? inside.indexOf(cut) - inside.length / 2);
  const [middle] = inside.toSorted((a, b) => offCentre(a) - offCentre(b));
  return {
    unverified: patients.filter(({ standing }) => standing === 'unverified').length,
    auc: corrected.figure({ name: 'auc' })!,
    naiveAuc: naive.figure({ name: 'auc' })!,
    rbr: corrected.figure({ name: 'prevalence', cut: 0 })!,
    cuts: inside.map(({ raw, crss, rank: cut }) => ({
      raw,
      crss,
      sensitivity: corrected.figure({ name: 'sensitivity', cut })!,
      specificity: corrected.figure({ name: 'specificity', cut })!,
    })),
    falseNegatives: middle
      ? falseNegativesAt(corrected, {
          cut: middle.crss ?? middle.raw,
          label: `${middle.label} or above`,
          rank: middle.rank,
        })
      : null,
    curves: curvesOf(corrected),
    naiveCurve: curvesOf(naive)[0]!,
    strata: strataOf(cohort, labelOf, { sign: 1 }),
  };
}

/** The unverified include people outside the pair, so the verified with other diagnoses must stand for them. */
function cohortOf(patients: Parameters<typeof correctIndex>[0]): Cohort {
  const codes = { target: 1, contrast: 0, other: 0, unverified: -1 };
  const patterns = countPatterns({
    scores: Float64Array.from(patients, ({ score }) => score),
    disease: Int8Array.from(patients, ({ standing }) => codes[standing]),
    covariates: [Float64Array.from(patients, ({ standing }) => Number(standing !== 'other'))],
  });
  return { ...stratify(patterns), covariates: [], inPair: patterns.covariates[0]! };
}
