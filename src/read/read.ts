import { InputError } from '../core/errors.js';
import { settleOptions } from '../core/options.js';
import { notationNotes } from '../data/notation.js';
import { withRoles } from '../data/roles/stated.js';
import type { Cell, DecimalMark, Table } from '../data/table.js';
import { type Bytes, toBytes, toChunks } from './bytes.js';
import { recognizeExport } from './exports/recognize.js';
import { findLayout, type Layout } from './layout.js';
import { openSource } from './open.js';
import { type ReadOptions, type ReadSettings, readOptions } from './options.js';
import { renamed } from './rename.js';
import { addNote, checkSize, type Part, sampleRows } from './source.js';
import { findDecimalMark, labelledCodeRemover, missingCodeRemover, readThousands } from './values.js';

/**
 * Reads a CSV, Excel (.xlsx) or SPSS (.sav) file as a table. The format is told from the bytes. See docs/files.md.
 *
 * @param name The file's name, for messages.
 * @param mostRows Refuses a longer file at once, for a caller that can use only so many rows.
 * @example
 * const cohort = await readTable(readFileSync('cohort.csv'), 'cohort.csv', { na: [999] });
 */
export async function readTable(
  content: Bytes,
  name?: string,
  options?: ReadOptions,
  mostRows?: number,
): Promise<Table> {
  const [bytes, settings] = [toBytes(content), settingsFor(name, options)];
  if (mostRows !== undefined && !(Number.isInteger(mostRows) && mostRows >= 0))
    throw new InputError('The most rows to read must be a whole number.');
  try {
    checkSize('fileBytes', bytes.length);
    const { table, parts, rowCount } = await open(toChunks(bytes), name, settings);
    const check = (count: number): void => {
      checkSize('rows', count, mostRows);
      checkSize('cells', count * table.columns.length);
    };
    const rows: Cell[][] = [];
    const rowNumbers: number[] = [];
    if (rowCount !== undefined) check(rowCount);
    // Lines are counted in a fraction of the time that it takes to parse them. Some may be titles or notes.
    else if (table.reading!.format === 'CSV') check(linesWithData(bytes) - sampleRows);
    for await (const part of parts) {
      for (const [row, { problem, column }] of part.faults ?? [])
        throw new InputError(problem, { row: part.numbers[row], column: table.columns[column]!.name });
      part.rows.forEach((cells, row) => {
        rows.push(cells);
        rowNumbers.push(part.numbers[row]!);
      });
      check(rows.length);
    }
    const decimalMark = table.decimalMark === 'either' ? findDecimalMark(rows, 'either') : table.decimalMark;
    const whole = { ...table, rows, rowNumbers, decimalMark };
    for (const note of notationNotes(whole, true)) addNote(whole.reading!, note);
    return whole;
  } catch (error) {
    throw inFile(error, name);
  }
}

/**
 * Reads a file in parts: tables with the same columns and the next rows. There is always at least one. A row that does
 * not fit the header is passed on, with its reason in `faults`. CSV is read in constant memory. See docs/files.md.
 *
 * @param chunks A stream, or any iterable, of the file's bytes.
 * @param name The file's name, for messages.
 * @example
 * for await (const part of readTableParts(createReadStream('visits.csv'), 'visits.csv')) console.log(part.rows.length);
 */
export async function* readTableParts(
  chunks: AsyncIterable<Bytes> | Iterable<Bytes> | Bytes,
  name?: string,
  options?: ReadOptions,
): AsyncGenerator<Table> {
  const settings = settingsFor(name, options);
  const iterator = toChunks(chunks);
  try {
    const { table, parts } = await open({ [Symbol.asyncIterator]: () => iterator }, name, settings);
    let isEmpty = true;
    for await (const { rows, numbers, faults = [] } of parts) {
      if (rows.length === 0) continue;
      if (isEmpty) for (const note of notationNotes({ ...table, rows }, false)) addNote(table.reading!, note);
      isEmpty = false;
      const reasons = new Map([...faults].map(([row, { problem }]) => [row, problem]));
      yield { ...table, rows, rowNumbers: numbers, faults: reasons };
    }
    if (isEmpty) yield table;
  } catch (error) {
    throw inFile(error, name);
  } finally {
    await iterator.return(undefined);
  }
}

/** A file whose start has been read: its table with no rows yet, and the rows to come. */
interface Opened {
  table: Table;
  parts: Layout['parts'];
  rowCount?: number;
}

async function open(
  chunks: AsyncIterable<Uint8Array>,
  name: string | undefined,
  settings: ReadSettings,
): Promise<Opened> {
  const source = await openSource(chunks, settings);
  const { reading, rowCount } = source;
  const found: Layout = source.columns
    ? { columns: source.columns, sample: [], parts: source.batches }
    : await findLayout(source, settings.headerRow);
  const layout = recognizeExport(found, reading, settings);
  const columns = withRoles(renamed(layout.columns, settings.map), settings.roles);
  const stated = settings.decimal && ({ point: '.', comma: ',' } as const)[settings.decimal];
  // Files with semicolons or tabs come from countries with either mark.
  const decimalMark: DecimalMark =
    stated ?? findDecimalMark(layout.sample, (reading.delimiter ?? ',') === ',' ? '.' : 'either');
  const removeCodes = settings.na && missingCodeRemover(settings.na.map(String), columns);
  const removeLabelled = labelledCodeRemover(columns, settings.keepCodes, reading);

  async function* parts(): AsyncGenerator<Part> {
    for await (const part of layout.parts) {
      if (stated) readThousands(part.rows, stated);
      removeCodes?.(part.rows, decimalMark);
      removeLabelled(part.rows);
      yield part;
    }
  }
  const table = {
    source: name,
    columns,
    rows: [],
    rowNumbers: [],
    decimalMark,
    keptCodes: settings.keepCodes,
    reading,
  };
  return { table, parts: parts(), rowCount };
}

function settingsFor(name: string | undefined, options: ReadOptions | undefined): ReadSettings {
  if (typeof (name ?? '') !== 'string')
    throw new InputError("The second argument is the file's name, as text. Options come third.");
  return settleOptions(readOptions, options);
}

/** Lines that start with a letter, a digit or a quote: no more than the rows, unless cells hold line breaks. */
function linesWithData(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) {
    const first = bytes[at + 1]!;
    if (first === 34 || (first >= 48 && first !== 59)) count++;
  }
  return count;
}

function inFile(error: unknown, file: string | undefined): unknown {
  return error instanceof InputError ? new InputError(error.problem, { ...error.place, file }) : error;
}
