// Finds the table on a sheet or in a CSV file: below its titles, above its notes, and without its empty rows.

import { columnLetters } from '../core/column-letters.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import type { Cell, Column, Reading } from '../data/table.js';
import { misquotedFault, raggedFault, raggedTest } from './csv/faults.js';
import { isLabelledRedcap } from './exports/redcap.js';
import { type FootnoteTest, footnoteTest } from './footnotes.js';
import { findHeader, isValue } from './header.js';
import { joinHeader } from './header-rows.js';
import { numberRepeats, refuseRepeatedNames } from './rename.js';
import {
  addNote,
  chain,
  checkSize,
  isBlank,
  joinRows,
  keepRows,
  type Part,
  type Parts,
  type RowFault,
  type Rows,
  type Source,
  sampleRows,
  sliceRows,
  takeHead,
} from './source.js';

export interface Layout {
  columns: Column[];
  /** The first rows of data. */
  sample: Cell[][];
  parts: Parts;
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
  const {
    start,
    end,
    cells: header,
    details,
  } = joinHeader(head, headerPosition(head, headerRow), headerRow === undefined);
  reading.headerRow = head.numbers[start];
  if (start > 0) noteLeftOut(reading, sliceRows(head, 0, start), 'above the column names');
  if (end - start > 1)
    addNote(reading, `Read rows ${head.numbers[start]} to ${head.numbers[end - 1]} together, as the header.`);

  const body = sliceRows(head, end);
  const sample = body.rows.slice(0, sampleRows - end);
  const isRagged = reading.format === 'CSV' ? raggedTest(header, sample) : () => false;
  const kept = usedColumns(
    header,
    sample.filter((cells) => !isRagged(cells)),
  );
  const given = kept.map((column) => String(header[column] ?? '').trim() || `Column ${columnLetters(column)}`);
  const names = isLabelledRedcap(given) ? numberRepeats(given) : given;
  checkSize('columns', names.length);
  refuseRepeatedNames(names, kept, reading.headerRow);

  const inPlace = kept.every((column, position) => column === position);
  const cut = (cells: Cell[]): Cell[] =>
    inPlace && cells.length === kept.length ? cells : kept.map((column) => cells[column] ?? null);
  const footnotes = footnoteTest(sample, kept.length, isRagged);

  async function* parts(): AsyncGenerator<Part> {
    for await (const { rows, numbers } of withoutFootnotes(chain([body], rest), footnotes, reading)) {
      const faults = new Map<number, RowFault>();
      rows.forEach((cells, row) => {
        if (misquoted?.has(numbers[row]!)) faults.set(row, misquotedFault(cells, kept.length));
        else if (isRagged(cells)) faults.set(row, raggedFault(cells, header, sample, kept.length, reading.delimiter!));
      });
      yield { rows: rows.map(cut), numbers, faults };
    }
  }
  const columns = names.map((name, at) => ({ name, ...details[kept[at]!] }));
  return { columns, sample: sample.map(cut), parts: parts() };
}

async function* withoutBlankRows(batches: Source['batches']): AsyncGenerator<Rows> {
  for await (const batch of batches) yield keepRows(batch, (cells) => !cells.every(isBlank));
}

/** Holds back rows that look like notes, until more data or the end of the file shows what they are. */
async function* withoutFootnotes(
  batches: AsyncIterable<Rows>,
  footnotes: FootnoteTest,
  reading: Reading,
): AsyncGenerator<Rows> {
  let held: Rows = { rows: [], numbers: [] };
  let previous = 0;
  for await (const batch of batches) {
    const all = joinRows(held, batch);
    const end = all.rows.length - footnotes.countPossible(all.rows);
    held = sliceRows(all, end);
    previous = all.numbers[end - 1] ?? previous;
    yield sliceRows(all, 0, end);
  }
  const { rows, numbers } = held;
  const start = rows.findIndex((cells, at) =>
    footnotes.isSure(cells, numbers[at]! > (numbers[at - 1] ?? previous) + 1),
  );
  yield start < 0 ? held : sliceRows(held, 0, start);
  if (start >= 0) noteLeftOut(reading, sliceRows(held, start), 'below the table');
}

function noteLeftOut(reading: Reading, { rows, numbers }: Rows, where: string): void {
  const which = rows.length > 1 ? `rows ${numbers[0]} to ${numbers.at(-1)}` : `row ${numbers[0]}`;
  const text = quoted(rows[0]!.filter((cell) => !isBlank(cell)).join(' '));
  addNote(reading, `Left out ${which}, ${where}.`, `The text starts ${text}.`);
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
