import { expect, test } from 'vitest';
import { derive, score, table } from '../../src/index.js';
import { movedTotals } from '../../src/indices/fitters/points/moved-totals.js';
import { cohort, quick } from '../support/cohort.js';

const moved = (outOfFold, shipped, outcome) => [
  ...movedTotals(Float64Array.from(outOfFold), Float64Array.from(shipped), Uint8Array.from(outcome)),
];

test('folds that rank the patients as the card does leave every total as it is', () => {
  expect(moved([-3, 9, 1, 1, 1.1], [0, 7, 2, 2, 2], [0, 1, 1, 0, 0])).toEqual([0, 7, 2, 2, 2]);
});

test('the folds set the order, and a patient whom either card cannot score takes no part', () => {
  expect(moved([3, 2, 1, NaN, 0], [0, 4, 5, 9, NaN], [0, 1, 1, 0, 0])).toEqual([5, 4, 0, NaN, NaN]);
});

test('folds that tell nothing give both groups the same totals, however well the card parts them', () => {
  const outcome = [0, 0, 0, 0, 1, 1, 1, 1];
  expect(moved(Array(8).fill(0), outcome, outcome)).toEqual([0, 0, 1, 1, 0, 0, 1, 1]);
});

test.each([1, 2, 3])('the table calls as many patients at each total as the card does (cohort %i)', (seed) => {
  const rows = cohort({ sizes: { Alpha: 60, Beta: 80 }, predictors: 12, effect: 0.7, seed });
  const { model } = derive(rows, { ...quick, method: 'points', groups: ['Alpha', 'Beta'], maxPredictors: 3 });
  const totals = score(model, rows).results.map(({ raw }) => raw);
  const listed = table(model, { rbr: 0.5 }).tables[0].rows.filter(({ sensitivity }) => sensitivity !== null);
  expect(listed.length).toBeGreaterThan(2);
  for (const { raw, sensitivity, specificity } of listed)
    expect(60 * sensitivity + 80 * (1 - specificity)).toBeCloseTo(totals.filter((total) => total >= raw).length, 8);
});
