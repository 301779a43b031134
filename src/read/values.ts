// What the cells' text stands for: the decimal mark, and the codes that the user declares missing.

import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { numberWithMark } from '../core/numerals.js';
import { quoted } from '../core/wording.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { labelledMissing } from '../data/missing-codes.js';
import { digitsOf, isAmbiguous, markShownBy, numberFromText } from '../data/number-text.js';
import { type Cell, type Column, type DecimalMark, findColumn, type Reading, requireColumn } from '../data/table.js';
import { addNote } from './source.js';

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

/** Gives a function that empties the cells whose label, such as "Refused", says that they are missing. */
export function labelledCodeRemover(
  columns: Column[],
  kept: readonly number[] | undefined,
  reading: Reading,
): (rows: Cell[][]) => void {
  const rules = columns.flatMap((column, at) => {
    const codes: Cell[] = labelledMissing(column, kept);
    return codes.length > 0 ? [{ column, at, codes }] : [];
  });
  const noted = new Set<string | null>();
  return (rows) => {
    for (const { column, at, codes } of rules) {
      for (const cells of rows.filter((cells) => codes.includes(cells[at]))) {
        const [code, label] = [cells[at], cellLabel(cells[at], column)];
        cells[at] = null;
        if (noted.has(label)) continue;
        noted.add(label);
        const advice =
          typeof code === 'number' ? message`If it is a real value, add ${mention('keepCodes', [code])}.` : '';
        addNote(
          reading,
          `Took the code labelled ${quoted(label)} as missing, in ${quoted(column.name)} and any column like it.`,
          advice,
        );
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
