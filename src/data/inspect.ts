import { faultText } from '../core/errors.js';
import type { Message } from '../core/message.js';
import { byCodePoint } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { extent } from '../numeric/summary.js';
import { categoryColumn, type Level } from './categories.js';
import { type ColumnType, columnType } from './column-type.js';
import { columnReader } from './notation.js';
import { readNumbers } from './numbers.js';
import type { Judgement } from './roles/role.js';
import { columnRoles } from './roles/roles.js';
import { type Data, type DecimalMark, type Reading, type Table, toTable } from './table.js';

export interface ColumnSummary extends Judgement {
  name: string;
  label: string | null;
  type: ColumnType;
  missing: number;
  /** Of numbers, and of dates in ISO form. */
  range: { min: number | string; max: number | string } | null;
  /** Of text and labelled codes: how many different values there are, and, unless they are many, each of them. */
  distinct: number | null;
  values: Level[] | null;
  /** What would stop an analysis that uses the column. */
  problem: string | null;
  /** What to do about the problem. */
  advice: Message | null;
  /** Spellings that count as one value. */
  merged: string[];
}

export interface Inspection {
  file: string | null;
  /** Null for data that were not read from a file. */
  reading: Reading | null;
  decimalMark: DecimalMark;
  rows: number;
  columns: ColumnSummary[];
}

/** More values than this, or values that never repeat, are names, ids or free text, which have no place in a report. */
const mostValues = 20;

/**
 * How data were understood: the file's dialect, and each column's role, type, range and missing cells. A cell that would
 * stop an analysis is reported in its column's `problem`, and not thrown. See docs/files.md.
 *
 * @example
 * inspect([{ age: 61 }, { age: 47 }, { age: null }]).columns[0];
 * // { name: 'age', role: 'measure', type: 'number', missing: 1, range: { min: 47, max: 61 }, ... }
 */
export function inspect(data: Data): Inspection {
  const table = toTable(data);
  const { roles } = columnRoles(table);
  return {
    file: table.source ?? null,
    reading: table.reading ?? null,
    decimalMark: table.decimalMark ?? '.',
    rows: table.rows.length,
    columns: roles.map(({ column: _, ...role }, at) => ({ ...summarize(table, at, role), ...role })),
  };
}

function summarize(table: Table, column: number, { role }: Judgement): Omit<ColumnSummary, keyof Judgement> {
  const { name, label = null, valueLabels } = table.columns[column]!;
  const type = columnType(table, column);
  const summary = {
    name,
    label,
    type,
    missing: 0,
    range: null,
    distinct: null,
    values: null,
    problem: null,
    advice: null,
    merged: [],
  };
  if (type === 'number')
    return {
      ...summary,
      ...(valueLabels && ofLabels(table, column, type)),
      ...ofNumbers(table, column, role === 'id' || role === 'count'),
    };
  return { ...summary, ...ofLabels(table, column, type) };
}

/** Among ids and counts, 999 is no code. */
function ofNumbers(table: Table, column: number, isExempt: boolean): Partial<ColumnSummary> {
  const read = readNumbers(table, column);
  const values =
    read.kind === 'numbers'
      ? read.values
      : table.rows
          .map((cells) => cells[column])
          .map(columnReader(table, column))
          .filter((value) => value !== undefined);
  let missing = 0;
  for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) missing++;
  const [min, max] = extent(values);
  const found = { missing, range: min <= max ? { min, max } : null };
  if (read.kind === 'numbers' || (isExempt && read.place.option === 'na')) return found;
  const problem = faultText({ problem: read.fact, place: { ...read.place, file: undefined } });
  return { ...found, problem, advice: read.advice };
}

function ofLabels(table: Table, column: number, type: ColumnType): Partial<ColumnSummary> {
  const { levels, codes } = categoryColumn(table, column);
  const missing = codes.filter((code) => code < 0).length;
  if (type === 'date') {
    const dates = levels
      .map(({ name }) => name)
      .filter((name) => /^\d{4}-\d\d-\d\d/.test(name))
      .sort(byCodePoint);
    return { missing, range: dates.length > 0 ? { min: dates[0]!, max: dates.at(-1)! } : null };
  }
  const repeats = levels.length <= 2 || levels.some(({ count }) => count > 1);
  const few = repeats && levels.length <= mostValues;
  const merged = (few ? levels : []).filter(({ spellings }) => spellings.length > 1);
  return {
    missing,
    distinct: levels.length,
    values: few ? levels : null,
    merged: merged.map(({ spellings }) => listed(spellings.map(quoted))),
  };
}
