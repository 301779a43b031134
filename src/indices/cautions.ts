import { counted } from '../core/wording.js';
import type { Notice } from '../model/schema.js';
import type { Estimate } from '../numeric/estimate.js';
import { proportionGap } from '../numeric/two-proportions.js';
import { againstChance } from '../roc/chance.js';
import type { Flow } from './cohort/flow.js';
import type { IndexResult } from './result.js';

type Aucs = Pick<IndexResult, 'auc' | 'crossValidatedAuc'>;

/** Whether the intervals of the index's own AUC and of the cross-validated one both lie clearly above .5. */
export function beatsChance({ auc, crossValidatedAuc }: Aucs): boolean {
  return auc !== null && [auc, crossValidatedAuc ?? auc].every((one) => againstChance(one) === 'better');
}

/** Whether only one of the two AUCs beats chance, or each lies outside the other's interval. */
export function aucsDisagree({ auc, crossValidatedAuc }: Aucs): boolean {
  if (!auc || !crossValidatedAuc) return false;
  const excludes = ({ lower, upper }: Estimate, { estimate }: Estimate): boolean =>
    estimate < lower || estimate > upper;
  return (
    (againstChance(auc) === 'better') !== (againstChance(crossValidatedAuc) === 'better') ||
    (excludes(auc, crossValidatedAuc) && excludes(crossValidatedAuc, auc))
  );
}

/** Whether the shares of the two groups that could not be scored differ by over ten points, and by two standard errors. */
export function losesUnevenly({ unscored, validation }: Pick<IndexResult, 'unscored' | 'validation'>): boolean {
  const [target, contrast] = [unscored.target + validation.target, unscored.contrast + validation.contrast];
  const { difference, standardError } = proportionGap([unscored.target, target], [unscored.contrast, contrast]);
  return difference > Math.max(0.1, 2 * standardError);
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
