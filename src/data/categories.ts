import { byCodePoint, nameKey } from '../core/names.js';
import { cellLabel } from './cells.js';
import type { Cell, Table } from './table.js';

export interface Level {
  /** The most frequent spelling. */
  name: string;
  /** Every spelling that was taken for this level, the most frequent first. */
  spellings: string[];
  count: number;
}

const labelKey = (label: string): string => nameKey(label).replace(/(?<=\p{L})\.$/u, '');

/** St. Mary's and St Marys are one site. Kept apart, each would be judged by a fit to the other. */
const siteKey = (label: string): string => nameKey(label).replace(/(?<=\p{L})(?:[ .,'’_-]+(?=\p{L})|[.'’])/gu, '');

/** Merges labels that differ only in letter case, spacing, Unicode form or a final full stop. The levels are in code-point order. */
export function mergeSpellings(labels: Iterable<string | null>, keyOf = labelKey): Level[] {
  const counts = new Map<string, number>();
  for (const label of labels) if (label !== null) counts.set(label, (counts.get(label) ?? 0) + 1);
  return levelsOf(counts, keyOf);
}

function levelsOf(counts: ReadonlyMap<string, number>, keyOf: (label: string) => string): Level[] {
  const levels = new Map<string, Level>();
  for (const [spelling, count] of [...counts].sort((a, b) => b[1] - a[1] || byCodePoint(a[0], b[0]))) {
    const key = keyOf(spelling);
    const level = levels.get(key) ?? { name: spelling.normalize(), spellings: [], count: 0 };
    level.spellings.push(spelling);
    level.count += count;
    levels.set(key, level);
  }
  return [...levels.values()].sort((a, b) => byCodePoint(a.name, b.name));
}

export interface Categories {
  levels: Level[];
  /** Each row's position in `levels`, or -1 where the cell is missing. */
  codes: Int32Array;
}

export function categoryColumn(table: Table, column: number): Categories {
  const about = table.columns[column]!;
  // Most columns repeat a few cells, so each is labelled only once.
  const distinct = new Map<Cell, { label: string | null; count: number; code: number }>();
  const ofRow = table.rows.map((cells) => {
    const cell = cells[column];
    let seen = distinct.get(cell);
    if (!seen) {
      seen = { label: cellLabel(cell, about), count: 0, code: -1 };
      distinct.set(cell, seen);
    }
    seen.count++;
    return seen;
  });
  const counts = new Map<string, number>();
  for (const { label, count } of distinct.values())
    if (label !== null) counts.set(label, (counts.get(label) ?? 0) + count);
  const levels = levelsOf(counts, about.stated?.role === 'site' ? siteKey : labelKey);
  const codeOf = new Map(levels.flatMap((level, code) => level.spellings.map((spelling) => [spelling, code] as const)));
  for (const seen of distinct.values()) if (seen.label !== null) seen.code = codeOf.get(seen.label)!;
  return { levels, codes: new Int32Array(ofRow.map(({ code }) => code)) };
}
