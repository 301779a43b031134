import { InputError, type Place } from '../core/errors.js';
import { joinMessages, type Message } from '../core/message.js';
import { nameKey, suggestion } from '../core/names.js';
import { isCollection } from '../core/shapes.js';
import { counted, quoted } from '../core/wording.js';
import type { Role } from './roles/role.js';

/** Text stays as typed until a method asks for a number, so an id such as `007` survives. */
export type Cell = string | number | boolean | null | undefined;

export interface Column {
  name: string;
  /** A longer description, such as an SPSS variable label. */
  label?: string;
  /** What the codes in the cells stand for. */
  valueLabels?: ReadonlyMap<string | number, string>;
  /** What the user or the file's format says that the column is. */
  stated?: StatedRole;
  /** The question that this column is one box of, such as REDCap's `dx` for `dx___1`, and the box's own answer. */
  checkbox?: { set: string; choice: string };
  /** From a row of units under the names, such as `mg/L`. */
  unit?: string;
}

export interface StatedRole {
  role: Role;
  /** A phrase to show beside the role, such as "the SPSS case weight". Without one, the user stated the role. */
  reason?: string;
  /** Of a rating in words: its values, from the lowest. */
  order?: readonly string[];
}

/** `either` is for a file that does not show which it uses: `1,5` and `1.5` are numbers, `1,234` and `1.234` are not. */
export type DecimalMark = '.' | ',' | 'either';

/** How a file was understood. */
export interface Reading {
  format: 'CSV' | 'Excel' | 'SPSS';
  /** The program whose export this is, where its layout shows it. */
  origin?: 'REDCap' | 'Qualtrics';
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  headerRow?: number;
  /** What was left out or assumed. Read in parts, a file has them all only after its last part. */
  notes: string[];
  /** What the user can do about the note at the same position, where an option bears on it. */
  advice?: Message[];
}

/** Each note followed by its advice, for a front end to word. */
export function notesWithAdvice({ notes, advice }: Reading): Message[] {
  return notes.map((note, at) => joinMessages([note, advice?.[at]]));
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

/** A table, or any iterable with one object for each row. A `Date` becomes ISO 8601 text, in UTC. */
export type Data = Table | Iterable<Readonly<Record<string, Cell | Date | bigint>>>;

/** A sound table is returned as it is. The caller's arrays are never changed. */
export function toTable(data: Data): Table {
  const table = isCollection(data) ? fromRecords([...data]) : data;
  if (!Array.isArray(table?.columns) || !Array.isArray(table.rows)) {
    const hint = data instanceof Promise ? ' This is a promise: await it first.' : '';
    throw new InputError(`The data must be a table from readTable, or an array with one object for each row.${hint}`);
  }
  if (table.columns.findIndex((column) => typeof column?.name !== 'string') >= 0)
    throw new InputError("Each of a table's columns must be an object with a name, such as { name: 'age' }.");
  if (![undefined, '.', ',', 'either'].includes(table.decimalMark))
    throw new InputError("A table's decimalMark must be '.', ',' or 'either'.");
  let rows = table.rows;
  for (let row = 0; row < rows.length; row++) {
    if (isSoundRow(rows[row], table.columns.length)) continue;
    if (rows === table.rows) rows = rows.slice();
    rows[row] = convertedRow(table, row);
  }
  return rows === table.rows ? table : { ...table, rows };
}

function fromRecords(items: unknown[]): Table {
  const seen = new Set<string>();
  const records = items.map((item, at): Record<string, Cell> => {
    const record = item instanceof Map ? Object.fromEntries(item) : item;
    if (typeof record !== 'object' || record === null || isCollection(record))
      throw new InputError('Each row must be an object, with a key for each column.', { row: at + 1 });
    for (const name in record) seen.add(name);
    return record;
  });
  const names = [...seen];
  return {
    columns: names.map((name) => ({ name })),
    rows: records.map((record) => names.map((name) => (Object.hasOwn(record, name) ? record[name] : null))),
  };
}

function isCell(value: unknown): value is Cell {
  return (
    typeof value === 'string' ||
    typeof value === 'number' ||
    value === null ||
    value === undefined ||
    typeof value === 'boolean'
  );
}

function isSoundRow(cells: unknown, width: number): boolean {
  if (!Array.isArray(cells) || cells.length !== width) return false;
  for (let at = 0; at < width; at++) if (!isCell(cells[at])) return false;
  return true;
}

function convertedRow(table: Table, row: number): Cell[] {
  const given: unknown = table.rows[row];
  const cells = isCollection(given) ? [...given] : undefined;
  // A short row is not padded, as nothing shows which of its cells was dropped.
  if (cells?.length !== table.columns.length) {
    const problem = `The row must be a list of ${counted(table.columns.length, 'cell')}, one for each column.`;
    throw new InputError(problem, { file: table.source, row: rowNumber(table, row) });
  }
  return cells.map((cell, column) => {
    if (isCell(cell)) return cell;
    // As text, a long id keeps every digit.
    if (typeof cell === 'bigint') return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
    if (cell instanceof Date) return cell.toJSON()?.replace('T00:00:00.000Z', '') ?? null;
    throw new InputError('A cell must be text, a number, true or false, a Date, or null.', placeIn(table, column, row));
  });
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
