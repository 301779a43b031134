import { nameKey } from '../core/names.js';
import { isMissing } from '../data/cells.js';
import type { Cell } from '../data/table.js';
import { isValue } from './header.js';
import { filledCount, isBlank } from './source.js';

/** A longer run of such rows is data. */
const mostFootnotes = 50;

const summaryWord = /^((grand )?totals?|sum|mean|average|median|sd|gesamt|summe|mittelwert|moyenne|totaal|totale):?$/;

/** `sub-017` and `sub-204` have one shape. Text without digits is like nothing but itself. */
function shapeOf(cell: Cell): string {
  return nameKey(String(cell)).replace(/\d+/g, '0');
}

function isSummary(cells: Cell[]): boolean {
  return summaryWord.test(nameKey(String(cells.find((cell) => !isBlank(cell)))));
}

/**
 * Gives a function that counts the notes and totals at the end of some rows. A patient of whom little was recorded is
 * no note: some cell of that row is a value, or resembles its column's cells in `sample`.
 */
export function footnoteCounter(
  sample: readonly Cell[][],
  columnCount: number,
  isRagged: (cells: Cell[]) => boolean,
): (rows: readonly Cell[][]) => number {
  const isThin = (cells: Cell[]): boolean => isRagged(cells) || filledCount(cells) <= columnCount / 2;
  const usual = sample.slice(0, sample.findLastIndex((cells) => !isThin(cells) && !isSummary(cells)) + 1);
  const resembles = (cell: Cell, column: number): boolean =>
    !isBlank(cell) && usual.some((cells) => shapeOf(cells[column]) === shapeOf(cell));

  function isFootnote(cells: Cell[]): boolean {
    const first = cells.findIndex((cell) => !isBlank(cell));
    if (isSummary(cells)) return !resembles(cells[first], first);
    if (!isThin(cells)) return false;
    return !cells.some(
      (cell, column) => isValue(cell) || (!isBlank(cell) && isMissing(cell)) || resembles(cell, column),
    );
  }

  return (rows) => {
    let count = 0;
    while (usual.length > 0 && count < rows.length && isFootnote(rows[rows.length - 1 - count]!))
      if (++count > mostFootnotes) return 0;
    return count;
  };
}
