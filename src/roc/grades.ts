// Markers that are a test's yes or no, or grades in words.
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { binaryColumn } from '../data/binary.js';
import { categoryColumn } from '../data/categories.js';
import { cellLabel } from '../data/cells.js';
import { columnType } from '../data/column-type.js';
import { type Grades, gradesInOrder } from '../data/grades.js';
import { ratingOf, yesOrNo } from '../data/roles/rating.js';
import { placeIn, type Table } from '../data/table.js';

/** More different words than this are free text. */
const mostGrades = 20;

/** Undefined for a marker that is to be read as numbers. `positive` holds the values named for this column. */
export function readGrades(
  table: Table,
  column: number,
  positive: string[],
  order: readonly string[] | undefined,
): Grades | undefined {
  const about = table.columns[column]!;
  const seen = new Set<unknown>();
  if (positive.length === 0 && table.rows.some((cells) => seen.add(cells[column]).size > 5 * mostGrades))
    return undefined;
  const names = categoryColumn(table, column).levels.map(({ name }) => name);
  const listedKeys = new Set(order?.map(nameKey));
  const isListed = (name: string): boolean => listedKeys.has(nameKey(name));
  if (positive.length === 0 && order && names.every(isListed)) return gradesInOrder(table, column, order);
  if (positive.length > 0 || yesOrNo(names)) {
    const codes = binaryColumn(
      table,
      column,
      positive.map((label) => `${about.name}=${label}`),
    );
    const grades = [0, 1].map((code) => cellLabel(table.rows[codes.indexOf(code)]?.[column], about) ?? '');
    return { scores: Float64Array.from(codes, (code) => (code < 0 ? Number.NaN : code)), grades };
  }
  if (about.stated?.order) return gradesInOrder(table, column, about.stated.order);
  if (names.length > mostGrades || columnType(table, column) !== 'text') return undefined;
  const known = order && names.some(isListed) ? order : ratingOf(names)?.order;
  if (known) return gradesInOrder(table, column, known);
  const problem = message`Its values are words: ${listed(names.map(quoted))}. List them with ${mention('order')}, from the most normal to the most abnormal.`;
  throw new InputError(problem, { ...placeIn(table, column), option: 'order' });
}
