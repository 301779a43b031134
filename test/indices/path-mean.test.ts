import { expect, test } from 'vitest';
import { derive, lassoAt, presentDerive } from '../../src/index.js';
import { mean } from '../../src/numeric/summary.js';
import { cohort, quick } from '../support/cohort.js';

const rows = cohort({ predictors: 4 });
const names = ['x1', 'x2', 'x3', 'x4'];
const options = { ...quick, method: 'elastic', validation: 'cross' };
const problem = {
  columns: names.map((name) => rows.map((row) => row[name])),
  outcome: rows.map(({ dx }) => dx === 'Alpha'),
};
const coefficientsOf = ({ coefficients }) => names.map((name) => coefficients[name] ?? 0);
const saysAveraged = (result) => JSON.stringify(presentDerive(result)).includes('averaged over the path');

test("the elastic net's coefficients are the mean of the fits down to 8 penalties past the chosen one", () => {
  const result = derive(rows, options);
  const [{ lambda, mixing, penaltyCurve }] = result.indices;
  const fits = penaltyCurve.lambda
    .slice(0, penaltyCurve.lambda.indexOf(lambda) + 9)
    .map((penalty) => lassoAt({ ...problem, mixing }, penalty).coefficients);
  expect(coefficientsOf(result.indices[0])).toEqual(
    names.map((_, at) => expect.closeTo(mean(fits.map((fit) => fit[at])), 4)),
  );
  expect(saysAveraged(result)).toBe(true);
});

test.each([{ mixing: 0.1 }, { lambda: '1se' }, { maxPredictors: 2 }, { always: ['x4'] }, { method: 'lasso' }])(
  'with %o they are those of one fit',
  (given) => {
    const result = derive(rows, { ...options, ...given });
    const [{ lambda, mixing = 1 }] = result.indices;
    const penaltyFactors = names.map((name) => Number(!given.always?.includes(name)));
    const { coefficients } = lassoAt({ ...problem, mixing, penaltyFactors }, lambda);
    expect(coefficientsOf(result.indices[0])).toEqual(Array.from(coefficients, (one) => expect.closeTo(one, 4)));
    expect(saysAveraged(result)).toBe(false);
  },
);
