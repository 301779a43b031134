import type { Cell, Table } from '../../data/table.js';
import type { ReadOptions } from '../../read/options.js';
import { readTableParts } from '../../read/read.js';
import { checkSize } from '../../read/source.js';

const chunkBytes = 2 ** 18;

/** Reads a file as `diffdx score` does, keeping the rows that do not fit the header, and joins the parts. */
export async function readWithFaults(bytes: Uint8Array, name: string, options: ReadOptions): Promise<Table> {
  const rows: Cell[][] = [];
  const rowNumbers: number[] = [];
  const faults = new Map<number, string>();
  let part: Table | undefined;
  for await (part of readTableParts(chunksOf(bytes), name, options)) {
    for (const [row, problem] of part.faults ?? []) faults.set(rows.length + row, problem);
    for (const [row, cells] of part.rows.entries()) {
      rows.push(cells);
      rowNumbers.push(part.rowNumbers![row]!);
    }
    checkSize('rows', rows.length);
    checkSize('cells', rows.length * part.columns.length);
  }
  return { ...part!, rows, rowNumbers, faults };
}

async function* chunksOf(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
}
