import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { limits } from '../core/limits.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { option } from '../core/options.js';
import { text } from '../core/values.js';
import { quoted, withThousands } from '../core/wording.js';
import { cellLabel, cellNumber } from './cells.js';
import { isIdentifier } from './identifiers.js';
import { findColumn, placeIn, requireColumn, rowNumber, type Table } from './table.js';

export const countOption = option('column', v.optional(text()), {
  label: 'Count column',
  help: 'The column that says how many people each row stands for, or "none" if each row is one person.',
});

const countNames = /^(n|counts|freq|frequency|frequencies)$/;

/** The column that may hold frequencies, so that an analysis of "all columns" can leave it out. */
export function countColumn(table: Table, count?: string): number | undefined {
  if (count === undefined) return findColumn(table, 'count');
  return nameKey(count) === 'none' ? findColumn(table, count) : requireColumn(table, count, 'count');
}

/** How many people each row stands for. `analysed` lists every column that the analysis reads. */
export function rowCounts(table: Table, analysed: readonly number[], count?: string): Float64Array {
  const column = countColumn(table, count);
  if (column === undefined || (count === undefined && analysed.includes(column))) {
    if (count === undefined) askIfCounted(table, analysed);
    return new Float64Array(table.rows.length).fill(1);
  }
  const place = { ...placeIn(table, column), option: 'count' };
  if (analysed.includes(column))
    throw new InputError(message`It cannot be both analysed and named in ${mention('count')}.`, place);
  const doubt = count === undefined ? reasonToDoubt(table, analysed, column) : undefined;
  if (doubt) throw question(table, column, doubt);
  return frequencies(table, column);
}

function question(table: Table, column: number, doubt: string): InputError {
  const place = { ...placeIn(table, column), option: 'count' };
  const mend = message`If it says how many people each row stands for, add ${mention('count', place.column)}. If each row is one person, add ${mention('count', 'none')}.`;
  return new InputError(message`It may or may not hold frequencies, as ${doubt}. ${mend}`, place);
}

/** A column named `count` may as well be a cell count, unless the file has the shape of a frequency table. */
function reasonToDoubt(table: Table, analysed: readonly number[], column: number): string | undefined {
  const other = table.columns.find((_, at) => at !== column && !analysed.includes(at));
  if (other) return `the column ${quoted(other.name)} is not analysed`;
  return repeatedPattern(table, analysed);
}

/** R saves frequencies as `Freq` or `n`. Taken as people, the rows would give wrong figures. */
function askIfCounted(table: Table, analysed: readonly number[]): void {
  const spare = [...table.columns.keys()].filter((column) => !analysed.includes(column));
  const named = spare.find((column) => countNames.test(nameKey(table.columns[column]!.name)));
  const column = named ?? (spare.length === 1 ? spare[0] : undefined);
  if (column === undefined || isIdentifier(table, column)) return;
  const numbers = table.rows
    .map((cells) => cellNumber(cells[column], table.decimalMark))
    .filter((value) => !Number.isNaN(value));
  const couldCount = numbers.every((value) => Number.isInteger(value) && value! >= 0);
  // Codes such as 0/1 and 1/2 are no frequencies, nor are row numbers.
  if (!couldCount || numbers.every((value) => value! <= 2) || numbers.every((value, row) => value === row + 1)) return;
  if (named !== undefined) throw question(table, column, 'its name suggests');
  const isGraded = (at: number): boolean => 2 * new Set(table.rows.map((cells) => cells[at])).size <= table.rows.length;
  if (analysed.every(isGraded) && !repeatedPattern(table, analysed))
    throw question(table, column, 'no two rows have the same results');
}

function repeatedPattern(table: Table, analysed: readonly number[]): string | undefined {
  const firstRows = new Map<string, number>();
  for (const [row, cells] of table.rows.entries()) {
    const pattern = JSON.stringify(analysed.map((at) => nameKey(cellLabel(cells[at], table.columns[at]!) ?? '')));
    const first = firstRows.get(pattern);
    if (first !== undefined)
      return `rows ${rowNumber(table, first)} and ${rowNumber(table, row)} have the same results`;
    firstRows.set(pattern, row);
  }
  return undefined;
}

function frequencies(table: Table, column: number): Float64Array {
  let total = 0;
  return Float64Array.from(table.rows, (cells, row) => {
    const refuse = (problem: string): InputError =>
      new InputError(problem, { ...placeIn(table, column, row), option: 'count' });
    const cell = cells[column];
    const count = cellNumber(cell, table.decimalMark);
    if (Number.isNaN(count)) throw refuse('The count is missing. Enter 0 if nobody had these results.');
    // Read as a decimal, a thousand would pass for one person.
    if (typeof cell === 'string' && /^\s*[1-9]\d{0,2}([.,]\d{3})+\s*$/.test(cell))
      throw refuse(`${quoted(cell)} may have a thousands separator. Write the count with digits only.`);
    if (count === undefined || !Number.isInteger(count) || count < 0)
      throw refuse(`${quoted(cell)} is not a number of people. A count is a whole number, 0 or more.`);
    total += count;
    if (total > limits.people)
      throw refuse(`The counts add up to more than the limit of ${withThousands(limits.people)} people.`);
    return count;
  });
}
