import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toTable } from '../../src/data/table.js';
import { derive } from '../../src/indices/derive.js';
import { syntheticNotices } from '../../src/model/synthetic.js';
import { readTable } from '../../src/read/read.js';
import { cohort } from '../support/cohort.js';

const copyOf = (name) => readTable(readFileSync(`data/synthetic-${name}.csv`), 'my data.csv');
const isKnown = (table) => syntheticNotices(table).length > 0;

test.each(['biopsy', 'clinic', 'cohort', 'markers', 'screening', 'serology'])(
  'a renamed copy of the %s example is known as synthetic',
  async (name) => expect(isKnown(await copyOf(name))).toBe(true),
);

test('so is one that is sorted with few columns left, or an extract of its rows', async () => {
  const { columns, rows } = await copyOf('cohort');
  const narrow = { columns: columns.slice(8, 11), rows: rows.toReversed().map((row) => row.slice(8, 11).map(Number)) };
  expect([narrow, { columns, rows: rows.filter((row) => row[2] === 'Bipolar') }].map(isKnown)).toEqual([true, true]);
});

test('a model from a renamed copy says so', async () => {
  const { model } = derive(await copyOf('markers'), { diagnosis: 'diagnosis', repeats: 1, resamples: 200 });
  expect(model.notices).toContainEqual({ kind: 'synthetic' });
});

test("other data of an example's size, with the same ids, is not", () => {
  const rows = cohort({ sizes: { Alpha: 290, Beta: 290 }, predictors: 40 });
  expect(isKnown(toTable(rows.map((row, at) => ({ ...row, id: at + 1, arm: at % 2 }))))).toBe(false);
});
