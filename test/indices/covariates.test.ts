import { expect, test } from 'vitest';
import { derive, lassoAt, score } from '../../src/index.js';
import { mean } from '../../src/numeric/summary.js';
import { cohort, quick, withSplit } from '../support/cohort.js';

// Alpha is older and more often at site 2, and x5 and x6 follow only age and site.
const rows = withSplit(cohort({ sizes: { Alpha: 200, Beta: 200 } })).map((row, at) => {
  const age = Math.round(40 + 10 * Math.sin(at * at) + (row.dx === 'Alpha' ? 8 : 0));
  const site = at % 7 < (row.dx === 'Alpha' ? 4 : 1) ? 2 : 1 + 2 * (at % 2);
  return { ...row, age, site, x5: age + row.x5 / 2, x6: 10 * (site === 2) + row.x6 / 2, town: 'abc'[site - 1] };
});
const scales = ['x1', 'x2', 'x3', 'x4', 'x5', 'x6'];
const options = { ...quick, splitColumn: 'part', predictors: scales };
const fitted = rows.filter(({ part }) => part === 'calibration');

test.each([
  ['lasso', undefined],
  ['elastic', 0.3],
])('%s: the coefficients are those of one fit with the kept and adjusted columns free', (method, mixing) => {
  const given = { ...options, method, mixing, lambda: 0.03, always: ['x3'], adjust: ['age', 'site'] };
  const [index] = derive(rows, given).indices;
  const columns = [
    ...[...scales, 'age'].map((name) => fitted.map((row) => row[name])),
    ...[1, 3].map((site) => fitted.map((row) => row.site === site)),
  ];
  const outcome = fitted.map(({ dx }) => dx === 'Alpha');
  const { coefficients } = lassoAt({ columns, outcome, mixing, penaltyFactors: [1, 1, 0, 1, 1, 1, 0, 0, 0] }, 0.03);
  expect(scales.map((name) => index.coefficients[name] ?? 0)).toEqual(
    scales.map((_, at) => expect.closeTo(coefficients[at], 4)),
  );
  expect(index.weights).toHaveProperty('x3');
  expect(derive(rows, { ...given, adjust: ['age', 'town'] }).indices[0].weights).toEqual(index.weights);
});

test('adjusting takes the weight from stand-ins, and the standard is that of the score as shipped', () => {
  const plain = derive(rows, options).indices[0];
  const result = derive(rows, { ...options, adjust: ['age', 'site'] });
  for (const name of ['x5', 'x6'])
    expect(Math.abs(result.indices[0].coefficients[name] ?? 0)).toBeLessThan(plain.coefficients[name] / 3);
  const alphas = fitted.filter(({ dx }) => dx === 'Alpha').map(({ age, site, town, ...rest }) => rest);
  expect(mean(score(result.model, alphas).results.map(({ crss }) => crss))).toBeCloseTo(10, 1);
  expect(result.leftOut).toContainEqual({ column: 'age', reason: 'adjusted for' });
});

test('a kept column need not be named as a predictor, may be text, and counts towards the cap', () => {
  const given = { ...options, always: ['town'], adjust: ['age'], maxPredictors: 3 };
  const names = Object.keys(derive(rows, given).indices[0].weights);
  expect([names.length, names.filter((name) => name.startsWith('town')).length]).toEqual([3, 2]);
});

test('a kept column stays, though it does not earn its gaps', () => {
  const data = rows.map((row, at) => ({ ...row, x3: at % 3 ? row.x3 : null }));
  expect(derive(data, { ...options, always: ['x3'] }).indices[0].weights).toHaveProperty('x3');
});

test('a kept column that only one group ever has is reported as not converged', () => {
  const data = rows.map((row, at) => ({ ...row, sign: Number(row.dx === 'Alpha' && at % 4 === 0) }));
  expect(derive(data, { ...options, always: ['sign'] }).indices[0].converged).toBe(false);
});

test.each([
  [{ always: ['age'], adjust: ['age'] }, 'adjusted for'],
  [{ always: ['x1'], exclude: ['x1'] }, 'excluded'],
  [{ always: ['same'] }, 'constant'],
  [{ always: ['x1', 'x2'], maxPredictors: 1 }, 'more than'],
  [{ adjust: ['dx'] }, 'the diagnosis'],
  [{ adjust: ['ward'] }, 'all patients with one diagnosis'],
  [{ adjust: ['nothing'] }, 'nothing'],
])('%o is refused', (given, words) => {
  const data = rows.map((row) => ({ ...row, same: 1, ward: `${row.dx} ward` }));
  expect(() => derive(data, { ...options, ...given })).toThrow(words);
});
