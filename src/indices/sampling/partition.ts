// Which rows are fitted, and which check the fit.

import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import type { Table } from '../../data/table.js';
import type { DeriveSettings } from '../options.js';
import { statedSplit } from './split.js';

/** `holdout` checks the fit on rows that were kept back. `cross` fits all rows, and checks their out-of-fold scores. */
export type ValidationMode = 'holdout' | 'cross';

export interface Partition {
  validationMode: ValidationMode;
  /** For each row of the file, whether it is fitted, and whether it may check the fit. Under `cross` it does both. */
  calibrates: boolean[];
  validates: boolean[];
}

/** Each array has one entry for each row of the file. */
export interface RowsToPartition {
  table: Table;
  diagnoses: readonly (readonly number[])[];
  /** Whether the row has one of the diagnoses to tell apart. */
  inGroup: boolean[];
  patients: Int32Array;
  splitColumn: number | undefined;
}

/** The user's own split, or else all rows. A random split needs the predictors, so `withHoldOut` draws it later. */
export function partitionRows(
  { table, inGroup, patients, splitColumn }: RowsToPartition,
  { validation }: Pick<DeriveSettings, 'validation'>,
): Partition {
  if (splitColumn === undefined)
    return { validationMode: 'cross', calibrates: inGroup, validates: inGroup.map(() => true) };
  if (validation === 'cross') {
    const problem = message`${mention('validation', 'cross')} fits all rows, so it has no use for ${mention('splitColumn')}.`;
    throw new InputError(problem, { option: 'splitColumn' });
  }
  const validates = statedSplit(table, splitColumn, inGroup, patients);
  return {
    validationMode: 'holdout',
    calibrates: inGroup.map((analysed, row) => analysed && !validates[row]),
    validates,
  };
}
