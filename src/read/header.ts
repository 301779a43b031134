import { isMissing } from '../data/cells.js';
import { isDate } from '../data/column-type.js';
import { isMeantAsNumber } from '../data/number-text.js';
import type { Cell } from '../data/table.js';
import { isQualtricsHeader } from './exports/qualtrics.js';
import { isLabelledRedcap } from './exports/redcap.js';
import { filledCount, isBlank } from './source.js';

/** How many rows of group names or notes may look like a header and still stand above it. */
const mostRivals = 10;

/** The position of the header among a file's first rows, none of which is blank. */
export function findHeader(firstRows: readonly Cell[][]): number {
  const rows = firstRows.slice(0, 200);
  // These exports repeat names within their header, which would otherwise pass for data.
  const known = rows.slice(0, mostRivals).findIndex((cells) => isQualtricsHeader(cells) || isLabelledRedcap(cells));
  if (known >= 0) return known;
  const filled = rows.map(filledCount);
  const most = Math.max(...filled);
  const isComment = (at: number): boolean => /^#+ /.test(String(rows[at]![0])) && filled[at]! < most;
  // A title or a line of export details fills far fewer cells than the table does.
  const wide = [...rows.keys()].filter((at) => filled[at]! >= Math.max(Math.min(2, most), most / 2) && !isComment(at));
  let header = wide[0] ?? 0;
  let namesFound = rows.length > 0 && holdsNames(rows, header) ? filled[header]! : 0;
  for (const at of wide.slice(1, Math.min(mostRivals, wide.length - 1))) {
    // R and pandas leave the first column unnamed, so a header may fill one cell fewer than its rows.
    const unnamed = Number(isBlank(rows[header]![0]) && !isBlank(rows[at]![0]) && namesFound > 0);
    if (filled[at]! >= filled[header]! && filled[at]! - unnamed > namesFound && holdsNames(rows, at))
      [header, namesFound] = [at, filled[at]!];
    else if (namesFound > 0 && rows[at]!.some(isValue)) break;
  }
  return header;
}

/** A number, a date or a logical value: what data hold, and names seldom are. */
export function isValue(cell: Cell): boolean {
  return !isBlank(cell) && (typeof cell !== 'string' || isMeantAsNumber(cell) || isDate(cell));
}

/** Names are text, differ from each other, and do not come again in the rows below. */
function holdsNames(rows: readonly Cell[][], at: number): boolean {
  const cells = rows[at]!;
  const names = cells.filter((cell) => !isBlank(cell));
  if (new Set(names).size < names.length || names.some((name) => isValue(name) || isMissing(name))) return false;
  return !rows.slice(at + 1).some((below) => cells.some((cell, column) => cell === below[column] && !isBlank(cell)));
}
