// Columns of numbers that are written with a unit (`35%`, `72 kg`) or as beyond a limit (`<5`).
import { nameKey } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { cellNumber } from './cells.js';
import { type Measure, measureFromText } from './number-text.js';
import type { Cell, Table } from './table.js';

export interface Notation {
  /** The unit that the cells share, or else the one under the column's name. */
  unit?: string;
  /** The number that stands for each limit, by its `limitKey`. */
  censored: Map<string, number>;
  /** The number for each cell that is not a plain one, but can be read. */
  numbers: Map<Cell, number>;
}

/** A limit ranks a value only if few measured values lie beyond it. */
const mostBeyondLimit = 0.1;
/** A column with more different words than this is text, and is not searched further. */
const mostWords = 20;

/** `mg/l` is `mg/L`, and `year` is `years`; `m` is not `ms`. */
export function isSameUnit(first: string, second: string): boolean {
  const key = (unit: string): string => nameKey(unit).replace(/\s|(?<=^\p{L}{3,})s$/gu, '');
  return key(first) === key(second);
}

export function limitKey({ bound, value }: Measure): string {
  return `${bound}${value}`;
}

/** As `cellNumber`, for the cells of one column, whose unit and limits it allows for. */
export function columnReader(table: Table, column: number): (cell: Cell) => number | undefined {
  let notation: Notation | undefined;
  return (cell) => {
    const value = cellNumber(cell, table.decimalMark);
    if (value !== undefined) return value;
    notation ??= notationOf(table, column);
    return notation.numbers.get(cell);
  };
}

export function notationOf({ rows, columns, decimalMark }: Table, column: number): Notation {
  const notation: Notation = { unit: columns[column]!.unit, censored: new Map(), numbers: new Map() };
  const measures = new Map<Cell, Measure | undefined>();
  let words = 0;
  for (const cells of rows) {
    const cell = cells[column];
    if (measures.has(cell) || cellNumber(cell, decimalMark) !== undefined) continue;
    measures.set(cell, measureFromText(String(cell), decimalMark));
    if (!measures.get(cell) && ++words > mostWords) return notation;
  }
  if (measures.size === words) return notation;

  const all = rows.flatMap((cells): Measure[] => {
    const measure = measures.get(cells[column]) ?? { value: cellNumber(cells[column], decimalMark) ?? Number.NaN };
    return Number.isNaN(measure.value) ? [] : [measure];
  });
  notation.unit ??= sharedUnit(all);
  const exact = all.filter(({ bound }) => !bound).map(({ value }) => value);
  const fits = ({ unit }: Measure): boolean => !unit || isSameUnit(unit, notation.unit ?? '');
  // Beside another unit, even the usual one is not read, so that "1 Mild" and "2 Severe" stay words.
  if (!all.every(fits) && all.filter(fits).length < 0.8 * all.length)
    return { ...notation, unit: columns[column]!.unit };
  const standIn = standInAmong(exact);
  for (const [cell, measure] of measures) {
    if (!measure || !fits(measure)) continue;
    const value = measure.bound ? standIn(measure) : measure.value;
    if (value === undefined) continue;
    notation.numbers.set(cell, value);
    if (measure.bound) notation.censored.set(limitKey(measure), value);
  }
  return notation;
}

/** The unit of most cells. Percentages may be fewer, but not beside bare fractions: `0.35` could be 35%. */
function sharedUnit(all: readonly Measure[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { unit } of all) if (unit) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  const [usual] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (usual === undefined) return undefined;
  if (usual === '%') {
    const isFraction = ({ value, unit, bound }: Measure): boolean => !unit && !bound && value > 0 && value < 1;
    return all.some(isFraction) && all.some(({ value, unit }) => unit && value > 1) ? undefined : usual;
  }
  const count = [...counts].reduce((sum, [unit, count]) => sum + (isSameUnit(unit, usual) ? count : 0), 0);
  return count > Math.max(1, all.length / 2) ? usual : undefined;
}

/** A value beyond a limit stands one step of the column's last decimal place past it: `<5` is 4.9 among 7.5 and 19.1. */
function standInAmong(exact: readonly number[]): (limit: Measure) => number | undefined {
  const placesOf = (value: number): number => Math.min(10, String(value).split('.')[1]?.length ?? 0);
  const places = exact.reduce((most, value) => Math.max(most, placesOf(value)), 0);
  const sorted = Float64Array.from(exact).sort();
  const spared = Math.floor(mostBeyondLimit * sorted.length);
  return ({ bound, value }) => {
    const side = bound!.startsWith('<') ? -1 : 1;
    const edge = sorted.at(side < 0 ? spared : -1 - spared);
    if (edge === undefined || side * (edge - value) > 0) return undefined;
    const digits = Math.max(places, placesOf(value));
    return bound!.endsWith('=') ? value : Number((value + side * 10 ** -digits).toFixed(digits));
  };
}

/** How the table's units and limits were read. Scoring takes limits from its model, and so leaves them out. */
export function notationNotes(table: Table, withLimits: boolean): string[] {
  const [units, limits]: [string[], string[]] = [[], []];
  table.columns.forEach(({ name }, column) => {
    const { unit, censored, numbers } = notationOf(table, column);
    const isRead = (cells: Cell[]): boolean =>
      numbers.has(cells[column]) || cellNumber(cells[column], table.decimalMark) !== undefined;
    if (numbers.size === 0 || table.rows.filter(isRead).length <= table.rows.length / 2) return;
    if (unit) units.push(`${quoted(name)} in ${unit}`);
    if (withLimits) for (const [limit, value] of censored) limits.push(`${limit} as ${value} in ${quoted(name)}`);
  });
  const percent = units.some((text) => text.endsWith('%')) ? ' So 35% is 35, not 0.35.' : '';
  return [
    ...(units.length > 0 ? [`Read the numbers without their unit: ${listed(units, 12)}.${percent}`] : []),
    ...(limits.length > 0 ? [`Ranked values beyond a limit at that end, by counting ${listed(limits, 12)}.`] : []),
  ];
}
