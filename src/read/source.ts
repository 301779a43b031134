import { InputError } from '../core/errors.js';
import { limits } from '../core/limits.js';
import type { Message } from '../core/message.js';
import { withThousands } from '../core/wording.js';
import type { Cell, Column, Reading } from '../data/table.js';

/** Rows, each with its number in the file. */
export interface Rows {
  rows: Cell[][];
  numbers: number[];
}

/** Why a row does not fit the header, and the column at which that shows. */
export interface RowFault {
  problem: string;
  column: number;
}

/** Rows of data, with the faults of some by their position. */
export interface Part extends Rows {
  faults?: Map<number, RowFault>;
}

export type Parts = AsyncIterable<Part> | Iterable<Part>;

/** What the reader of a format gives: the file's rows as they stand, a batch at a time. */
export interface Source {
  reading: Reading;
  /** Only where the format declares them, as SPSS does. Otherwise the header is among the rows. */
  columns?: Column[];
  /** How many rows the file says it has, by which too long a file is refused before they are read. */
  rowCount?: number;
  /** The numbers of the rows, among those given so far, whose quotation marks do not pair up. */
  misquoted?: ReadonlySet<number>;
  batches: AsyncIterable<Rows> | Iterable<Rows>;
}

/** The header, the dialect and the columns' usual values are judged from this many rows. */
export const sampleRows = 1000;

/** A note is saved with results, so only its advice may quote a cell. */
export function addNote(reading: Reading, note: string, advice: Message = ''): void {
  reading.advice = [...reading.notes.map((_, at) => reading.advice?.[at] ?? ''), advice];
  reading.notes.push(note);
}

export function isBlank(cell: Cell): boolean {
  return typeof cell === 'string' ? cell.trim() === '' : cell === null || cell === undefined;
}

export function filledCount(cells: readonly Cell[]): number {
  return cells.reduce<number>((count, cell) => count + Number(!isBlank(cell)), 0);
}

export function keepRows({ rows, numbers }: Rows, keep: (cells: Cell[], number: number) => boolean): Rows {
  const kept: Rows = { rows: [], numbers: [] };
  rows.forEach((cells, at) => {
    if (!keep(cells, numbers[at]!)) return;
    kept.rows.push(cells);
    kept.numbers.push(numbers[at]!);
  });
  return kept;
}

export function sliceRows({ rows, numbers }: Rows, start: number, end?: number): Rows {
  return { rows: rows.slice(start, end), numbers: numbers.slice(start, end) };
}

export function joinRows(first: Rows, second: Rows): Rows {
  return { rows: first.rows.concat(second.rows), numbers: first.numbers.concat(second.numbers) };
}

/** Takes the first items of a stream, until `enough` says so, and gives them with the rest of the stream. */
export async function takeHead<Item>(
  items: AsyncIterable<Item>,
  enough: (item: Item) => boolean,
): Promise<[head: Item[], rest: AsyncIterable<Item>]> {
  const iterator = items[Symbol.asyncIterator]();
  const head: Item[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head.push(next.value);
    if (enough(next.value)) break;
  }
  return [head, { [Symbol.asyncIterator]: () => iterator }];
}

export async function* chain<Item>(first: Iterable<Item>, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield* first;
  yield* rest;
}

const units = {
  fileBytes: 'bytes',
  unpackedBytes: 'bytes once unpacked',
  rows: 'rows',
  columns: 'columns',
  cells: 'cells',
};

export function checkSize(limit: keyof typeof units, size: number, most: number = limits[limit]): void {
  if (size <= most) return;
  const mend = 'Save only the rows and columns that you need.';
  throw new InputError(`The file has more than the limit of ${withThousands(most)} ${units[limit]}. ${mend}`);
}
