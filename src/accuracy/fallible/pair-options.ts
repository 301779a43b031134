// The options of `fallible` as `derive` and `validate` take them: the diagnosis is the reference, and the target is positive.

import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { type Message, mention, message } from '../../core/message.js';
import type { Given, Option } from '../../core/options.js';
import { accuracy } from '../../core/values.js';
import type { FallibleDiagnosis } from '../../model/schema.js';
import { referenceOptions as shared } from './options.js';
import { checkReference, statedReference } from './reference.js';

function reworded<Schema extends v.GenericSchema>(base: Option<Schema>, label: string, help: string): Option<Schema> {
  return { ...base, label, help, advanced: true };
}

const optionalAccuracy = { ...shared.referenceSensitivity, schema: v.optional(accuracy()) };
const carried = 'The limits then carry its uncertainty.';

export const fallibleDiagnosisOptions = {
  /** For two groups, A and B: the probability that a true A is diagnosed A. Adds bounds on true accuracy. */
  referenceSensitivity: reworded(
    optionalAccuracy,
    'Accuracy of the first diagnosis',
    "For two groups, A and B: the probability that a true A is diagnosed A. It adds bounds on the index's true accuracy to each cut.",
  ),
  /** The probability that a true B is diagnosed B. Goes with `referenceSensitivity`. */
  referenceSpecificity: reworded(
    optionalAccuracy,
    'Accuracy of the second diagnosis',
    'The probability that a true B is diagnosed B.',
  ),
  /** The share of true A among A and B. Give this or `sampling: 'consecutive'`. */
  prevalence: reworded(
    shared.prevalence,
    'True share of the first diagnosis',
    'The share of true A among A and B where these patients were seen. Leave it out if the sampling was consecutive.',
  ),
  /** `consecutive` if patients entered whatever their diagnosis, so that the sample can estimate that share. */
  sampling: { ...shared.sampling, advanced: true },
  /** How many true A `referenceSensitivity` was measured in. The limits then carry its uncertainty. */
  referenceSensitivityN: reworded(
    shared.referenceSensitivityN,
    "Patients behind the first diagnosis's accuracy",
    `How many true A the first probability was measured in. ${carried}`,
  ),
  /** How many true B `referenceSpecificity` was measured in. The limits then carry its uncertainty. */
  referenceSpecificityN: reworded(
    shared.referenceSpecificityN,
    "Patients behind the second diagnosis's accuracy",
    `How many true B the second probability was measured in. ${carried}`,
  ),
  /** How many people `prevalence` was measured in. The limits then carry its uncertainty. */
  prevalenceN: shared.prevalenceN,
};

type Settings = Given<typeof fallibleDiagnosisOptions> & { resamples: number; seed: number };

/**
 * What the options say of the diagnosis, if anything. `pairs` counts the pairs being analysed, and `mend` says how to
 * get down to one.
 */
export function fallibleDiagnosisOf(settings: Settings, pairs: number, mend: Message): FallibleDiagnosis | undefined {
  const keys = Object.keys(fallibleDiagnosisOptions) as (keyof Settings)[];
  const given = keys.find((key) => settings[key] !== undefined);
  if (!given) return undefined;
  const { referenceSensitivity, referenceSpecificity, resamples, seed } = settings;
  if (referenceSensitivity === undefined || referenceSpecificity === undefined) {
    const problem = message`${mention(given)} is for a diagnosis that makes errors, which needs both ${mention('referenceSensitivity')} and ${mention('referenceSpecificity')}.`;
    throw new InputError(problem, { option: given });
  }
  if (pairs !== 1)
    throw new InputError(message`${mention(given)} is for exactly two groups. ${mend}`, { option: given });
  const stated = statedReference({ ...settings, referenceSensitivity, referenceSpecificity });
  checkReference(stated);
  return { ...stated, resamples, seed };
}
