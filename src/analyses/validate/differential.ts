// What validate says of all the diagnoses together.

import { faultsAmong } from '../../indices/performance/findings.js';
import type { Block } from '../../report/report.js';
import { againstChance } from '../../roc/chance.js';
import type { IndexValidation, Localization, ValidateResult } from '../../validate/result.js';
import { differentialText, differentialVerdict } from '../differential-blocks.js';
import { hasManyPairs, pairOverview } from '../pair-overview.js';
import { groupDoubts } from '../performance/doubts.js';
import { unitOf } from './verdicts.js';

/** The differential's verdict, and then the pairs' own, which an overview replaces where they are many. */
export function withDifferentialVerdict(result: ValidateResult, ofPairs: Block[]): Block[] {
  const { indices, differential } = result;
  const joint = differentialVerdict(differential, unitOf(result));
  if (!hasManyPairs(indices.length)) return [...joint, ...ofPairs];
  const groups = [...new Set([...indices.map(({ target }) => target), ...indices.map(({ contrast }) => contrast)])];
  const standings = indices.map((index) => ({ ...index, doubts: doubtsOf(index) }));
  return [...joint, ...pairOverview(groups, standings, 'AUC', ofPairs)];
}

function doubtsOf(index: IndexValidation): string[] {
  const { auc, calibration } = index;
  if (!auc) return ['Not checked'];
  const standing = {
    better: [],
    unclear: ['Not shown to beat chance'],
    reversed: ['Pointing the wrong way, so check the labels'],
  }[againstChance(auc)];
  const faults = faultsAmong(calibration?.findings ?? []);
  return [...standing, ...faults.map((fault) => `Probabilities ${fault}`), ...groupDoubts(index)];
}

/** What became of the localized model's differential. */
export function localDifferentialLines({ model, differential }: Localization): string[] {
  const isWithheld = model?.differential?.kind === 'withheld';
  return [
    ...(differential
      ? [`Its differential, with cross-validated curves: ${differentialText(differential, 'patient')}`]
      : []),
    ...(isWithheld ? ['It gives no differential: that needs every pair to be localized and checked together.'] : []),
  ];
}
