import { isMissing } from '../cells.js';
import type { Cell, Table } from '../table.js';

/** How often each value of a column comes, apart from missing cells. */
export type Tally = ReadonlyMap<Cell, number>;

const mostValues = 1000;

/** Undefined for a column with too many values to be groups, grades or counts of patterns. */
export function tallyOf({ rows }: Table, column: number): Tally | undefined {
  const tally = new Map<Cell, number>();
  for (const cells of rows) {
    const cell = cells[column];
    if (tally.set(cell, (tally.get(cell) ?? 0) + 1).size > mostValues) return undefined;
  }
  for (const cell of tally.keys()) if (isMissing(cell)) tally.delete(cell);
  return tally;
}

/** The probability that two rows drawn at random have the same value (Simpson's index). */
export function matchProbability(counts: Iterable<number>): number {
  let [total, squares] = [0, 0];
  for (const count of counts) [total, squares] = [total + count, squares + count * count];
  return total === 0 ? 1 : squares / total ** 2;
}
