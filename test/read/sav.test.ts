import { expect, test } from 'vitest';
import { categoryColumn } from '../../src/data/categories.js';
import { columnType } from '../../src/data/column-type.js';
import { numberColumn } from '../../src/data/numbers.js';
import { namesOf, read, readParts, reference } from './support.js';

const files = ['none.sav', 'byte.sav', 'zsav.sav'];

test.each(files)('%s holds what write-sav.R put in, with user-missing values as missing', async (name) => {
  const table = await read(reference(name));
  expect(namesOf(table)).toEqual([
    'id',
    'diagnosis',
    'rating_with_a_long_name',
    'Größe',
    'admitted',
    'seen',
    'ward',
    'story',
    'last',
  ]);
  expect(table.rows).toEqual([
    ['007', 1, 0, 180.5, '2020-01-31', '2020-01-31T10:30:00', 'north-wing', 'é漢 '.repeat(100).trim(), 1],
    ['008', 2, 3, -100, null, null, null, '', 2],
    ['009', null, null, null, '1950-02-03', null, 'south-wing', 'short', 3],
    ['010', 1, 2, 152, '1999-12-31', null, 'north-wing', 'x', 4],
  ]);
  expect((await readParts(reference(name), 100))[0].rows).toEqual(table.rows);
});

test('a labelled code is its label as a group, and its number as a rating', async () => {
  const table = await read(reference('byte.sav'));
  const levels = (column) => categoryColumn(table, column).levels.map(({ name }) => name);
  expect([table.columns[1].label, levels(1), levels(6)]).toEqual([
    'Discharge diagnosis',
    ['Bipolar', 'Schizophrenia'],
    ['North', 'south-wing'],
  ]);
  expect([columnType(table, 2), ...numberColumn(table, 2)]).toEqual(['number', 0, 3, Number.NaN, 2]);
  expect(columnType(table, 4)).toBe('date');
});

test('--na takes a label or a code', async () => {
  const table = await read(reference('byte.sav'), { na: ['bipolar', 'last=1'] });
  expect([table.rows[1][1], table.rows[0][8], table.rows[0][1]]).toEqual([null, null, 1]);
});

test.each(files)('%s is refused if its rows are not as many as its header says', async (name) => {
  const bytes = reference(name);
  bytes.writeInt32LE(5, 80);
  await expect(read(bytes)).rejects.toThrow('after 4 of its 5 rows');
  bytes.writeInt32LE(3, 80);
  await expect(read(bytes)).rejects.toThrow('more than the 3 rows');
  bytes.writeInt32LE(2e9, 80);
  await expect(read(bytes)).rejects.toThrow('limit of 2,000,000 rows');
  bytes.writeInt32LE(-1, 80);
  expect((await read(bytes)).rows).toHaveLength(4);
});

test('the case weight is stated as the count', async () => {
  const bytes = reference('none.sav');
  // The header gives the weight's slot, from 1.
  bytes.writeInt32LE(3, 76);
  expect((await read(bytes)).columns[2].stated).toEqual({ role: 'count', reason: 'the SPSS case weight' });
});

test('a long name is found though its short form ends inside a letter', async () => {
  const bytes = reference('none.sav');
  for (const at of [bytes.indexOf('RATING_W'), bytes.indexOf('RATING_W=')]) bytes[at + 7] = 0xc3;
  expect(namesOf(await read(bytes))[2]).toBe('rating_with_a_long_name');
});
