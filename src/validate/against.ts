// A model against other scores, in a clinic's file.
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { compare } from '../indices/against/compare.js';
import { indexContender } from '../indices/against/contender.js';
import type { Comparison } from '../indices/against/result.js';
import { readRivals } from '../indices/against/rivals.js';
import type { Model } from '../model/schema.js';
import type { IndexCase } from './index-task.js';
import type { ValidateSettings } from './options.js';
import { type Clinic, rowsWith } from './sample.js';

export function compareInClinic(
  { groups }: Model,
  cases: readonly IndexCase[],
  clinic: Clinic,
  diagnosisColumns: readonly number[],
  settings: ValidateSettings,
): Comparison[] {
  if (settings.against && settings.partlyVerified)
    throw new InputError(
      message`${mention('against')} needs every diagnosis, as a score that had a say in who was diagnosed is not fairly judged on those patients.`,
      { option: 'against' },
    );
  const { labels, seed, resamples } = settings;
  const pairs = cases.map(({ index }) => index);
  const rowsOf = (group: string): number[] => rowsWith(clinic, group);
  const rivals = readRivals({ table: clinic.table, diagnosisColumns, groups, pairs, rowsOf, labels }, settings);
  return cases.flatMap(({ index, sample: { scores, codes }, baseRate }) => {
    const rows = Int32Array.from(codes.keys()).filter((row) => codes[row]! >= 0);
    const analysed = { rows, outcome: Uint8Array.from(rows, (row) => codes[row]!) };
    return compare(index, indexContender(index, scores), analysed, rivals, { baseRate, seed, resamples });
  });
}
