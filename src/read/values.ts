// What the cells' text stands for: the decimal mark, and the codes that the user declares missing.

import { nameKey } from '../core/names.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { digitsOf, isAmbiguous, markShownBy, numberFromText, numberWithMark } from '../data/number-text.js';
import { type Cell, type Column, type DecimalMark, findColumn, requireColumn } from '../data/table.js';

/** The mark that the numbers in some rows prove. Where they prove none, or both, it is `otherwise`. */
export function findDecimalMark(rows: readonly Cell[][], otherwise: DecimalMark): DecimalMark {
  const shown = new Set<DecimalMark>();
  const worthTesting = (text: string, mark: '.' | ','): boolean => !shown.has(mark) && text.includes(mark);
  for (const cells of rows) {
    for (const cell of cells) {
      if (typeof cell !== 'string' || cell.length < 3 || !(worthTesting(cell, ',') || worthTesting(cell, '.')))
        continue;
      const mark = markShownBy(digitsOf(cell));
      // 1,234,567 has no decimals to show, and 10.11.2020 or a list of codes only looks as if it had.
      if (mark && cell.includes(mark)) shown.add(mark);
    }
  }
  return shown.size === 1 ? [...shown][0]! : otherwise;
}

/** Once the user has stated the decimal mark, the other one in `1,234` sets thousands apart. */
export function readThousands(rows: Cell[][], mark: '.' | ','): void {
  for (const cells of rows) {
    cells.forEach((cell, at) => {
      if (typeof cell === 'string' && cell.length > 4 && isAmbiguous(cell, mark))
        cells[at] = numberWithMark(cell, mark);
    });
  }
}

/** Gives a function that empties the cells that `na` names. A number matches however it is written. */
export function missingCodeRemover(
  entries: readonly string[],
  columns: Column[],
): (rows: Cell[][], mark: DecimalMark) => void {
  const codes = entries.map((entry) => parseCode(entry, columns));
  const rules = columns.flatMap((column, at) => {
    const own = codes.filter((code) => (code.column ?? at) === at).map((code) => code.text);
    const numbers = own.map((text) => numberFromText(text)).filter((value) => value !== undefined);
    const words = own.filter((text) => numberFromText(text) === undefined).map(nameKey);
    return own.length > 0 ? [{ column, at, numbers, words }] : [];
  });
  return (rows, mark) => {
    for (const cells of rows) {
      for (const { column, at, numbers, words } of rules) {
        const cell = cells[at];
        const value = cellNumber(cell, mark);
        const hasWords = words.length > 0 && (value === undefined || column.valueLabels !== undefined);
        const spellings = hasWords ? [String(cell), cellLabel(cell, column) ?? ''] : undefined;
        if (numbers.includes(value!) || spellings?.some((text) => words.includes(nameKey(text)))) cells[at] = null;
      }
    }
  };
}

/** `99` for every column, or `COL=99` for one. */
function parseCode(entry: string, columns: Column[]): { column?: number; text: string } {
  const [, name, text] = /^(.+)=(.+)$/.exec(entry) ?? [];
  if (name === undefined || text === undefined) return { text: entry };
  const table = { columns, rows: [] };
  // Such as the code "<=0".
  if (!/[\p{L}\d]/u.test(name) && findColumn(table, name) === undefined) return { text: entry };
  return { column: requireColumn(table, name, 'na'), text };
}
