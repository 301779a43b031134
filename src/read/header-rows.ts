// A header of more than one row: group names over the names, or units or descriptions under them.
import { nameKey } from '../core/names.js';
import { isMissing } from '../data/cells.js';
import { scoreKindOf } from '../data/match-column.js';
import type { Cell, Column } from '../data/table.js';
import { isQualtricsHeader, qualtricsHeaderRows } from './exports/qualtrics.js';
import { shapeOf } from './footnotes.js';
import { isValue } from './header.js';
import { isBlank, type Rows } from './source.js';

type Details = Pick<Column, 'label' | 'unit'>;

export interface Header {
  /** The positions of its first row, and of the first row after it. */
  start: number;
  end: number;
  /** One name for each column. */
  cells: Cell[];
  details: Details[];
}

/** A dash stands for "no unit". */
const textOf = (cell: Cell): string =>
  String(cell ?? '')
    .trim()
    .replace(/^\p{Pd}+$/u, '');
const unitSigns =
  /^[([].*[)\]]$|^(?!n\/a$)\S*[/%°‰]\S*$|^([kmcµμn]?[gmls]|mmhg|bpm|min|h|d|y|yrs?|years?|days?|points?)$/i;
const isUnit = (text: string): boolean => unitSigns.test(text) || scoreKindOf(text) !== undefined;
const asUnit = (text: string): Details => (text ? { unit: text.replace(/^[([](.*)[)\]]$/, '$1') } : {});
const hasRepeats = (texts: string[]): boolean => new Set(texts.map(nameKey)).size < texts.length;

/** `at` is the row of names. `mayStartAbove` is false where the user named that row. */
export function joinHeader(head: Rows, at: number, mayStartAbove: boolean): Header {
  const header = joinTwo(head, at, mayStartAbove);
  if (header.end - header.start !== 2 || isQualtricsHeader(head.rows[at]!)) return header;
  // Units may follow two rows of names.
  const units = header.cells.map((_, column) => textOf(head.rows[header.end]?.[column]));
  const [given, body] = [units.filter(Boolean), head.rows.slice(header.end + 1, header.end + 201)];
  if (body.length === 0 || 2 * given.filter(isUnit).length <= given.length || !cannotBePatient(units, body))
    return header;
  return {
    ...header,
    end: header.end + 1,
    details: units.map((unit, column) => ({ ...header.details[column], ...asUnit(unit) })),
  };
}

function joinTwo({ rows, numbers }: Rows, at: number, mayStartAbove: boolean): Header {
  const cells = rows[at]!;
  if (isQualtricsHeader(cells)) {
    const { count, labels } = qualtricsHeaderRows(rows.slice(at, at + 3));
    const isLegacy = cells[0] === 'V1';
    const names = cells.map((name, column) => (isLegacy && /^V\d+$/.test(textOf(name)) ? labels[column] : name));
    const details = cells.map((_, column) => (isBlank(labels[column]) ? {} : { label: textOf(labels[column]) }));
    return { start: at, end: at + count, cells: names, details };
  }
  const width = Math.max(cells.length, rows[at + 1]?.length ?? 0);
  const textsOf = (row: number): string[] => Array.from({ length: width }, (_, column) => textOf(rows[row]?.[column]));
  const [above, names, below] = [textsOf(at - 1), textsOf(at), textsOf(at + 1)];
  const body = rows.slice(at + 2, at + 202);
  const plain: Header = { start: at, end: at + 1, cells, details: [] };
  const holdsData = (column: number): boolean => body.some((row) => !isBlank(row[column]));

  // A ruled line, or a row of units that has none to give.
  if (rows[at + 1] && below.every((text) => text === '') && body.length > 0) return { ...plain, end: at + 2 };

  const numeric = names.map((_, column) => {
    const filled = body.map((row) => row[column]).filter((cell) => !isMissing(cell));
    return filled.filter(isValue).length > filled.length / 2;
  });
  if (cannotBePatient(below, body) && below.some((text, column) => text && numeric[column])) {
    const overNumbers = below.filter((text, column) => text && numeric[column]);
    const completes = names.some((name, column) => !name && below[column] && column > 0 && holdsData(column));
    if (completes || hasRepeats(names.filter(Boolean))) return { ...plain, end: at + 2, ...stacked(names, below) };
    const differ = overNumbers.length > 1 && !hasRepeats(overNumbers);
    if (2 * overNumbers.filter(isUnit).length >= overNumbers.length || (differ && !below[0]))
      return { ...plain, end: at + 2, details: below.map(asUnit) };
    if (differ && overNumbers.length > 2)
      return { ...plain, end: at + 2, details: below.map((label) => (label ? { label } : {})) };
  }

  if (!mayStartAbove || numbers[at - 1] !== numbers[at]! - 1 || !above.slice(1).some(Boolean)) return plain;
  const lendsName = names.some((name, column) => !name && above[column] && holdsData(column));
  const joined = stacked(above, names);
  const partsRepeats = hasRepeats(names.filter(Boolean)) && !hasRepeats(joined.cells.filter(Boolean));
  if (lendsName || partsRepeats) return { ...plain, start: at - 1, ...joined };
  // "T scores" over some scales says what they hold, though their names are complete.
  return { ...plain, details: groupsOf(above).map((group) => (scoreKindOf(group) ? { unit: group } : {})) };
}

/** It has no number or date, and no cell like one further down its column. */
function cannotBePatient(texts: string[], body: Cell[][]): boolean {
  const comesAgain = (text: string, column: number): boolean =>
    body.some((row) => !isBlank(row[column]) && shapeOf(row[column]) === shapeOf(text));
  return !texts.some((text, column) => text && (isValue(text) || isMissing(text) || comesAgain(text, column)));
}

/** A merged cell keeps its text in its first column only. */
function groupsOf(upper: string[]): string[] {
  let group = '';
  return upper.map((text) => {
    group = text || group;
    return group;
  });
}

/** A lower name stands alone where it is enough: `crp` under `Labs`, but `RC6 raw` and `RC6 T`. */
function stacked(upper: string[], lower: string[]): { cells: string[]; details: Details[] } {
  const groups = groupsOf(upper);
  const counts = new Map<string, number>();
  for (const key of lower.map(nameKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const columns = lower.map((name, at): Column => {
    const group = groups[at]!;
    if (!name || !group) return { name: name || upper[at]! };
    const isAlone = ![at - 1, at + 1].some((beside) => groups[beside] === group && lower[beside]);
    if (isAlone && isUnit(name)) return { name: group, ...asUnit(name) };
    if (isUnit(name) || counts.get(nameKey(name))! > 1) return { name: `${group} ${name}` };
    return scoreKindOf(group) ? { name, unit: group } : { name, label: `${group}: ${name}` };
  });
  return { cells: columns.map(({ name }) => name), details: columns.map(({ name: _, ...details }) => details) };
}
