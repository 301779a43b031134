// Who the rows are: one person each, several rows to a patient, or many people to a row.
import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { limits } from '../core/limits.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { option } from '../core/options.js';
import { text } from '../core/values.js';
import { quoted, withThousands } from '../core/wording.js';
import { cellLabel, cellNumber } from './cells.js';
import { columnRoles, type Named, type Roles } from './roles/roles.js';
import { findColumn, placeIn, requireColumn, rowNumber, type Table } from './table.js';

export const countOption = option('column', v.optional(text()), {
  label: 'Count column',
  help: 'The column that says how many people each row stands for, or "none" if each row is one person.',
});

/** `count` is the option, as given. */
export type Uses = Omit<Named, 'count'> & { count?: string };

/** The columns' roles, and how many people each row stands for. Where that is in doubt, it asks. */
export function countedRows(table: Table, uses: Uses): Roles & { counts: Float64Array } {
  const count = countColumn(table, uses.count);
  const found = columnRoles(table, { ...uses, count });
  const doubtful = found.roles.findIndex(({ rival }) => rival === 'count');
  if (doubtful >= 0) {
    const { column, reason } = found.roles[doubtful]!;
    const doubt = reason === 'name' ? 'its name suggests' : 'hardly any two rows have the same results';
    const problem = message`It may hold frequencies, as ${doubt}. If it says how many people each row stands for, add ${mention('count', column)}. If each row is one person, add ${mention('count', 'none')}.`;
    throw new InputError(problem, { ...placeIn(table, doubtful), option: 'count' });
  }
  const [column, second] = [...found.roles.keys()].filter((at) => found.roles[at]!.role === 'count');
  const used = [...(uses.diagnosis ?? []), ...(uses.analysed ?? [])];
  const clash = [count, column].find((at) => used.includes(at!)) ?? second;
  if (typeof clash === 'number') {
    const problem = clash === second ? 'Only one column can be the' : 'It cannot be both analysed and the';
    throw new InputError(message`${problem} ${mention('count')}.`, { ...placeIn(table, clash), option: 'count' });
  }
  if (column === undefined) return { ...found, counts: new Float64Array(table.rows.length).fill(1) };
  return { roles: found.roles, patient: undefined, counts: frequencies(table, column) };
}

/** As `countedRows`, with the table written out as one row for each person. Each keeps its row number in the file. */
export function peopleOf(table: Table, uses: Uses, most: number = limits.rows): Roles & { table: Table } {
  const { counts, ...found } = countedRows(table, uses);
  const column = found.roles.findIndex(({ role }) => role === 'count');
  if (column < 0) return { ...found, table };
  const total = counts.reduce((sum, count) => sum + count, 0);
  const limit = Math.min(most, Math.floor(limits.cells / table.columns.length));
  if (total > limit) {
    const problem = `The counts add up to ${withThousands(total)} people, and this analysis takes at most ${withThousands(limit)}.`;
    throw new InputError(problem, { ...placeIn(table, column), option: 'count' });
  }
  const sources = [...counts].flatMap((count, row) => new Array<number>(count).fill(row));
  const [rows, rowNumbers] = [sources.map((row) => table.rows[row]!), sources.map((row) => rowNumber(table, row))];
  return { ...found, table: { ...table, rows, rowNumbers } };
}

/** How many of these rows have the id of an earlier one. */
export function repeatedIds(table: Table, patient: number | undefined, rows: readonly number[]): number {
  if (patient === undefined) return 0;
  const patients = patientsOf(table, patient);
  return rows.length - new Set(rows.map((row) => patients[row])).size;
}

/** The column that the option names: null for `none`. */
function countColumn(table: Table, count: string | undefined): number | null | undefined {
  if (count === undefined) return undefined;
  return nameKey(count) === 'none' ? (findColumn(table, count) ?? null) : requireColumn(table, count, 'count');
}

function frequencies(table: Table, column: number): Float64Array {
  let total = 0;
  return Float64Array.from(table.rows, (cells, row) => {
    const refuse = (problem: string): InputError =>
      new InputError(message`${problem} If each row is one person, add ${mention('count', 'none')}.`, {
        ...placeIn(table, column, row),
        option: 'count',
      });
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

/** For each row, the first row with the same id. A row without an id is a patient of its own. */
export function patientsOf(table: Table, idColumn: number | undefined): Int32Array {
  const firstRows = new Map<string, number>();
  return Int32Array.from(table.rows, (cells, row) => {
    const id = idColumn === undefined ? null : cellLabel(cells[idColumn], { name: '' });
    if (id === null) return row;
    if (!firstRows.has(nameKey(id))) firstRows.set(nameKey(id), row);
    return firstRows.get(nameKey(id))!;
  });
}
