import { expect, test } from 'vitest';
import { binaryColumn } from '../../src/data/binary.js';

function results(columns, positive?, labels?) {
  const cells = Object.values(columns);
  const table = {
    columns: Object.keys(columns).map((name) => ({ name, valueLabels: labels && new Map(labels) })),
    rows: cells[0].map((_, row) => cells.map((column) => column[row])),
  };
  return cells.map((_, column) => binaryColumn(table, column, positive).join());
}

test.each([
  [1, 0],
  ['1.0', '0.0'],
  [' YES', 'no'],
  ['Pos.', 'neg'],
  ['+', '\u2212'],
  [true, false],
])('%j is positive and %j negative', (yes, no) => {
  expect(results({ a: [yes, no, ''] })).toEqual(['1,0,-1']);
});

test('any other coding, 1/2 included, needs its positive value', () => {
  expect(() => results({ a: [1, 2] })).toThrow('Say which is positive');
  expect(results({ a: [1, 2] }, '2')).toEqual(['0,1']);
  expect(results({ a: ['>=10', '<10'] }, '>=10')).toEqual(['1,0']);
  expect(results({ a: ['yes', 'No', 'n'] }, 'no')).toEqual(['0,1,1']);
  expect(() => results({ a: ['Good', 'Poor'] }, 'Por')).toThrow('Did you mean "Poor"?');
});

test('a third value is refused with its row', () => {
  expect(() => results({ a: ['yes', 'maybe', 'no'] })).toThrow(/row 2.*two values.*`na`/);
  expect(() => results({ a: ['yes', 'maybe', 'no'] }, 'yes')).toThrow('two values');
});

test('a bare label holds for the columns that have it, and the others speak for themselves', () => {
  expect(results({ a: ['ill', 'well'], b: ['well', 'ill'], c: [0, 1] }, 'ill')).toEqual(['1,0', '0,1', '0,1']);
  expect(results({ a: ['ill', 'well'], b: ['low', 'high'] }, ['ill', 'high'])).toEqual(['1,0', '0,1']);
});

test('a bare label is never passed over where that could turn a column round', () => {
  expect(() => results({ a: [1, 2], b: [1, 1] }, '2')).toThrow('column "b": No row has "2"');
  expect(() => results({ a: ['yes', 'no'], b: [1, 0] }, 'no')).toThrow('column "b": No row has "no"');
  expect(() => results({ a: [1, 0] }, 'ill')).toThrow('No row has "ill"');
});

test('COL=LABEL goes before a bare label, and its column must exist', () => {
  const columns = { test: [1, 2], 'Gold std': [1, 2] };
  expect(results(columns, ['2', 'gold STD = 1'])).toEqual(['0,1', '1,0']);
  expect(results(columns, 'test=2,Gold std=1')).toEqual(['0,1', '1,0']);
  expect(() => results({ test: [1, 0] }, 'tets=0')).toThrow(/names the column "tets".*Did you mean "test"/);
  expect(() => results(columns, ['test=1', 'test=2'])).toThrow('names both');
});

test('a labelled column goes by its label, or else by its code', () => {
  const labelled = (labels, positive?) =>
    results(
      { a: Object.keys(labels).map(Number) },
      positive,
      Object.entries(labels).map(([code, label]) => [Number(code), label]),
    )[0];
  expect(labelled({ 1: 'Yes', 2: 'No' })).toBe('1,0');
  expect(labelled({ 0: 'Yes', 1: 'No' })).toBe('1,0');
  expect(labelled({ 0: 'Absent', 1: 'Present' })).toBe('0,1');
  expect(['case', '2'].map((positive) => labelled({ 1: 'Control', 2: 'Case' }, positive))).toEqual(['0,1', '0,1']);
  expect(() => labelled({ 0: 'Positive', 1: 'Healthy' })).toThrow('Say which is positive');
});
