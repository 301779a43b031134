import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeSpellings } from '../../src/data/categories.js';
import { cellNumber } from '../../src/data/cells.js';
import { columnType } from '../../src/data/column-type.js';
import { numberColumn } from '../../src/data/numbers.js';

const tableOf = (cells, more = {}) => ({ columns: [{ name: 'x' }], rows: cells.map((cell) => [cell]), ...more });
const from = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const times = (count, value) => new Array(count).fill(value);

test('a decimal is the same double that the language reads, with either mark', () => {
  const property = fc.property(fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/), (text) => {
    expect(cellNumber(text, '.')).toBe(Number(text));
    expect(cellNumber(text.replace('.', ','), ',')).toBe(Number(text));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  [[' 12 ', '+12', '１２', '12.', '1.2E+01'], '.', 12],
  [['\u22121.5', '\u20131.5', '-1,5'], 'either', -1.5],
  [['1,234.5', '1 234.5', "1'234.5"], '.', 1234.5],
  [['1.234,5', '1\u00A0234,5'], ',', 1234.5],
  [[true, 'TRUE'], '.', 1],
  [['', ' ', 'NA', 'n/a', '.', '#N/A', '#NULL!', 'NaN', null, undefined], '.', Number.NaN],
  [
    ['12a', '0x10', '1e999', 'Infinity', Infinity, '-', '1,5', '1,234', '10²', '1.2.3', '1 2', '<5', '45%'],
    '.',
    undefined,
  ],
])('%j with the mark %j are %s', (cells, mark, value) => {
  expect(cells.map((cell) => cellNumber(cell, mark))).toEqual(cells.map(() => value));
});

test.each([
  [['1', '2', '12a'], 'number'],
  [[...from(1, 5), ...times(20, 'not done')], 'number'],
  [['1,234', '2,345'], 'number'],
  [['<5', '<5', '7'], 'number'],
  [['#DIV/0!', '#DIV/0!', 3], 'number'],
  [['2020-01-31', '31.01.2020', '31 Jan 2020', 43861], 'date'],
  [[20200131, 19991201], 'date'],
  [from(43861, 43890), 'date'],
  [from(4386, 4420), 'number'],
  [from(70, 75).map((weight) => `${weight} kg`), 'number'],
  [['north', 'south', '3'], 'text'],
  [['', 'NA'], 'empty'],
])('a column of %j is of the type %s', (cells, type) => {
  expect(columnType(tableOf(cells), 0)).toBe(type);
});

test('spellings merge across case, spacing, Unicode form, invisible characters and a full stop', () => {
  const spellings = ['Dépression', ' DÉPRESSION', 'De\u0301pression', 'Dépression\0', 'dépression.'];
  const [level, ...others] = mergeSpellings([...spellings, 'Dépression', null]);
  expect([level.name, level.count, level.spellings.length, others]).toEqual(['Dépression', 6, 5, []]);
});

describe('missing-value codes', () => {
  test.each([
    ['one among ratings', [0, 1, 2, 3, 99], '99'],
    ['several different ones', [...from(20, 60), 999, -99, 9999], '999,-99,9999'],
    ['more of them than of values', [1, 2, 3, ...times(50, 999)], '999'],
    ['-9 among scores that are never negative', [...from(0, 120), -9], '-9'],
    ['a pile of 99 beyond all ages', [...from(18, 65), ...times(6, 99)], '99'],
    ['999 beside a real 99', [...from(18, 99), 999], '999'],
    ['99 among years', [...from(1950, 2000), 99], '99'],
  ])('%s stop the run', (_, cells, codes) => {
    expect(() => numberColumn(tableOf(cells), 0)).toThrow(
      new RegExp(`row \\d+.*na: ${JSON.stringify(String(codes).split(',')).replace('[', '.')}.*keepCodes: .${codes}]`),
    );
    expect([...numberColumn(tableOf(cells, { keptCodes: codes.split(',').map(Number) }), 0)]).toEqual(cells);
  });

  test.each([
    ['ages', [...from(65, 88), 99]],
    ['percentiles that pile at 99', [...from(1, 95), ...times(30, 99)]],
    ['T scores', [42, 50, 55, 61, 99]],
    ['ids', from(1, 999)],
    ['changes', [-9, -4, 0, 3, 12]],
    ['a skewed marker', [3, 8, 20, 99, 410, 620, 999]],
  ])('%s raise no alarm', (_, cells) => {
    expect([...numberColumn(tableOf(cells), 0)]).toEqual(cells);
  });
});
