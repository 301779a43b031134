import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { readTable, readTableParts } from '../../src/read/read.js';

export const bytesOf = (content) => (typeof content === 'string' ? Buffer.from(content) : content);
export const read = (content, options?) => readTable(bytesOf(content), 'file', options);
export const namesOf = (table) => table.columns.map(({ name }) => name);
export const reference = (name) => readFileSync(new URL(`reference/${name}`, import.meta.url));

export async function readParts(content, chunkBytes = 65_536, options?) {
  const bytes = bytesOf(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const parts = [];
  for await (const part of readTableParts(chunks(), 'file', options)) parts.push(part);
  return parts;
}

/** A workbook from raw XML, for what our own writer never writes. `sheets` maps each name to its rows. */
export function rawWorkbook(sheets, { formats = [], strings = '', hidden = [] } = {}) {
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const each = (items, write) => items.map(write).join('');
  const state = (name) => (hidden.includes(name) ? 'hidden' : 'visible');
  const files = {
    '_rels/.rels': `<Relationships>${link('a', 'officeDocument', '/xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<x:workbook>${each(names, (name, at) => `<x:sheet name="${name}" state="${state(name)}" q:id="s${at}"/>`)}</x:workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(names, (_, at) => link(`s${at}`, 'worksheet', `${at}.xml`))}${link('b', 'styles', 'styles.xml')}${link('c', 'sharedStrings', 'strings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${each(formats, (code, at) => `<numFmt numFmtId="${170 + at}" formatCode="${code}"/>`)}</numFmts><cellXfs><xf/>${each(formats, (_, at) => `<xf numFmtId="${170 + at}"/>`)}</cellXfs></styleSheet>`,
    'xl/strings.xml': `<sst>${strings}</sst>`,
  };
  names.forEach((name, at) => {
    files[`xl/${at}.xml`] =
      `<worksheet><sheetData>${each(sheets[name], (row) => `<row>${row}</row>`)}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}
