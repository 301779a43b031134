import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { listed } from '../../core/wording.js';
import { categoryColumn } from '../../data/categories.js';
import { cellNumber } from '../../data/cells.js';
import { requireColumns } from '../../data/column-list.js';
import { columnType } from '../../data/column-type.js';
import { matchColumn } from '../../data/match-column.js';
import type { ColumnRole } from '../../data/roles/role.js';
import { findColumn, placeIn, type Table } from '../../data/table.js';
import type { Instrument } from '../../model/instrument.js';
import type { Scale } from '../../model/schema.js';
import type { DeriveSettings } from '../options.js';

export interface LeftOut {
  column: string;
  reason: string;
}

export interface PredictorColumn {
  column: number;
  isText: boolean;
  /** Of a rating in words: its values, from the lowest. */
  order?: readonly string[];
  /** The instrument's description of it. */
  scale?: Scale;
}

/** The columns of a list such as `predictors`. An instrument's scales match however they are punctuated. */
function listedColumns(
  table: Table,
  names: readonly string[],
  option: string,
  instrument: Instrument | undefined,
): number[] {
  return requireColumns(
    table,
    names,
    option,
    (name) => (instrument && matchColumn(table, name, [], true)) ?? findColumn(table, name),
  );
}

/** Decides which columns are offered to the fitter. `jobs` says what the columns with another job are. */
export function predictorColumns(
  table: Table,
  { predictors, exclude = [] }: DeriveSettings,
  instrument: Instrument | undefined,
  roles: readonly ColumnRole[],
  jobs: ReadonlyMap<number, string>,
): { chosen: PredictorColumn[]; leftOut: LeftOut[]; offered: string[] } {
  const matches =
    instrument?.scales.map(
      (scale) => [matchColumn(table, scale.name, scale.aliases, true, scale.unit), scale] as const,
    ) ?? [];
  const scales = new Map(matches.filter(([column]) => column !== undefined));
  if (instrument && scales.size === 0) {
    const names = listed(
      instrument.scales.map(({ name }) => name),
      5,
    );
    throw new InputError(
      message`No column is named as a scale of ${instrument.name} (${names}). Rename them with ${mention('map')}.`,
      {
        file: table.source,
        option: 'instrument',
      },
    );
  }
  const named = predictors && new Set(listedColumns(table, predictors, 'predictors', instrument));
  const excluded = new Set(listedColumns(table, exclude, 'exclude', instrument));
  // A pattern or a run may sweep in the diagnosis or a date, which is then left out, not refused.
  const spelledOut = new Set(predictors?.map((name) => findColumn(table, name)));

  const chosen: PredictorColumn[] = [];
  const leftOut = matches.flatMap(([column, { name }]) =>
    column === undefined && !named ? [{ column: name, reason: 'not in the file' }] : [],
  );
  for (const [column, { name }] of table.columns.entries()) {
    const scale = scales.get(column);
    const unwanted = named
      ? !named.has(column) && 'not named as a predictor'
      : instrument && !scale && `not a scale of ${instrument.name}`;
    // A validity scale may predict, if the user says so; the diagnosis, id, split and fold may not.
    const job = named?.has(column) && jobs.get(column) === validityScale ? undefined : jobs.get(column);
    const own = roles[column]!;
    const reason =
      job ??
      (excluded.has(column)
        ? 'excluded'
        : unwanted || (scale ? undefined : unfit(table, column, own, spelledOut.has(column))));
    if (spelledOut.has(column) && reason !== undefined && reason !== 'excluded' && reason !== 'empty') {
      throw new InputError(`It cannot be a predictor, as it is ${reason}.`, {
        ...placeIn(table, column),
        option: 'predictors',
      });
    }
    if (reason !== undefined) leftOut.push({ column: name, reason });
    else if (scale) chosen.push({ column, scale, isText: false });
    else chosen.push({ column, order: own.order, isText: isText(table, column, own) });
  }
  const unnamed = new Set(leftOut.flatMap(({ column, reason }) => (reason === unnamedCategory ? [column] : [])));
  const offered = table.columns
    .filter(({ name }, at) => unnamed.has(name) && isShort(table, at))
    .map(({ name }) => name);
  return { chosen, leftOut, offered };
}

export const validityScale = 'a validity scale';
/** A ward or a medication would leak the diagnosis. */
const unnamedCategory = 'text, which enters only when named as a predictor';

function isShort(table: Table, column: number): boolean {
  const { levels, codes } = categoryColumn(table, column);
  return levels.length >= 2 && levels.length <= 6 && 2 * codes.filter((code) => code >= 0).length >= codes.length;
}

function isText(table: Table, column: number, { role }: ColumnRole): boolean {
  return role === 'category' || role === 'site' || (role !== 'measure' && columnType(table, column) === 'text');
}

function unfit(table: Table, column: number, own: ColumnRole, isNamed: boolean): string | undefined {
  const { role, reason, stated } = own;
  if (reason === 'empty') return 'empty';
  // Numbers such as incomes of about 43,000 look like Excel's dates, and the user knows better.
  const isNumeric = (): boolean =>
    table.rows.every((cells) => cellNumber(cells[column], table.decimalMark) !== undefined);
  if (role === 'date') return isNamed && isNumeric() ? undefined : 'a date';
  if (isNamed || role === 'measure') return undefined;
  switch (role) {
    case 'rating':
      return own.order || !isText(table, column, own) ? undefined : 'a rating whose order was not given';
    case 'category':
      return reason === 'user' ? undefined : unnamedCategory;
    case 'diagnosis':
      return 'part of the diagnosis';
    case 'bookkeeping':
      return stated ?? (reason === 'freeText' ? 'free text' : role);
    default:
      return { id: 'an id', site: 'a site', count: 'the count' }[role];
  }
}
