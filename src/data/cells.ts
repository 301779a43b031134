import { numberFromText } from './number-text.js';
import type { Cell, Column, Table } from './table.js';

export const missingMarks = new Set(['', 'NA', 'N/A', 'NAN', '.', '#N/A', '#NULL!']);

export function isMissing(cell: Cell): boolean {
  if (typeof cell !== 'string') return cell === null || cell === undefined || Number.isNaN(cell);
  const text = cell.trim();
  return text.length <= 6 && missingMarks.has(text.toUpperCase());
}

/** A cell as a number: NaN where it is missing, and undefined where it holds something else. */
export function cellNumber(cell: Cell, decimalMark: Table['decimalMark']): number | undefined {
  if (typeof cell === 'string')
    return plainNumber(cell, decimalMark) ?? (isMissing(cell) ? Number.NaN : numberFromText(cell, decimalMark));
  if (cell === null || cell === undefined) return Number.NaN;
  if (typeof cell === 'boolean') return Number(cell);
  return typeof cell === 'number' && Math.abs(cell) !== Infinity ? cell : undefined;
}

/**
 * The fast path, for `57` and `-0.25`. Up to 15 digits and their power of ten are both exact as doubles, so their
 * quotient is correctly rounded.
 */
function plainNumber(text: string, decimalMark: Table['decimalMark'] = '.'): number | undefined {
  const first = text.charCodeAt(0) === 45 ? 1 : 0;
  if (text.length === first || text.length > 15) return undefined;
  let digits = 0;
  let scale = 0;
  for (let at = first; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) {
      digits = 10 * digits + digit;
      scale *= 10;
    } else if (scale === 0 && at > first && text[at] === decimalMark) scale = 1;
    else return undefined;
  }
  const size = scale === 0 ? digits : digits / scale;
  return first === 1 ? -size : size;
}

/** A cell as a category: its value label where it has one, and null where it is missing. */
export function cellLabel(cell: Cell, column: Column): string | null {
  if (isMissing(cell)) return null;
  return (column.valueLabels?.get(cell as string | number) || String(cell)).trim();
}
