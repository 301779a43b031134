import { expect, test } from 'vitest';
import { inspect } from '../../src/data/inspect.js';
import { toTable } from '../../src/data/table.js';

const columns = [{ name: 'a' }, { name: 'b' }];

test('rows may come from any iterable, as objects or maps', () => {
  const rows = [{ a: 1 }, new Map([['b', '2']])];
  for (const data of [rows, new Set(rows), rows.values()])
    expect(toTable(data)).toEqual({
      columns,
      rows: [
        [1, null],
        [null, '2'],
      ],
    });
});

test("dates, bigints and typed rows are converted, and the caller's table is not changed", () => {
  const rows = Object.freeze([
    Object.freeze([new Date('2020-01-31'), 5n]),
    Object.freeze([new Date(Number.NaN), 9007199254740993n]),
    Float64Array.of(1.5, Number.NaN),
  ]);
  expect(toTable({ columns, rows }).rows).toEqual([
    ['2020-01-31', 5],
    [null, '9007199254740993'],
    [1.5, Number.NaN],
  ]);
});

test('a sound table is not copied', () => {
  const table = { columns, rows: [[1, null]] };
  expect(toTable(table)).toBe(table);
});

test.each([
  [[{ a: 1 }, null], /^row 2: Each row must be an object/],
  [[[1, 2]], /^row 1: Each row must be an object/],
  [[{ a: { value: 1 } }], /^row 1, column "a": A cell must be/],
  [{ columns, rows: [[1, 2], [1]] }, /^row 2: .* 2 cells/],
  [{ columns, rows: [[1, 2, 3]] }, /^row 1: .* 2 cells/],
  [{ columns, rows: [null] }, /^row 1: .* 2 cells/],
  [{ columns: ['a'], rows: [] }, /with a name/],
  [{ columns, rows: [], decimalMark: 'comma' }, /decimalMark/],
  ['a,b\n1,2', /must be a table/],
  [Promise.resolve([]), /await it/],
])('%j is refused', (data, problem) => {
  expect(() => toTable(data)).toThrow(problem);
});

test('inspect gives a problem as a fact, with the options in its advice', () => {
  const [column] = inspect([{ a: 1 }, { a: 2 }, { a: 'x' }, { a: null }]).columns;
  expect(column).toMatchObject({
    problem: 'row 3, column "a": "x" is not a number.',
    missing: 1,
    range: { min: 1, max: 2 },
  });
  expect(column.advice).toContainEqual({ option: 'na' });
});
