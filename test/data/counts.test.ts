import { expect, test } from 'vitest';
import { countedRows } from '../../src/data/people.js';

const table = (header, ...rows) => ({
  columns: header.split(' ').map((name) => ({ name })),
  rows: rows.map((row) => row.split(' ')),
});
const rowCounts = (data, analysed, count) => countedRows(data, { diagnosis: [], analysed, count }).counts;
const counts = (...args) => [...rowCounts(...args)];

test('without a count column, each row is one person', () => {
  expect(counts(table('a age', '1 5', '0 7'), [0])).toEqual([1, 1]);
  expect(counts(table('n a', '1 1', '2 0', '3 0'), [1])).toEqual([1, 1, 1]);
});

test.each(['n', 'Freq', 'Anzahl'])('a table with its frequencies in "%s" is never taken as four people', (name) => {
  const crossed = table(`a b ${name}`, '1 1 80', '1 0 30', '0 1 20', '0 0 170');
  expect(() => rowCounts(crossed, [0, 1])).toThrow(`add \`count: "${name}"\`.`);
  expect(counts(crossed, [0, 1], 'none')).toEqual([1, 1, 1, 1]);
});

test('--count names the frequencies, whatever else the file holds', () => {
  expect(counts(table('a site n', '1 x 5', '1 y 0', '0 y 7.0'), [0], 'N')).toEqual([5, 0, 7]);
});

test('a column named count is taken when every other column is analysed and no pattern repeats', () => {
  expect(counts(table('a b Count', '1 1 5', '1 0 7', '1 NA 2'), [0, 1])).toEqual([5, 7, 2]);
});

test('otherwise the user is asked, and --count none makes each row one person', () => {
  const repeats = table('a count', 'yes 5', 'no 6', 'Yes 7');
  expect(() => rowCounts(repeats, [0])).toThrow(/may hold frequencies.*`count: "count"`.*`count: "none"`/);
  expect(() => rowCounts(table('id a count', '1 1 5', '2 0 6'), [1])).toThrow('may hold frequencies');
  expect(counts(repeats, [0], 'none')).toEqual([1, 1, 1]);
});

test('a column named count that is itself analysed holds no frequencies', () => {
  expect(counts(table('a count', '1 5', '0 7'), [0, 1])).toEqual([1, 1]);
  expect(() => rowCounts(table('a count', '1 5'), [0, 1], 'count')).toThrow('both analysed');
});

test.each([
  ['-1', 'whole number'],
  ['2.5', 'whole number'],
  ['many', 'whole number'],
  ['', 'missing'],
  ['1.000', 'thousands separator'],
  ['1,204', 'thousands separator'],
  ['1e12', 'limit'],
])('the count "%s" is refused, with its place', (cell, cause) => {
  expect(() => rowCounts(table('a count', '1 5', `0 ${cell}`), [0])).toThrow(
    new RegExp(`row 2, column "count".*${cause}`),
  );
});

test('a table that lists one pattern twice is not taken as patients', () => {
  const grades = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33].map((n, at) => `${at < 5 ? 0 : 1} ${1 + (at % 5)} x ${n}`);
  for (const lines of [grades, grades.slice(1), ['0 1 x 80', '0 5 x 30', '1 1 x 20', '1 5 x 170']])
    expect(() => rowCounts(table('ill grade ward Fälle', ...lines, '1 5 x 7'), [0, 1])).toThrow('may hold frequencies');
});
