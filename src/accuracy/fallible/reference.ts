import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { percent, significant } from '../../core/wording.js';
import { impliedPrevalence, type Reference, roundingSlack } from './equations.js';
import { leastShare, type ReferenceOptions, referenceOptions } from './options.js';

/** Refuses what is wrong whatever the data. */
export function checkReference(options: ReferenceOptions): void {
  const { referenceSensitivity, referenceSpecificity, prevalence, sampling, prevalenceN } = options;
  const sum = referenceSensitivity + referenceSpecificity;
  if (sum <= 1 + roundingSlack) {
    const problem = message`The reference is no better than chance: ${mention('referenceSensitivity')} and ${mention('referenceSpecificity')} add up to ${significant(sum)}, and must add up to more than 1. Such a reference cannot validate a test. Check both figures.`;
    throw new InputError(problem, { option: 'referenceSensitivity' });
  }
  if (prevalence === undefined && sampling !== 'consecutive') {
    const problem = message`The true prevalence is needed. State it with ${mention('prevalence')}. Or, only if people entered the study whatever their diagnosis, estimate it with ${mention('sampling', 'consecutive')}.`;
    throw new InputError(problem, { option: 'prevalence' });
  }
  if (sampling === 'consecutive' && (prevalence ?? prevalenceN) !== undefined) {
    const option = prevalence === undefined ? 'prevalenceN' : 'prevalence';
    const problem = message`${mention('sampling', 'consecutive')} estimates the prevalence from the sample, so it cannot go with ${mention(option)}. Give one of them.`;
    throw new InputError(problem, { option });
  }
}

/** Whether anything but the test's own results was measured with error. */
export function isUncertain(options: ReferenceOptions): boolean {
  const { sampling, referenceSensitivityN, referenceSpecificityN, prevalenceN } = options;
  return sampling === 'consecutive' || (referenceSensitivityN ?? referenceSpecificityN ?? prevalenceN) !== undefined;
}

/** The reference, with the stated prevalence or else the one that the sample's share of reference positives implies. */
export function referenceOf(options: ReferenceOptions, positiveShare: number): Reference {
  const accuracy = { sensitivity: options.referenceSensitivity, specificity: options.referenceSpecificity };
  return { ...accuracy, prevalence: options.prevalence ?? impliedPrevalence(positiveShare, accuracy) };
}

export interface ImpossiblePrevalence {
  /** The stated figure that would explain it by being too low. */
  tooLow: 'referenceSensitivity' | 'referenceSpecificity';
  reason: string;
}

/** Why a sample with this share of reference positives gives no prevalence between 0 and 1, if it does not. */
export function impossiblePrevalence(
  options: ReferenceOptions,
  positiveShare: number,
): ImpossiblePrevalence | undefined {
  const { sensitivity, specificity, prevalence } = referenceOf(options, positiveShare);
  if (options.prevalence !== undefined || (prevalence >= leastShare && prevalence <= 1 - leastShare)) return undefined;
  const [cause, measure] =
    prevalence < 0.5
      ? [`its false positives alone would make ${percent(1 - specificity, 1)}`, 'specificity']
      : [`it would find only ${percent(sensitivity, 1)} if everyone were a case`, 'sensitivity'];
  const reason = `The sample implies an impossible prevalence: the reference calls ${percent(positiveShare, 1)} positive, but ${cause}. Either its stated ${measure} is too low, or the sample is too small or not consecutive.`;
  return { tooLow: prevalence < 0.5 ? 'referenceSpecificity' : 'referenceSensitivity', reason };
}

/** Those of an analysis's options that are about the reference and the prevalence. */
export function statedReference(options: ReferenceOptions): ReferenceOptions {
  return Object.fromEntries(
    Object.entries(options).filter(([key]) => Object.hasOwn(referenceOptions, key)),
  ) as ReferenceOptions;
}
