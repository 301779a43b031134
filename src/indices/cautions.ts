import { counted } from '../core/wording.js';
import type { Notice } from '../model/schema.js';
import { againstChance } from '../roc/chance.js';
import type { Flow } from './cohort/flow.js';
import type { IndexResult } from './result.js';

/** Whether the held-out AUC's interval lies clearly above .5. */
export function beatsChance({ auc }: Pick<IndexResult, 'auc'>): boolean {
  return auc !== null && againstChance(auc) === 'better';
}

/** What the counts are of: where ids repeat, there are fewer patients than rows. */
export function unitOf({ patients, analysed }: Flow): 'patient' | 'protocol' {
  return patients < analysed ? 'protocol' : 'patient';
}

export function validationPatients({ validation }: IndexResult, flow: Flow): string {
  return counted(validation.target + validation.contrast, unitOf(flow));
}

/** What anyone who scores a patient on an index must be told. It travels in the model file. */
export function indexNotices(index: IndexResult, flow: Flow): Notice[] {
  const { auc, validation, converged } = index;
  const notices: Notice[] = [];
  if (!auc) notices.push({ kind: 'notValidated' });
  else if (!beatsChance(index))
    notices.push({ kind: 'notAboveChance', n: validation.target + validation.contrast, unit: unitOf(flow) });
  if (!converged) notices.push({ kind: 'notConverged' });
  return notices;
}
