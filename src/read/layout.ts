// Finds the table on a sheet or in a CSV file: below its titles, above its notes, and without its empty rows.

import { columnLetters } from '../core/column-letters.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import type { Cell, Column, Reading } from '../data/table.js';
import { misquotedFault, type RowFault, raggedFault, raggedTest } from './csv/faults.js';
import { footnoteCounter } from './footnotes.js';
import { findHeader, isValue } from './header.js';
import { refuseRepeatedNames } from './rename.js';
import {
  chain,
  checkSize,
  isBlank,
  joinRows,
  keepRows,
  type Rows,
  type Source,
  sampleRows,
  sliceRows,
  takeHead,
} from './source.js';

export interface Part extends Rows {
  faults?: Map<number, RowFault>;
}

export interface Layout {
  columns: Column[];
  /** The first rows of data. */
  sample: Cell[][];
  parts: AsyncIterable<Part> | Iterable<Part>;
}

export async function findLayout(
  { reading, batches, misquoted }: Source,
  headerRow: number | undefined,
): Promise<Layout> {
  let seen = 0;
  const [taken, rest] = await takeHead(withoutBlankRows(batches), ({ rows }) => {
    seen += rows.length;
    checkSize('columns', Math.max(0, ...rows.slice(0, 10).map((cells) => cells.length)));
    return seen >= sampleRows + (headerRow ?? 0);
  });
  const head = taken.reduce(joinRows, { rows: [], numbers: [] });
  const at = headerPosition(head, headerRow);
  const header = head.rows[at]!;
  reading.headerRow = head.numbers[at];
  if (at > 0) reading.notes.push(leftOut(sliceRows(head, 0, at), 'above the column names'));

  const body = sliceRows(head, at + 1);
  const sample = body.rows.slice(0, sampleRows - at - 1);
  const isRagged = reading.format === 'CSV' ? raggedTest(header, sample) : () => false;
  const kept = usedColumns(
    header,
    sample.filter((cells) => !isRagged(cells)),
  );
  const names = kept.map((column) => String(header[column] ?? '').trim() || `Column ${columnLetters(column)}`);
  checkSize('columns', names.length);
  refuseRepeatedNames(names, kept, reading.headerRow);

  const inPlace = kept.every((column, position) => column === position);
  const cut = (cells: Cell[]): Cell[] =>
    inPlace && cells.length === kept.length ? cells : kept.map((column) => cells[column] ?? null);
  const countFootnotes = footnoteCounter(sample, kept.length, isRagged);

  async function* parts(): AsyncGenerator<Part> {
    for await (const { rows, numbers } of withoutFootnotes(chain([body], rest), countFootnotes, reading)) {
      const faults = new Map<number, RowFault>();
      rows.forEach((cells, row) => {
        if (misquoted?.has(numbers[row]!)) faults.set(row, misquotedFault(cells, kept.length));
        else if (isRagged(cells)) faults.set(row, raggedFault(cells, header, kept.length, reading.delimiter!));
      });
      yield { rows: rows.map(cut), numbers, faults };
    }
  }
  return { columns: names.map((name) => ({ name })), sample, parts: parts() };
}

async function* withoutBlankRows(batches: Source['batches']): AsyncGenerator<Rows> {
  for await (const batch of batches) yield keepRows(batch, (cells) => !cells.every(isBlank));
}

/** Holds back rows that look like notes, until more data or the end of the file shows what they are. */
async function* withoutFootnotes(
  batches: AsyncIterable<Rows>,
  count: (rows: Cell[][]) => number,
  reading: Reading,
): AsyncGenerator<Rows> {
  let held: Rows = { rows: [], numbers: [] };
  for await (const batch of batches) {
    const all = joinRows(held, batch);
    const end = all.rows.length - count(all.rows);
    held = sliceRows(all, end);
    yield sliceRows(all, 0, end);
  }
  if (held.rows.length > 0) reading.notes.push(leftOut(held, 'below the table'));
}

function leftOut({ rows, numbers }: Rows, where: string): string {
  const which = rows.length > 1 ? `rows ${numbers[0]} to ${numbers.at(-1)}` : `row ${numbers[0]}`;
  return `Left out ${which}, ${where}: ${quoted(rows[0]!.filter((cell) => !isBlank(cell)).join(' '))}.`;
}

function headerPosition({ rows, numbers }: Rows, headerRow: number | undefined): number {
  if (rows.length === 0) throw new InputError('The file is empty.');
  const option = 'headerRow';
  const at = headerRow === undefined ? findHeader(rows) : numbers.indexOf(headerRow);
  if (at < 0)
    throw new InputError(message`${mention(option)} names this row, but it is empty.`, { row: headerRow, option });
  if (headerRow === undefined && rows[at]!.every((cell) => isBlank(cell) || isValue(cell))) {
    const problem = message`The table starts with numbers. Add a row of column names, or point to it with ${mention(option)}.`;
    throw new InputError(problem, { row: numbers[at], option });
  }
  return at;
}

/** The positions of the columns that have a name or a value. */
function usedColumns(header: Cell[], sample: Cell[][]): number[] {
  const width = Math.max(header.length, ...sample.map((cells) => cells.length));
  const isUsed = (column: number): boolean =>
    !isBlank(header[column]) || sample.some((cells) => !isBlank(cells[column]));
  return Array.from({ length: width }, (_, column) => column).filter(isUsed);
}
