import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { numberColumn } from '../../src/data/numbers.js';
import { readTable } from '../../src/read/read.js';
import { workbook } from '../../src/report/xlsx.js';
import { namesOf, rawWorkbook, read } from './support.js';

const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const withCells = (cells, options?) =>
  read(rawWorkbook({ data: [text('n') + text('x'), ...cells.map((cell, at) => number(at) + cell)] }, options));
const secondCells = (table) => table.rows.map((cells) => cells[1]);

test('a format makes a number a date, a time or an id, and never rounds it', async () => {
  const formats = ['dd/mm/yyyy', 'h:mm', '000', '0.0 &quot;days&quot;', '0%'];
  const cells = [
    number(43861, 1),
    number(43861.75, 1),
    number(0.4375, 2),
    number(7, 3),
    number(7.5, 3),
    number(1.26, 4),
    number(0.45, 5),
  ];
  expect(secondCells(await withCells(cells, { formats }))).toEqual([
    '2020-01-31',
    '2020-01-31T18:00:00',
    '10:30:00',
    '007',
    7.5,
    1.26,
    '45%',
  ]);
});

test('styled text is joined, without its phonetic guide', async () => {
  const strings = '<si><r><t>R&amp;</t></r><r><t>D_x000A_</t></r><rPh><t>aru</t></rPh></si>';
  expect(secondCells(await withCells(['<c t="s"><v>0</v></c>'], { strings }))).toEqual(['R&D\n']);
});

test('#N/A is missing, but another error or an uncomputed formula is reported', async () => {
  const column = async (cell) => [...numberColumn(await withCells([cell]), 1)];
  expect(await column('<c t="e"><v>#N/A</v></c>')).toEqual([Number.NaN]);
  expect(await column('<c><f>1+1</f><v>2</v></c>')).toEqual([2]);
  await expect(column('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>')).rejects.toThrow('row 2, column "x": "#DIV/0!"');
  await expect(column('<c><f>1+1</f><v/></c>')).rejects.toThrow('no saved result');
});

test('the first visible sheet with a table is read, unless --sheet names another', async () => {
  const table = (name) => [text(name) + text('b'), number(1) + number(2)];
  const bytes = rawWorkbook({ Old: table('old'), Notes: [text('Read me')], Data: table('a') }, { hidden: ['Old'] });
  expect((await read(bytes)).reading).toMatchObject({
    sheet: 'Data',
    notes: ['Read the sheet "Data".'],
    advice: [expect.arrayContaining(['"Notes"', { option: 'sheet' }])],
  });
  expect(namesOf(await read(bytes, { sheet: 'old' }))).toEqual(['old', 'b']);
  expect(namesOf(await read(bytes, { sheet: '2' }))).toEqual(['a', 'b']);
  await expect(read(bytes, { sheet: 'Date' })).rejects.toThrow('Did you mean "Data"?');
});

test('a workbook that is cut short, or would unpack past the limit, is refused', async () => {
  const bytes = Buffer.from(workbook([{ name: 'a', headers: ['a', 'b'], rows: [[1, 2]] }]));
  for (let length = 4; length < bytes.length - 20; length += 97)
    await expect(read(bytes.subarray(0, length))).rejects.toThrow('damaged or cut short');
  const entry = bytes.lastIndexOf('PK\x01\x02');
  // Stored without compression, so that the stated size is not plainly false.
  bytes.writeUInt16LE(0, entry + 10);
  bytes.writeUInt32LE(2e9, entry + 24);
  await expect(read(bytes)).rejects.toThrow('once unpacked');
});

test('what is written is read back, with text as text and legal, distinct sheet names', async () => {
  const rows = [
    ['007', '=1+1', 0.1 + 0.2],
    ['<&>"', ' _x0041_ 漢', null],
    ['P3', null, -1e-300],
  ];
  const sheets = ['a/b: [c]', 'A*B?c'].map((name) => ({ name, headers: ['id', 'text', 'value'], rows }));
  expect((await read(workbook(sheets), { sheet: 'A-B-c-2' })).rows).toEqual(rows);
});

test("a result past Excel's rows is refused", () => {
  expect(() => workbook([{ name: 'a', headers: ['a'], rows: new Array(1_048_576) }])).toThrow('Save it as .csv');
});

test('an inline string is not joined to its value, and a character above U+FFFF is whole', async () => {
  const cells = ['<c t="inlineStr"><v>1</v><is><t>1</t></is></c>', text('&#x20BB7;&#134071;&#233;&amp;#134071;')];
  expect(secondCells(await withCells(cells))).toEqual(['1', '𠮷𠮷é&#134071;']);
});

/** The workbook, stored without compression, after a change to one of its parts. */
function changed(rows, path, change) {
  const files = unzipSync(rawWorkbook({ data: [text('n') + text('x'), ...rows] }));
  return Buffer.from(zipSync({ ...files, [path]: strToU8(change(strFromU8(files[path]))) }, { level: 0 }));
}

test('a changed digit fails the checksum', async () => {
  const bytes = changed([number(1) + number(4.6)], 'xl/0.xml', String);
  expect((await read(bytes)).rows).toEqual([[1, 4.6]]);
  bytes.write('4.5', bytes.indexOf('4.6'));
  await expect(read(bytes)).rejects.toThrow('damaged');
});

test('formulas that were left for Excel to calculate are refused', async () => {
  const flagged = (cell) =>
    changed([number(1) + cell], 'xl/workbook.xml', (xml) => xml.replace('</x:w', '<calcPr fullCalcOnLoad="1"/></x:w'));
  await expect(read(flagged('<c><f>A2+1</f><v>0</v></c>'))).rejects.toThrow('never calculated');
  expect((await read(flagged(number(2)))).rows).toEqual([[1, 2]]);
});

test('too long a sheet is refused from its dimension, unless formatting alone stretched that', async () => {
  const stating = (rows, last) =>
    changed(rows, 'xl/0.xml', (xml) => xml.replace('<sheetData>', `<dimension ref="A1:B${last}"/><sheetData>`));
  // Reading this far would fail on the damaged cell.
  const long = Array(30_000)
    .fill(number(1) + number(2))
    .with(15_000, number('x'));
  await expect(readTable(stating(long, 30_001), 'file', {}, 20_000)).rejects.toThrow('limit of 20,000 rows');
  expect((await readTable(stating([number(1) + number(2)], 1_048_576), 'file', {}, 20_000)).rows).toHaveLength(1);
});
