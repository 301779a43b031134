import { cellNumber } from './cells.js';
import { isMeantAsNumber, unitOf } from './number-text.js';
import type { Cell, Table } from './table.js';

export type ColumnType = 'number' | 'date' | 'text' | 'empty';

const numericDate = /^(\d{1,4}([./-])\d{1,2}\2\d{1,4}([T ]\d.*)?|\d+:\d\d(:\d\d)?( ?[ap]m)?)$/i;
/** With a two-digit year the month is short, so that `5 From 10` is no date. */
const namedMonth =
  /^((\d{1,2}[-. ]+\p{L}{3,9}|\p{L}{3,9}\.? \d{1,2},)[-. ]+\d{4}|\d{1,2}-\p{L}{3,4}\.?-\d\d|\d{1,2} \p{L}{3}\.? \d\d)$/u;
const dateName = /date|datum|fecha|dob\b/i;
/** Excel's number for the first day of a year. */
const serialOf = { 1910: 3654, 2000: 36526, 2040: 51136 };

/** Whether a cell holds a date or a time, in any usual spelling. */
export function isDate(cell: Cell): boolean {
  const text = String(cell).trim();
  return numericDate.test(text) || namedMonth.test(text);
}

/** What a column's cells hold. A number column with stray cells is still a number column, so that they are reported. */
export function columnType(table: Table, column: number): ColumnType {
  let [numbers, dates] = [0, 0];
  const texts = new Map<Cell, number>();
  const values = new Set<number>();
  for (const cells of table.rows) {
    const cell = cells[column];
    const value = cellNumber(cell, table.decimalMark);
    if (value === undefined) texts.set(cell, (texts.get(cell) ?? 0) + 1);
    else if (!Number.isNaN(value)) {
      numbers++;
      if (values.size < 5) values.add(value);
    }
  }
  if (texts.size === 0 && values.size > 0 && holdsDayNumbers(table, column)) return 'date';
  const units = [...texts.keys()].slice(0, 50).map((cell) => unitOf(String(cell)));
  const isShared = (unit: string | undefined): boolean =>
    !!unit && units.filter((other) => other === unit).length >= Math.max(5, 0.8 * units.length);
  if (units.some(isShared)) return 'number';
  let [words, kindsOfWord] = [0, 0];
  for (const [cell, count] of texts) {
    if (isMeantAsNumber(String(cell))) numbers += count;
    else if (isDate(cell)) dates += count;
    // A spreadsheet's error stands where a number should be.
    else if (!/^#[A-Z/0]+[!?]$/.test(String(cell))) [words, kindsOfWord] = [words + count, kindsOfWord + 1];
  }
  if (numbers === 0 && texts.size === 0) return 'empty';
  if (dates > numbers && dates >= words) return 'date';
  // Many different numbers beside a word or two, such as "not done", however often those words come.
  const isScale = values.size === 5 && kindsOfWord <= 2;
  return numbers > 0 && (numbers >= words || isScale) ? 'number' : 'text';
}

/** Dates that lost their format: `20200131`, or Excel's count of days, which a name or a run of recent years betrays. */
function holdsDayNumbers({ rows, columns, decimalMark }: Table, column: number): boolean {
  const all = (holds: (value: number) => boolean): boolean =>
    rows.every((cells) => {
      const value = cellNumber(cells[column], decimalMark)!;
      return Number.isNaN(value) || holds(value);
    });
  if (all((value) => /^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$/.test(String(value)))) return true;
  if (dateName.test(columns[column]!.name)) return all((value) => value > serialOf[1910] && value < serialOf[2040]);
  return (
    rows.length >= 20 && all((value) => Number.isInteger(value) && value > serialOf[2000] && value < serialOf[2040])
  );
}
