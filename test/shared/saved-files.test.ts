import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inspect } from '../../src/data/inspect.js';
import { readTable } from '../../src/read/read.js';
import haven from '../read/reference/haven-digests.json';
import { sharedPath } from '../support/shared.js';

const read = (name, options?) => readTable(readFileSync(sharedPath(`data/saved-files/${name}`)), name, options);
const digest = (lines) =>
  createHash('md5')
    .update(`${lines.join('\n')}\n`)
    .digest('hex');

function spelled(cell) {
  if (typeof cell !== 'number') return cell ?? '<missing>';
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(cell);
  return bytes.toString('hex');
}

test.each(readdirSync(sharedPath('data/saved-files')).filter((name) => name.endsWith('.sav')))(
  '%s has the names, cells and labels that haven reads',
  async (file) => {
    const { columns, rows } = await read(file);
    const ours = columns.map(({ name, label, valueLabels = [] }, at) => {
      const labels = [...valueLabels].map(([value, text]) => `${spelled(value)} ${text}`);
      const cells = digest(rows.map((row) => spelled(row[at])));
      return [name, { cells, labels: digest([...(label ? [label] : []), ...labels, '']) }];
    });
    expect(ours).toEqual(Object.entries(haven[file]));
  },
);

test.each(['arts', 'other'])('the sheet "%s" is read between its notes', async (sheet) => {
  const table = await read('deaths.xlsx', { sheet });
  // Row 16 has one word, among names. It could be a person with nothing recorded, and so stays.
  expect(table.rowNumbers).toEqual([6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]);
  expect(inspect(table).columns.map(({ type, missing, problem }) => [type, missing, problem])).toEqual(
    ['text', 'text', 'number', 'number', 'date', 'date'].map((type, at) => [type, at === 0 ? 0 : 1, null]),
  );
});

test('cells of mixed types are what Excel shows, with dates counted from 1904', async () => {
  const firstColumn = async (sheet) => (await read('type-me.xlsx', { sheet })).rows.map(([cell]) => cell);
  expect(await firstColumn('1')).toEqual([null, 0, 1, '2016-01-01', true, false, 'cabbage', 'true', 'F', 'False']);
  expect(await firstColumn('2')).toEqual([null, true, false, '2014-12-23', '123456', 123456, 'cabbage']);
  expect(await firstColumn('3')).toEqual([null, '2016-05-23', '2016-04-28T11:30:00', true, 'cabbage', 4.3, 39448]);
  expect(await firstColumn('4')).toEqual([null, 'cabbage', true, 1.3, '2016-09-24', 36436153]);
});

test.each(readdirSync(sharedPath('data')).filter((name) => name.endsWith('.csv')))(
  '%s is read whole, and raises no false alarm',
  async (name) => {
    const bytes = readFileSync(sharedPath(`data/${name}`));
    const { rows, columns } = inspect(await readTable(bytes));
    expect(rows).toBe(String(bytes).trim().split('\n').length - 1);
    expect(columns.filter(({ problem }) => problem)).toEqual([]);
  },
);
