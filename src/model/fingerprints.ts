// Short hashes by which a copy of an example file is known. They survive sorting, saving in another format, and the loss
// of either some columns or some rows.
import { cellNumber } from '../data/cells.js';
import type { Cell, Table } from '../data/table.js';

/** With fewer different values, a real column could hold the same ones by chance. */
const leastValues = 8;
/** The same for a row's numbers, and for the changes down a column of categories. */
const leastCells = 30;

/** Two 32-bit finalisers of MurmurHash3, summed over the numbers so that their order does not count. */
function hashOf(numbers: Iterable<number>): string {
  const sums = new Uint32Array(2);
  for (const number of numbers) {
    for (let half = 0; half < 2; half++) {
      let bits = Math.round(1000 * number) ^ (half ? 0x9e3779b9 : 0x7f4a7c15);
      bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
      bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
      sums[half]! += bits ^ (bits >>> 16);
    }
  }
  return `${sums[0]!.toString(36)}-${sums[1]!.toString(36)}`;
}

/** A column of few values is told by where they change, and so only in its own order. */
function ofCategories(cells: readonly Cell[]): string[] {
  const changes = [...cells.keys()].filter((at) => at > 0 && String(cells[at] ?? '') !== String(cells[at - 1] ?? ''));
  // Ids change in every row, and many a design at even steps.
  const steps = new Set(changes.slice(1).map((at, before) => at - changes[before]!));
  return changes.length >= leastCells && steps.size >= 5 ? [hashOf(changes)] : [];
}

export function fingerprintsOf({ columns, rows, decimalMark }: Table): { columns: string[]; rows: string[] } {
  const measures: Float64Array[] = [];
  const ofColumns = columns.flatMap((_, column) => {
    const cells = rows.map((row) => row[column]);
    const values = Float64Array.from(cells, (cell) => cellNumber(cell, decimalMark) ?? Number.NaN);
    const numbers = values.filter((value) => !Number.isNaN(value));
    const distinct = new Set(numbers).size;
    // Any file may number its rows.
    if (distinct === rows.length) return [];
    if (distinct > 0) measures.push(values);
    return distinct >= leastValues ? [hashOf(numbers)] : ofCategories(cells);
  });
  const ofRow = (row: number): string => hashOf(measures.map((values) => values[row]!).filter((value) => value > 0));
  return { columns: ofColumns, rows: measures.length >= leastCells ? rows.map((_, row) => ofRow(row)) : [] };
}
