import Papa from 'papaparse';
import { findHeader } from '../header.js';
import { filledCount } from '../source.js';

/** In a tie the comma comes last, as it may be a decimal mark. */
const delimiters = ['\t', ';', '|', ','];

/** The delimiter that splits the most rows as it splits the header. Papa's own guess fails on titles and decimal commas. */
export function findDelimiter(start: string): string {
  // As R's write.table does by default. Only quoted names show that a space separates, and is no part of a name.
  if (/^"[^"\n]*"( "[^"\n]*")+\n/.test(start)) return ' ';
  const present = delimiters.filter((delimiter) => start.includes(delimiter));
  if (present.length < 2) return present[0] ?? ',';
  let [best, bestScore] = [',', -Infinity];
  for (const delimiter of present) {
    const parsed = Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: 200 }).data;
    const rows = parsed.filter((cells) => filledCount(cells) > 0);
    const [header = [], ...body] = rows.slice(findHeader(rows));
    const fitting = body.filter((cells) => cells.length > 1 && Math.abs(cells.length - header.length) <= 1).length;
    // A delimiter that is found in a few cells of text only has more rows against it than for it.
    const score = 2 * fitting - body.length;
    if (header.length > 1 && score > bestScore) [best, bestScore] = [delimiter, score];
  }
  return best;
}

/** R's write.table starts each row with a quoted name of its own, and gives that column no place in the header. */
export function hasRowNames(start: string, delimiter: string): boolean {
  if (!/^".*"\n"/.test(start)) return false;
  const [header, ...body] = Papa.parse<string[]>(start, { delimiter, preview: 200, skipEmptyLines: true }).data;
  const isLonger = body.every((cells) => cells.length === header!.length + 1);
  const differ = new Set(body.map(([name]) => name)).size === body.length;
  return header!.length > 1 && isLonger && differ && body.some((cells) => cells.at(-1) !== '');
}
