import { InputError, type Place } from '../core/errors.js';
import { type Message, mention, message } from '../core/message.js';
import { counted, listed, quoted } from '../core/wording.js';
import { extent } from '../numeric/summary.js';
import { missingCodeAdvice, missingCodesIn } from './missing-codes.js';
import { columnReader } from './notation.js';
import { whyNotANumber } from './number-text.js';
import { placeIn, type Table } from './table.js';

/** Why a column cannot be used as numbers. */
export interface NumberFault {
  fact: string;
  advice: Message;
  place: Place;
}

/** A column as numbers, with NaN for missing cells. A stray cell or a suspected code is an error that names it. */
export function numberColumn(table: Table, column: number): Float64Array {
  const read = readNumbers(table, column);
  if (read.kind === 'numbers') return read.values;
  throw new InputError(message`${read.fact} ${read.advice}`, read.place);
}

/** As `numberColumn`, but gives its fault as data. */
export function readNumbers(
  table: Table,
  column: number,
): { kind: 'numbers'; values: Float64Array } | ({ kind: 'fault' } & NumberFault) {
  const { rows } = table;
  const read = columnReader(table, column);
  const values = new Float64Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    const value = read(rows[row]![column]);
    if (value === undefined) return { kind: 'fault', ...notANumber(table, column, row) };
    values[row] = value;
  }
  const codes = missingCodesIn(values, table.keptCodes, table.columns[column]!.valueLabels);
  return codes.length > 0
    ? { kind: 'fault', ...suspectedCodes(table, column, values, codes) }
    : { kind: 'numbers', values };
}

function notANumber(table: Table, column: number, row: number): NumberFault {
  const cell = table.rows[row]![column];
  const { fact, advice } = whyNotANumber(cell, table.decimalMark) ?? {
    fact: 'is not a number.',
    advice: message`Correct it, empty the cell, or declare it missing with ${mention('na')}.`,
  };
  return { fact: `${quoted(cell)} ${fact}`, advice, place: placeIn(table, column, row) };
}

function suspectedCodes(table: Table, column: number, values: Float64Array, codes: number[]): NumberFault {
  const others = values.filter((value) => !codes.includes(value));
  const [min, max] = extent(others);
  const place = { ...placeIn(table, column, values.indexOf(codes[0]!)), option: 'na' };
  const cells = counted(values.length - others.length, 'cell holds', 'cells hold');
  const found = `${cells} ${listed(codes.map(String), 6, 'or')}, far outside the column's other values (${min} to ${max}).`;
  const alone = message`To spare real values in other columns, write ${mention(
    'na',
    codes.map((code) => `${place.column}=${code}`),
  )}.`;
  return { fact: found, advice: message`${missingCodeAdvice(codes)} ${alone}`, place };
}
