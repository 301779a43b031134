// The columns that are fitted without a penalty: those that every index must hold, and those that none may.

import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { requireColumns } from '../../data/column-list.js';
import { columnType } from '../../data/column-type.js';
import { numberColumn } from '../../data/numbers.js';
import type { ColumnRole } from '../../data/roles/role.js';
import { placeIn, type Table } from '../../data/table.js';
import type { DeriveSettings } from '../options.js';
import type { LeftOut, predictorColumns } from './predictor-columns.js';
import { type Predictor, readPredictors } from './predictors.js';

export interface Covariates {
  /** The positions of the predictors that are kept in. */
  always: number[];
  /** Fitted beside the predictors, and left out of the score. For every row of the file; NaN where missing. */
  adjusters: Float64Array[];
}

type Offer = ReturnType<typeof predictorColumns>;
type Use = 'always' | 'adjust';

/** A column to adjust for that has no more values than this holds categories, even if they are coded as numbers. */
export const mostCodes = 10;

/** Gives the columns to adjust for their job, which keeps them from the predictors. */
export function reserveAdjusters(table: Table, settings: DeriveSettings, jobs: Map<number, string>): void {
  for (const column of columnsFor(table, settings, 'adjust')) {
    if (jobs.has(column)) throw refusal(table, column, 'adjust', jobs.get(column));
    if (columnType(table, column) === 'date') throw refusal(table, column, 'adjust', 'a date');
    jobs.set(column, 'adjusted for');
  }
}

/** What `offer` gives for the settings, and also the columns to keep in, as if they were named as predictors. */
export function offerWithAlways(
  table: Table,
  settings: DeriveSettings,
  offer: (settings: DeriveSettings) => Offer,
): Offer {
  const usual = offer(settings);
  if (columnsFor(table, settings, 'always').length === 0) return usual;
  const added = offer({ ...settings, predictors: settings.always }).chosen.filter(
    ({ column }) => !usual.chosen.some((other) => other.column === column),
  );
  const names = added.map(({ column }) => table.columns[column]!.name);
  const leftOut = usual.leftOut.filter(({ column }) => !names.includes(column));
  const offered = usual.offered.filter((name) => !names.includes(name));
  return { chosen: [...usual.chosen, ...added], leftOut, offered };
}

export function readCovariates(
  table: Table,
  settings: DeriveSettings,
  {
    predictors,
    leftOut,
    roles,
    patients,
  }: { predictors: Predictor[]; leftOut: LeftOut[]; roles: readonly ColumnRole[]; patients: Int32Array },
  rows: readonly number[],
  followsDiagnosis: (values: Float64Array) => boolean,
): Covariates {
  const always = columnsFor(table, settings, 'always').flatMap((column) => {
    const own = predictors.filter((predictor) => predictor.column === column);
    const { name } = table.columns[column]!;
    if (own.length === 0) throw refusal(table, column, 'always', leftOut.find((out) => out.column === name)?.reason);
    return withoutReference(own, rows).map((predictor) => predictors.indexOf(predictor));
  });
  if (always.length > (settings.maxPredictors ?? Infinity)) {
    throw new InputError(
      message`${mention('always')} keeps ${always.length} predictors in, which is more than ${mention('maxPredictors')} allows.`,
      { option: 'always' },
    );
  }
  const adjusters = columnsFor(table, settings, 'adjust').flatMap((column) => {
    const read = readPredictors(
      table,
      [{ column, isText: holdsCategories(table, column, roles[column]!) }],
      rows,
      () => false,
      patients,
    );
    if (read.predictors.length === 0) throw refusal(table, column, 'adjust', read.leftOut[0]?.reason);
    if (read.predictors.every(({ values }) => followsDiagnosis(values)))
      throw refusal(table, column, 'adjust', 'the same for all patients with one diagnosis');
    return withoutReference(read.predictors, rows).map(({ values }) => values);
  });
  return { always, adjusters };
}

function columnsFor(table: Table, settings: DeriveSettings, use: Use): number[] {
  return [...new Set(requireColumns(table, settings[use] ?? [], use))];
}

function holdsCategories(table: Table, column: number, { role }: ColumnRole): boolean {
  if (role === 'site' || role === 'category' || (role !== 'measure' && columnType(table, column) === 'text'))
    return true;
  const values = new Set(numberColumn(table, column).filter((value) => !Number.isNaN(value)));
  const { valueLabels } = table.columns[column]!;
  return values.size <= mostCodes || [...values].every((value) => valueLabels?.has(value));
}

/** The indicators of all a column's categories add up to 1, so the commonest is left to the intercept. */
function withoutReference(own: Predictor[], rows: readonly number[]): Predictor[] {
  if (own.length < 3) return own;
  const counts = own.map(({ values }) => rows.filter((row) => values[row] === 1).length);
  return own.toSpliced(counts.indexOf(Math.max(...counts)), 1);
}

function refusal(table: Table, column: number, use: Use, reason = 'too empty or too uniform'): InputError {
  const how = use === 'always' ? 'kept in every index' : 'adjusted for';
  return new InputError(`It cannot be ${how}, as it is ${reason}.`, { ...placeIn(table, column), option: use });
}
