// Reading a table that someone typed from a paper: its columns by their usual names, and its figures as printed.
import { InputError } from '../core/errors.js';
import type { Message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import { looseKey } from './match-column.js';
import { notationNotes } from './notation.js';
import { isAmbiguous, numberFromText } from './number-text.js';
import { rowNumber, type Table } from './table.js';

/** A number, and the unit of its last printed digit. */
export interface Figure {
  value: number;
  unit: number;
}

export interface TypedRow<Key extends string> {
  number: number;
  /** Trimmed, and empty where the cell or its column is. */
  text(key: Key): string;
  /** `part` is the cell, or a piece of it. */
  figure(key: Key, part?: string): Figure;
  refuse(key: Key, problem: Message): InputError;
}

/** For each column, its names. The first is the usual one. */
export type ColumnNames<Key extends string> = Record<Key, readonly string[]>;

/** Takes back the reader's notes on units and limits: such a table's cells are read here, as they were typed. */
export function asTypedSheet(table: Table): Table {
  const { reading } = table;
  if (!reading) return table;
  const untrue = notationNotes(table, true);
  reading.advice &&= reading.advice.filter((_, at) => !untrue.includes(reading.notes[at]!));
  reading.notes = reading.notes.filter((note) => !untrue.includes(note));
  return table;
}

export function typedRows<Key extends string>(
  table: Table,
  names: ColumnNames<Key>,
): { rows: TypedRow<Key>[]; has(key: Key): boolean; unknown: string[] } {
  const keys = Object.keys(names) as Key[];
  const keyOf = table.columns.map(({ name }) =>
    keys.find((key) => names[key].some((known) => looseKey(known) === looseKey(name))),
  );
  const twice = keyOf.findIndex((key, at) => key !== undefined && keyOf.indexOf(key) < at);
  if (twice >= 0)
    throw new InputError(`Another column also gives the ${names[keyOf[twice]!][0]}. Keep one of them.`, {
      file: table.source,
      column: table.columns[twice]!.name,
    });
  const mark = table.decimalMark ?? '.';
  const rows = table.rows.map((cells, at): TypedRow<Key> => {
    const cell = (key: Key) => cells[keyOf.indexOf(key)];
    // The apostrophe is what keeps a spreadsheet from running such text as a formula.
    const text = (key: Key): string =>
      String(cell(key) ?? '')
        .trim()
        .replace(/^'(?=\s*[=+\-@])/, '');
    const number = rowNumber(table, at);
    const refuse = (key: Key, problem: Message): InputError =>
      new InputError(problem, { file: table.source, row: number, column: table.columns[keyOf.indexOf(key)]?.name });
    const figure = (key: Key, part = text(key)): Figure => {
      const own = typeof cell(key) === 'number' ? '.' : mark;
      const typed = part.replace(/\s*(?:½|\b1\/2)$/, own === ',' ? ',5' : '.5').replace(/^([-+−–])\s+/, '$1');
      if (isAmbiguous(typed, own)) {
        const [whole, decimal] = [typed.replace(/[.,]/, ''), `${typed}0`];
        throw refuse(key, `Is ${quoted(typed)} a decimal, or ${whole}? Write ${decimal} or ${whole}.`);
      }
      const value = /\d/.test(typed) ? (numberFromText(typed, own) ?? numberFromText(typed, 'either')) : undefined;
      if (value === undefined || Math.abs(value) > 1e15)
        throw refuse(
          key,
          part === '' ? `The ${names[key][0]} cell is empty. Give a number.` : `${quoted(part)} is not a number.`,
        );
      return { value, unit: Number(`1e-${/[.,](\d+)$/.exec(typed)?.[1]?.length ?? 0}`) };
    };
    return { number, text, figure, refuse };
  });
  return {
    rows: rows.filter((row) => keys.some((key) => row.text(key) !== '')),
    has: (key) => keyOf.includes(key),
    unknown: table.columns.filter((_, at) => keyOf[at] === undefined).map(({ name }) => name),
  };
}

/** A column of shares, printed as `12%` or as `0.12`, with null for an empty cell. */
export function shares<Key extends string>(rows: readonly TypedRow<Key>[], key: Key): (Figure | null)[] {
  const inPercent = rows.some((row) => row.text(key).endsWith('%'));
  return rows.map((row) => {
    const text = row.text(key);
    if (text === '') return null;
    if (/^[<>≤≥]|\d%?\s*[-–]\s*\d/.test(text))
      throw row.refuse(key, `${quoted(text)} is a span. Give the source's single figure, or leave this one out.`);
    const isPercent = text.endsWith('%');
    const { value, unit } = row.figure(key, text.replace(/\s*%$/, ''));
    if (!isPercent && value !== 0 && (inPercent || value > 1))
      throw row.refuse(key, `Is ${text} a percentage? Write all of these with %, or all as shares from 0 to 1.`);
    const share = isPercent ? { value: Number((value / 100).toPrecision(15)), unit: unit / 100 } : { value, unit };
    if (share.value < 0 || share.value > 1) throw row.refuse(key, `${text} is not between 0 and 100%.`);
    return share;
  });
}
