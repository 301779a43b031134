import type { BoundedCuts } from '../accuracy/fallible/cut-bounds.js';
import type { FallibleDiagnosis, Model } from '../model/schema.js';
import { countCuts, withoutTails } from '../probability/cuts.js';
import { splitByOutcome } from '../roc/auc.js';
import { lookupTables } from '../scoring/lookup.js';
import type { IndexCase } from './index-task.js';

/** Bounds on the index's true accuracy in these patients, at each cut of its lookup table. */
export function trueAccuracy(
  model: Model,
  { index, sample, scale }: IndexCase,
  diagnosis: FallibleDiagnosis,
): BoundedCuts {
  const cuts = withoutTails(
    countCuts(splitByOutcome(sample.scores, sample.codes), scale, diagnosis),
    sample.repeats.discreetRows,
  );
  const { boundsBasis, rows } = lookupTables({
    ...model,
    indices: [{ ...index, evidence: { source: '', notices: [], cuts } }],
    // The counts are of these patients, so the rows span their scores.
    provenance: [{ action: 'derived', description: '' }],
  }).tables[0]!;
  return {
    index: index.name,
    target: index.target,
    boundsBasis,
    rows: rows.map(({ raw, crss, label, sensitivity, specificity, trueSensitivity, trueSpecificity }) => ({
      raw,
      crss,
      label,
      sensitivity,
      specificity,
      trueSensitivity,
      trueSpecificity,
    })),
  };
}
