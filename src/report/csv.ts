import type { ReportTable, Value } from './table.js';

const startsFormula = /^\s*[=+\-@]|^[\t\r]/;
const signedNumber = /^[-+]\d+(\.\d+)?$/;
const needsCare = /^[\s=+\-@]|[",;\t\r\n]|\s$/;

/** Cells as CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it. */
export function csvCells(values: readonly Value[]): string {
  return values.map(csvCell).join();
}

export function csvLine(values: readonly Value[]): string {
  return `${csvCells(values)}\n`;
}

function csvCell(value: Value): string {
  if (typeof value !== 'string') return value === null ? '' : String(value);
  if (!needsCare.test(value) || signedNumber.test(value)) return value;
  const inert = startsFormula.test(value) ? `'${value}` : value;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** Without a byte order mark, Excel garbles any letter outside ASCII. Other programs are better off without one. */
export function markedForExcel(csv: string): string {
  return excelMark(csv) + csv;
}

/** The byte order mark, where this text needs one. */
export function excelMark(csv: string): string {
  return /\P{ASCII}/u.test(csv) ? '\uFEFF' : '';
}

/** One table is a plain CSV file. Several follow each other, each under its title. */
export function renderCsv(tables: readonly ReportTable[]): string {
  const parts = tables.map(({ title, data }) =>
    [...(tables.length > 1 ? [[title]] : []), data.headers, ...data.rows].map(csvLine).join(''),
  );
  return markedForExcel(parts.join('\n'));
}
