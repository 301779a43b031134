import { InputError, type Place } from '../core/errors.js';
import { nameKey, suggestion } from '../core/names.js';
import { quoted } from '../core/wording.js';

/** Text stays as typed until a method asks for a number, so an id such as `007` survives. */
export type Cell = string | number | boolean | null | undefined;

export interface Column {
  name: string;
  /** A longer description, such as an SPSS variable label. */
  label?: string;
  /** What the codes in the cells stand for. */
  valueLabels?: ReadonlyMap<string | number, string>;
}

/** `either` is for a file that does not show which it uses: `1,5` and `1.5` are numbers, `1,234` and `1.234` are not. */
export type DecimalMark = '.' | ',' | 'either';

/** How a file was understood. */
export interface Reading {
  format: 'CSV' | 'Excel' | 'SPSS';
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  headerRow?: number;
  /** What was left out or assumed. Read in parts, a file has them all only after its last part. */
  notes: string[];
}

/** Data in memory: what every reader gives and every method takes. Dates are ISO 8601 text. */
export interface Table {
  columns: Column[];
  rows: Cell[][];
  /** The file's name, for messages. */
  source?: string;
  /** Each row's number in the file, as a spreadsheet shows it. Without them, rows count from 1. */
  rowNumbers?: readonly number[];
  /** How numbers in text cells are written. A point by default. */
  decimalMark?: DecimalMark;
  /** Values that look like missing-value codes, but that the user says are real. */
  keptCodes?: readonly number[];
  /** Only from `readTableParts`: why a row cannot be trusted, by its position in `rows`. */
  faults?: ReadonlyMap<number, string>;
  reading?: Reading;
}

/** A table, or one object for each row. */
export type Data = Table | readonly Readonly<Record<string, Cell>>[];

export function toTable(data: Data): Table {
  if (!Array.isArray(data)) {
    const table = data as Table | undefined;
    if (Array.isArray(table?.columns) && Array.isArray(table.rows)) return table;
    throw new InputError('The data must be a table from readTable, or an array with one object for each row.');
  }
  const seen = new Set<string>();
  for (const record of data) for (const name in record) seen.add(name);
  const names = [...seen];
  return {
    columns: names.map((name) => ({ name })),
    rows: data.map((record) => names.map((name) => (Object.hasOwn(record, name) ? record[name] : null))),
  };
}

export function rowNumber(table: Table, row: number): number {
  return table.rowNumbers?.[row] ?? row + 1;
}

/** The place of a column, or of one of its cells, for an `InputError`. */
export function placeIn(table: Table, column: number, row?: number): Place {
  return {
    file: table.source,
    column: table.columns[column]!.name,
    row: row === undefined ? row : rowNumber(table, row),
  };
}

/** The position of the column with this name, whatever its letter case or spacing. */
export function findColumn(table: Table, name: string): number | undefined {
  const key = nameKey(name);
  const found = table.columns.flatMap((column, at) => (nameKey(column.name) === key ? [at] : []));
  if (found.length > 1) {
    const problem = `Columns ${found[0]! + 1} and ${found[1]! + 1} are both named ${quoted(name)}. Rename one of them.`;
    throw new InputError(problem, { file: table.source });
  }
  return found[0];
}

/** As `findColumn`, but a missing column is an error that suggests the nearest name. */
export function requireColumn(table: Table, name: string, option?: string): number {
  const found = findColumn(table, name);
  if (found !== undefined) return found;
  const names = table.columns.map((column) => column.name);
  throw new InputError(`There is no column ${quoted(name)}. ${suggestion(name, names)}`, {
    file: table.source,
    option,
  });
}
