import { typedNumber } from '../../core/typed-number.js';
import { exportOptions } from '../../export/options.js';
import type { Model } from '../../model/schema.js';
import type { ClinicRates } from '../clinic-rates.js';
import { type Answered, flagTexts } from './answers.js';

/**
 * The base rates to build into an export, so that it gives the screen's probabilities: a relative base rate among the
 * `fields` of the model on show, or else the clinic's.
 */
export function exportRates(model: Model, clinic: ClinicRates, fields: readonly Answered[] = []): Answered[] {
  const [index, rbr] = ['index', 'rbr'].map((wanted) => fields.find(({ key }) => key === wanted));
  if (rbr && flagTexts(rbr).length > 0 && !isList(flagTexts(rbr)[0]!))
    return [...(index ? [index] : []), { ...rbr, option: exportOptions.rbr }];
  const answer = clinic.of(model);
  const hasPair = model.indices.some(({ target, contrast }) => answer.has(target) && answer.has(contrast));
  return hasPair ? [{ key: 'baseRates', option: exportOptions.baseRates, answer }] : [];
}

/** A lookup table may be drawn for several, none of which is then the clinic's. */
function isList(text: string): boolean {
  return /[,;]/.test(text) && typedNumber(text) === undefined;
}
