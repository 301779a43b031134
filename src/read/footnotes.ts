import { nameKey } from '../core/names.js';
import { cellNumber, isMissing } from '../data/cells.js';
import type { Cell } from '../data/table.js';
import { isValue } from './header.js';
import { filledCount, isBlank } from './source.js';

/** A longer run of such rows is data. */
const mostFootnotes = 50;

const summaryWord = /^((grand )?totals?|sum|mean|average|median|sd|gesamt|summe|mittelwert|moyenne|totaal|totale):?$/;

/** `sub-017` and `sub-204` have one shape. Text without digits is like nothing but itself. */
export function shapeOf(cell: Cell): string {
  return nameKey(String(cell)).replace(/\d+/g, '0');
}

/** In any language: a word where every row above has digits, and then only those rows' sums or means. */
function sumsUp(cells: Cell[], above: readonly Cell[][]): boolean {
  const [first, ...filled] = [...cells.keys()].filter((at) => !isBlank(cells[at]));
  const hasDigit = (row: Cell[]): boolean => /\d/.test(String(row[first!]));
  if (above.length < 4 || hasDigit(cells) || !above.every(hasDigit)) return false;
  // Rounded percentages need not add up.
  const figures = filled.filter((at) => !String(cells[at]).endsWith('%'));
  const agree = (isMean: boolean): boolean =>
    figures.every((at) => {
      const values = above.map((row) => cellNumber(row[at], 'either')!).filter(Number.isFinite);
      const exact = values.reduce((sum, value) => sum + value, 0) / (isMean ? values.length : 1);
      const shown = cellNumber(cells[at], 'either')!;
      const places = String(shown).split('.')[1]?.length ?? 0;
      // A patient may well have the mean, rounded to a whole number.
      return Math.abs(shown - exact) <= (places > 0 ? 0.5 * 10 ** -places : 0) + 1e-9 * Math.abs(exact);
    });
  // Nor is it a summary if each figure is one that some patient has.
  const isNew = figures.some((at) => above.every((row) => String(row[at]) !== String(cells[at])));
  return isNew && (agree(false) || (figures.length > 1 && agree(true)));
}

export interface FootnoteTest {
  /** How many of the last rows may be notes or totals. */
  countPossible(rows: readonly Cell[][]): number;
  /** Whether such a row cannot be a patient, and so starts the notes. */
  isSure(cells: Cell[], followsGap: boolean): boolean;
}

const wordCount = (cell: Cell): number => String(cell).trim().split(/\s+/).length;
const noteMarks = /^[*†‡§#©(¹²³-]+\s*\p{L}|\p{L}\s?[:：](\s|$)|。|\p{L}\s?=\s?\p{L}/u;
const initials = /^\p{Lu}{2,3}$/u;

/**
 * A patient of whom little was recorded is no note: some cell of that row is a value or resembles its column's cells in
 * `sample`, or its first cell could be an id or a name.
 */
export function footnoteTest(
  sample: readonly Cell[][],
  columnCount: number,
  isRagged: (cells: Cell[]) => boolean,
): FootnoteTest {
  const total = sample.slice(-5).find((cells) => sumsUp(cells, sample.slice(0, sample.lastIndexOf(cells))));
  const isSummary = (cells: Cell[]): boolean =>
    cells === total || summaryWord.test(nameKey(String(cells.find((cell) => !isBlank(cell)))));
  const isThin = (cells: Cell[]): boolean => isRagged(cells) || filledCount(cells) <= columnCount / 2;
  const usual = sample.slice(0, sample.findLastIndex((cells) => !isThin(cells) && !isSummary(cells)) + 1);
  const columnHas = (column: number, holds: (cell: Cell) => boolean): boolean =>
    usual.some((cells) => !isBlank(cells[column]) && holds(cells[column]));
  const resembles = (cell: Cell, column: number): boolean =>
    !isBlank(cell) && columnHas(column, (other) => shapeOf(other) === shapeOf(cell));
  const firstFilled = (cells: Cell[]): number => cells.findIndex((cell) => !isBlank(cell));

  function isPossible(cells: Cell[]): boolean {
    if (isSummary(cells)) return !resembles(cells[firstFilled(cells)], firstFilled(cells));
    if (!isThin(cells)) return false;
    return !cells.some(
      (cell, column) => isValue(cell) || (!isBlank(cell) && isMissing(cell)) || resembles(cell, column),
    );
  }

  return {
    countPossible(rows) {
      let count = 0;
      while (usual.length > 0 && count < rows.length && isPossible(rows[rows.length - 1 - count]!))
        if (++count > mostFootnotes) return 0;
      return count;
    },
    isSure(cells, followsGap) {
      const column = firstFilled(cells);
      const text = String(cells[column]).trim();
      const isAmong = (pattern: RegExp): boolean => columnHas(column, (cell) => pattern.test(String(cell)));
      if (isSummary(cells)) return followsGap || !(initials.test(text) && isAmong(initials));
      // Such as a ruled line.
      if (!/[\p{L}\d]/u.test(text)) return true;
      if (noteMarks.test(text) && !isAmong(noteMarks)) return true;
      // Where every id has a digit, words without one are no id.
      if (!/\d/.test(text) && !isAmong(/^\D*$/) && (followsGap || wordCount(text) > 2)) return true;
      // A name may have a few more words than any before it.
      const spare = followsGap || isRagged(cells) ? 0 : 2;
      return !columnHas(column, (cell) => wordCount(cell) + spare >= wordCount(text));
    },
  };
}
