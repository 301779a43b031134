import { columnAt } from '../../core/column-letters.js';
import { InputError } from '../../core/errors.js';
import type { Cell } from '../../data/table.js';
import { checkSize, type Rows } from '../source.js';
import type { Workbook } from './workbook.js';
import { damagedWorkbook, parseInPieces, unescaped } from './xml.js';

/** A cell as it is stored. */
interface Stored {
  type?: string;
  style?: string;
  value?: string;
  /** An inline string. Some programs repeat it in `value`. */
  inline?: string;
  formula?: string;
}

export function* sheetRows(xml: Uint8Array, workbook: Workbook): Generator<Rows> {
  let batch: Rows = { rows: [], numbers: [] };
  let cells: Cell[] = [];
  let stored: Stored = {};
  let [row, column] = [0, -1];
  let gathering: 'value' | 'inline' | 'formula' | undefined;
  let inPhonetic = false;
  const pieces = parseInPieces(xml, {
    open(name, attribute) {
      if (name === 'c') {
        const reference = attribute('r');
        column = reference ? columnAt(reference) : column + 1;
        stored = { type: attribute('t'), style: attribute('s') };
      } else if (name === 'v') gathering = 'value';
      else if (name === 't' && !inPhonetic) gathering = 'inline';
      else if (name === 'f') [gathering, stored.formula] = ['formula', ''];
      else if (name === 'row') [row, column, cells] = [Number(attribute('r')) || row + 1, -1, []];
      else if (name === 'rPh') inPhonetic = true;
    },
    text(text) {
      if (gathering) stored[gathering] = (stored[gathering] ?? '') + text;
    },
    close(name) {
      gathering = undefined;
      if (name === 'f' && workbook.uncalculated) throw uncalculatedFormula(row);
      if (name === 'c') put(cells, column, cellOf(stored, workbook));
      else if (name === 'rPh') inPhonetic = false;
      else if (name === 'row' && cells.length > 0) {
        batch.rows.push(cells);
        batch.numbers.push(row);
      }
    },
  });
  for (const _ of pieces) {
    yield batch;
    batch = { rows: [], numbers: [] };
  }
}

function uncalculatedFormula(row: number): InputError {
  const problem = "The workbook's formulas were never calculated. Open it in Excel or LibreOffice, and save it first.";
  return new InputError(problem, { row });
}

/** The least bytes that a row with a value takes. */
const leastRowBytes = 26;

/**
 * The rows that a sheet states it has. Formatting alone can stretch that figure, so it counts only if the sheet is long
 * enough to hold them, and its last row has a value.
 */
export function statedRows(xml: Uint8Array): number | undefined {
  const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  const [, first, last] = /dimension ref="[A-Z]+(\d+):[A-Z]+(\d+)"/.exec(text(xml.subarray(0, 4096))) ?? [];
  const rows = Number(last) - Number(first);
  const lastRow = text(xml.subarray(-(2 ** 16)))
    .split(/<(?:\w+:)?row[ >]/)
    .at(-1)!;
  return rows * leastRowBytes <= xml.length && /<\/(\w+:)?(v|is)>/.test(lastRow) ? rows : undefined;
}

function put(cells: Cell[], column: number, cell: Cell): void {
  if (cell === null) return;
  if (column < 0) throw damagedWorkbook();
  checkSize('columns', column + 1);
  while (cells.length < column) cells.push(null);
  cells[column] = cell;
}

/** An error such as #DIV/0! stays as its text, and so does a formula that was never worked out: neither is "missing". */
function cellOf({ type = 'n', style, value, inline, formula }: Stored, { strings, styles }: Workbook): Cell {
  if (inline !== undefined) return unescaped(inline);
  if (value === undefined) return formula === undefined || type === 'str' ? null : `=${formula}`;
  if (type === 'b') return value === '1' || value === 'true';
  if (type !== 'n' && type !== 's') return unescaped(value);
  const number = Number(value);
  const cell = type === 's' ? strings[number] : (styles[Number(style ?? 0)]?.(number) ?? number);
  if (cell === undefined || !Number.isFinite(number)) throw damagedWorkbook();
  return cell;
}
