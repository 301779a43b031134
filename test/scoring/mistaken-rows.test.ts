import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { derive } from '../../src/indices/derive.js';
import { parseModel } from '../../src/model/parse.js';
import { score } from '../../src/scoring/score.js';
import { cohort, quick } from '../support/cohort.js';

const names = ['x1', 'x2', 'x3'];
const patient = (values) => Object.fromEntries(names.map((name, at) => [name, values[at]]));

/** Three signs, graded from `least` to `least` + 3. */
function gradedModel(least) {
  const grade = (value) => least + Math.max(0, Math.min(3, Math.round((value - 18) / 4)));
  const rows = cohort({ predictors: 3 }).map((row) => ({ ...row, ...patient(names.map((name) => grade(row[name]))) }));
  return derive(rows, { ...quick, always: names }).model;
}
const [fromZero, fromOne] = [gradedModel(0), gradedModel(1)];
const statusOf = (model, values) => score(model, [patient(values)], { rbr: 0.5 }).results[0].status;

test.each([
  [[1, -0.4, 2], /x2 is -0.4, below 0.*z-scores/],
  [[0.83, 1.21, 0.4], /x1, x2 and x3 are small fractions.*z-scores/],
  [[0.83, 1, 0.4], /x1 and x3 are small fractions/],
  [[1, 'TRUE', 2], /^unreadable/],
])('grades of %j get no score, and the likely cause', (values, cause) => {
  expect(statusOf(fromZero, values)).toMatch(cause);
});

test('one prorated value, and the means of two raters, are scored', () => {
  expect([statusOf(fromZero, [1.33, 1, 2]), statusOf(fromZero, [1.5, 0.5, 2.5])]).toEqual(['scored', 'scored']);
});

test('totals that are all prorated are scored', () => {
  const rows = cohort({ predictors: 3 }).map((row) => ({ ...row, ...patient(names.map((x) => Math.round(row[x]))) }));
  expect(statusOf(derive(rows, { ...quick, always: names }).model, [21.3, 19.7, 22.2])).toBe('scored');
});

test('all zeros are a patient with no signs only where the grades start at 0', () => {
  expect([statusOf(fromZero, [0, 0, 0]), statusOf(fromOne, [0, 0, 0])]).toEqual([
    'scored',
    expect.stringMatching(/all 0/),
  ]);
});

test('a sign that the cohort coded 0 and 1 is not scored as 2', () => {
  const rows = cohort().map(({ dx }, at) => ({ dx, x1: Number(at % 10 < (dx === 'Alpha' ? 7 : 2)) }));
  const { model } = derive(rows, { ...quick, predictors: ['x1'] });
  expect([0, 1, 2].map((x1) => statusOf(model, [x1]))).toEqual([
    'scored',
    'scored',
    expect.stringMatching(/two codes, 0 and 1/),
  ]);
});

test('a model saved by 0.1.0 refuses by its spans, and calls nobody typical', () => {
  const old = JSON.parse(readFileSync('test/model/format-1/published.json', 'utf8'));
  const saved = old.model ?? old;
  const terms = names.map((input) => ({ input, weight: 1 }));
  const model = parseModel({
    ...saved,
    validity: [],
    inputs: names.map((name) => ({ name, observed: { min: 10, max: 40 } })),
    indices: [{ ...saved.indices[0], terms, subindices: [] }],
  });
  const rows = [
    [20, 45, 30],
    [20, 260, 30],
    [20, -1, 30],
    [0, 0, 0],
    [2, 3, 1],
  ];
  expect(score(model, rows.map(patient)).results.map(({ status, atypical }) => [status, atypical])).toEqual(
    [/scored/, /decimal point/, /z-scores/, /all 0/, /all outside/].map((text) => [expect.stringMatching(text), null]),
  );
});
