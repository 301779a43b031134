// A derived model's differential, checked on patients whom no pair's weights or curve have seen.

import { groupNames, linksOf } from '../../model/differential.js';
import { likelihoodOf } from '../../model/parts.js';
import type { Model } from '../../model/schema.js';
import { randomStream } from '../../numeric/random.js';
import { ratioMatrix } from '../../probability/coupling.js';
import { curveOf, type FittedLikelihood, logLikelihoodRatio } from '../../probability/likelihood-ratio.js';
import type { Derived } from '../evaluation/evaluate.js';
import type { DeriveSettings } from '../options.js';
import type { SampledCohort } from '../sampling/hold-out.js';
import { type DifferentialAccuracy, judgeDifferential } from './differential.js';

/**
 * Only the pairs that hold a patient's diagnosis were fitted on that patient. In those, the score and the curve come from
 * fits without the patient's fold; in all others they are the model's own. So the pairs need no folds in common.
 *
 * @param heldOut For each of `derived`, the log ratios of `unseenLogRatios`. Null, where it gave none, counts as no evidence.
 */
export function unseenDifferential(
  model: Model,
  { groups, diagnoses, patients, validates, order }: SampledCohort,
  derived: readonly Derived[],
  heldOut: readonly (Float64Array | null)[],
  { seed, resamples }: Pick<DeriveSettings, 'seed' | 'resamples'>,
): DifferentialAccuracy | null {
  const names = groupNames(model);
  const links = linksOf(model, names).map((link) => {
    const at = model.indices.indexOf(link.index);
    const curve = curveOf(likelihoodOf(link.index) as FittedLikelihood);
    return { ...link, curve, scores: derived[at]!.unseen.crss, heldOut: heldOut[at] };
  });
  if (names.length < 3 || links.length === 0) return null;

  const groupsOf = (row: number): number[] =>
    groups.flatMap(({ code }, at) => (diagnoses.ofRow[row]!.includes(code) ? at : []));
  // By patient, as another row's diagnosis would have put the patient into further pairs.
  const ofPatient = new Map<number, Set<number>>();
  for (const row of order)
    ofPatient.set(patients[row]!, new Set([...(ofPatient.get(patients[row]!) ?? []), ...groupsOf(row)]));
  const offered = [...order].filter((row) => validates[row] && groupsOf(row).length > 0);
  const single = offered.filter((row) => ofPatient.get(patients[row]!)!.size === 1);
  const rows = single.filter((row) => links.every(({ scores }) => !Number.isNaN(scores[row])));
  const truths = rows.map((row) => groupsOf(row)[0]!);
  const ratios = ratioMatrix(names.length);
  return judgeDifferential(
    {
      names,
      truths,
      owners: rows.map((row) => patients[row]!),
      excluded: { severalDiagnoses: offered.length - single.length, unscored: single.length - rows.length },
      ratiosOf(patient) {
        const [row, truth] = [rows[patient]!, truths[patient]];
        for (const { target, contrast, curve, scores, heldOut } of links) {
          const isOwn = truth === target || truth === contrast;
          ratios.set(
            target,
            contrast,
            Math.exp(isOwn ? (heldOut?.[row] ?? 0) : logLikelihoodRatio(curve, scores[row]!)),
          );
        }
        return ratios.get;
      },
    },
    () => ({ random: randomStream(seed, 'differential'), resamples }),
  );
}
