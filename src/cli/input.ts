import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../core/errors.js';
import { worded } from '../core/message.js';
import { asFlag } from '../core/option-text.js';
import type { OptionSet } from '../core/options.js';
import { notesWithAdvice, type Table } from '../data/table.js';
import { asTypedSheet } from '../data/typed-rows.js';
import { isJsonFile } from '../read/is-json.js';
import { wholeFile } from '../read/open.js';
import type { ReadOptions } from '../read/options.js';
import { readTable, readTableParts } from '../read/read.js';
import { checkSize } from '../read/source.js';
import { printable } from '../report/markup.js';
import { fileError } from './file-errors.js';
import { notify } from './output.js';

const nameOf = (path: string): string => (path === '-' ? 'standard input' : path);

/** A small file, such as a model, in one piece. */
export function readBytes(path: string): Buffer {
  try {
    if (path !== '-') checkSize('fileBytes', statSync(path).size);
    return readFileSync(path === '-' ? 0 : path);
  } catch (error) {
    throw fileError(error, nameOf(path));
  }
}

/** Reads a data file, or standard input for `-`. */
export async function loadTable(path: string, options: ReadOptions, mostRows?: number): Promise<Table> {
  return announced(await readFile(path, options, mostRows));
}

/** As `loadTable`, for a table that someone typed from a paper. */
export async function loadSheet(path: string, options: ReadOptions): Promise<Table> {
  return announced(asTypedSheet(await readFile(path, options)));
}

async function readFile(path: string, options: ReadOptions, mostRows?: number): Promise<Table> {
  const isFile = path !== '-' && existsSync(path) && statSync(path).isFile();
  const bytes = isFile ? readBytes(path) : await wholeFile(chunksOf(path));
  return readTable(bytes, nameOf(path), options, mostRows);
}

function announced(table: Table): Table {
  notifyOfReading(table);
  return withoutFolders(table);
}

/** As `loadTable`, but in parts, so that memory does not grow with the file. */
export async function* loadTableParts(path: string, options: ReadOptions): AsyncGenerator<Table> {
  let part: Table | undefined;
  for await (part of readTableParts(chunksOf(path), nameOf(path), options)) yield withoutFolders(part);
  notifyOfReading(part!);
}

/** Results name their file, and are passed on. Its folders may name a person. */
function withoutFolders(table: Table): Table {
  return Object.assign(table, { source: table.source && basename(table.source) });
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  if (path === '-' && process.stdin.isTTY)
    notify('Paste the table, and then press Ctrl+D (on Windows, Ctrl+Z and Enter).');
  try {
    yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 18 });
  } catch (error) {
    throw fileError(error, nameOf(path));
  }
}

/** No row is left out, and no sheet chosen, without a word. */
function notifyOfReading({ source, reading }: Table): void {
  for (const note of reading ? notesWithAdvice(reading) : []) notify(printable(`${source}: ${worded(note, asFlag)}`));
}

/** The options, with the JSON file or sheet that one names read in. Text that names no file may name a built-in. */
export async function withDescriptions<Options extends object>(set: OptionSet, options: Options): Promise<Options> {
  const read = { ...options } as Record<string, unknown>;
  for (const [key, path] of Object.entries(read)) {
    if (set[key]?.control !== 'json' || typeof path !== 'string') continue;
    if (!/[./\\]/.test(path) && !existsSync(path)) continue;
    read[key] = isJsonFile(path, readBytes(path)) ? readJson(path) : await loadSheet(path, {});
  }
  return read as Options;
}

export function readJson(path: string): unknown {
  const json = new TextDecoder().decode(readBytes(path));
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new InputError(`It is not valid JSON (${(error as Error).message}).`, { file: path });
  }
}
