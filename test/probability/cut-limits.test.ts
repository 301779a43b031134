import { expect, test } from 'vitest';
import { derive, table } from '../../src/index.js';
import { cohort, quick } from '../support/cohort.js';

test("a cut's limits are a fifth wider from out-of-fold scores than from as many held-out ones", () => {
  const rows = cohort({ sizes: { Alpha: 150, Beta: 150 } });
  const [cross, held] = ['cross', 'holdout'].map((validation) => derive(rows, { ...quick, validation }).model);
  expect([cross, held].map(({ indices }) => indices[0].evidence.cuts.outOfFold)).toEqual([true, undefined]);
  const plain = structuredClone(cross);
  plain.indices[0].evidence.cuts.outOfFold = false;
  const [wide, narrow] = [cross, plain].map((model) => table(model).tables[0].rows.find(({ crss }) => crss === 0));
  const width = (row) => row.sensitivityUpper - row.sensitivityLower;
  expect(wide.sensitivity).toBe(narrow.sensitivity);
  expect(width(wide) / width(narrow)).toBeCloseTo(1.2, 1);
});
