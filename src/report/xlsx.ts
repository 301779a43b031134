import { strToU8, Zip, ZipDeflate } from 'fflate';
import { joinBytes } from '../core/bytes.js';
import { columnLetters } from '../core/column-letters.js';
import { InputError } from '../core/errors.js';
import { withThousands } from '../core/wording.js';
import { fileNames } from './file-names.js';
import { markup } from './markup.js';
import { type Provenance, provenanceLines, provenanceTitle } from './provenance.js';
import type { ReportTable, Value } from './table.js';
import { type CellStyle, styleAttribute, styleSheet } from './xlsx-styles.js';

/** A formula has no leading `=`, and is worked out when the file is opened. */
export type SheetCell = Value | { value?: Value; formula?: string; style?: CellStyle };

export interface Sheet {
  /** Any text: it is made legal and distinct. */
  name: string;
  headers: readonly string[];
  rows: readonly (readonly SheetCell[])[];
  /** In characters; 0 hides a column. By default, to suit its text. */
  widths?: readonly number[];
}

/** What Excel can hold. */
const most = { rows: 1_048_576, columns: 16_384, characters: 32_767, nameLength: 31 };

const schemas = 'http://schemas.openxmlformats.org';
const main = `${schemas}/spreadsheetml/2006/main`;
const relation = `${schemas}/officeDocument/2006/relationships`;

/** A sheet for each table, and a last one that says where they came from. */
export function renderXlsx(tables: readonly ReportTable[], provenance?: Provenance): Uint8Array {
  const sheets: Sheet[] = tables.map(({ id, data }) => ({ name: id, ...data }));
  if (provenance) {
    const rows = provenanceLines(provenance).map((line) => line.map((value) => ({ value, style: 'wrapped' as const })));
    sheets.push({ name: 'about', headers: [provenanceTitle], rows, widths: [32, 100] });
  }
  return workbook(sheets.length > 0 ? sheets : [{ name: 'empty', headers: [], rows: [] }]);
}

/** An .xlsx file. Text is stored as text, so none of it can run as a formula. The same sheets give the same bytes. */
export function workbook(sheets: readonly Sheet[]): Uint8Array {
  const names = fileNames(
    sheets.map(({ name }) => name),
    most.nameLength,
  );
  const paths = sheets.map((_, at) => `worksheets/sheet${at + 1}.xml`);
  const parts = [...paths.map((path) => ({ path, type: 'worksheet' })), { path: 'styles.xml', type: 'styles' }];
  const entries = names.map((name, at) => markup`<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  // The schema makes bookViews optional, but without it Excel is reported to crash on printing.
  return zipped([
    ['[Content_Types].xml', [contentTypes([{ path: 'workbook.xml', type: 'sheet.main' }, ...parts])]],
    ['_rels/.rels', [relationships([{ path: 'xl/workbook.xml', type: 'officeDocument' }])]],
    [
      'xl/workbook.xml',
      [
        markup`<workbook xmlns="${main}" xmlns:r="${relation}"><bookViews><workbookView/></bookViews><sheets>${entries}</sheets><calcPr fullCalcOnLoad="1"/></workbook>`
          .source,
      ],
    ],
    ['xl/_rels/workbook.xml.rels', [relationships(parts)]],
    ['xl/styles.xml', [styleSheet(main)]],
    ...sheets.map((sheet, at): ZipEntry => [`xl/${paths[at]}`, sheetXml(sheet)]),
  ]);
}

type Part = { path: string; type: string };
type ZipEntry = [path: string, pieces: Iterable<string>];

function contentTypes(parts: Part[]): string {
  const prefix = 'application/vnd.openxmlformats-';
  const overrides = parts.map(
    ({ path, type }) =>
      `<Override PartName="/xl/${path}" ContentType="${prefix}officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const rels = `<Default Extension="rels" ContentType="${prefix}package.relationships+xml"/>`;
  return `<Types xmlns="${schemas}/package/2006/content-types">${rels}${overrides.join('')}</Types>`;
}

function relationships(parts: Part[]): string {
  const entries = parts.map(
    ({ path, type }, at) => `<Relationship Id="rId${at + 1}" Type="${relation}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${entries.join('')}</Relationships>`;
}

function* sheetXml({ headers, rows, widths: given }: Sheet): Generator<string> {
  if (rows.length >= most.rows || headers.length > most.columns) {
    const room = `${withThousands(most.rows)} rows and ${withThousands(most.columns)} columns`;
    throw new InputError(`The result does not fit Excel's ${room}. Save it as .csv.`, { option: 'out' });
  }
  const columns = rows.reduce((widest, row) => Math.max(widest, row.length), headers.length);
  const letters = Array.from({ length: columns }, (_, at) => columnLetters(at));
  const rowXml = (values: readonly SheetCell[], row: number): string =>
    `<row r="${row}">${values.map((value, at) => cellXml(value, `r="${letters[at]}${row}"`)).join('')}</row>`;
  const sample = [headers, ...rows.slice(0, 200)];
  const widths = letters.map((_, at) => {
    const longest = Math.max(10, ...sample.map((row) => (typeof row[at] === 'string' ? row[at].length : 0)));
    const width = given?.[at] ?? Math.min(60, longest + 2);
    return `<col min="${at + 1}" max="${at + 1}" ${width === 0 ? 'width="10" hidden="1"' : `width="${width}"`} customWidth="1"/>`;
  });
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  yield `<worksheet xmlns="${main}"><sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews>`;
  yield `${widths.length > 0 ? `<cols>${widths.join('')}</cols>` : ''}<sheetData>${rowXml(
    headers.map((value) => ({ value, style: 'bold' })),
    1,
  )}`;
  for (let start = 0; start < rows.length; start += 1000)
    yield rows
      .slice(start, start + 1000)
      .map((values, at) => rowXml(values, start + at + 2))
      .join('');
  yield '</sheetData></worksheet>';
}

function cellXml(cell: SheetCell, attributes: string): string {
  if (cell === null || typeof cell !== 'object') return valueXml(cell, attributes);
  const styled = attributes + styleAttribute(cell.style);
  if (cell.formula !== undefined) return `<c ${styled}><f>${xmlText(cell.formula)}</f></c>`;
  return valueXml(cell.value ?? null, styled) || `<c ${styled}/>`;
}

function valueXml(value: Value, attributes: string): string {
  if (value === null || value === '') return '';
  if (Number.isFinite(value)) return `<c ${attributes}><v>${value}</v></c>`;
  const text = xmlText(String(value).slice(0, most.characters));
  return `<c ${attributes} t="inlineStr"><is><t xml:space="preserve">${text}</t></is></c>`;
}

function xmlText(text: string): string {
  // Excel would read `_x000A_` as the character with that code.
  return markup`${text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_').replace(/[\uFFFE\uFFFF]/g, '')}`.source;
}

function zipped(entries: ZipEntry[]): Uint8Array {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, pieces] of entries) {
    const file = new ZipDeflate(path, { level: 3 });
    // Zip stores local time.
    file.mtime = new Date(2000, 0, 1);
    zip.add(file);
    file.push(strToU8('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'));
    for (const piece of pieces) file.push(strToU8(piece));
    file.push(new Uint8Array(), true);
  }
  zip.end();
  return joinBytes(chunks);
}
