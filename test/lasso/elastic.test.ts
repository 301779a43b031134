import { describe, expect, test } from 'vitest';
import { cvLasso } from '../../src/lasso/cv-lasso.js';
import { lassoAt, lassoPath } from '../../src/lasso/path.js';
import { spread, syntheticProblem } from '../support/lasso.js';
import references from './reference/elastic.json';

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe.each(references)('the elastic net against cv.glmnet on synthetic data: $name', (glmnet) => {
  const { columns, outcome, mixing, penaltyFactors, folds, lambda } = glmnet;
  const problem = { columns, outcome, mixing, penaltyFactors };

  test('the path has the same penalties, and ends within one of the same place', () => {
    const path = lassoPath(problem).slice(0, lambda.length + 2);
    expect(Math.abs(path.length - lambda.length)).toBeLessThanOrEqual(1);
    const ratios = lambda.slice(0, -1).map((value, k) => path[k].lambda / value);
    expect(ratios).toEqual(ratios.map(() => expect.closeTo(1, 5)));
  });

  test('the deviance is within 5e-4 up to its minimum, which is at the same penalty', () => {
    const { deviance, min } = cvLasso({ ...problem, folds, lambdas: lambda });
    expect(min.index).toBe(glmnet.min.index);
    expect(deviance.slice(0, min.index + 1)).toEqual(closeTo(glmnet.deviance.slice(0, min.index + 1), 3));
  });

  test('standardised coefficients are within 5e-5, on the path and off it', () => {
    const standardised = ({ coefficients }) => columns.map((column, j) => coefficients[j] * spread(column));
    const path = lassoPath({ ...problem, lambdas: lambda });
    for (const expected of [glmnet.min, ...glmnet.fits]) {
      for (const fit of [path[expected.index], lassoAt(problem, lambda[expected.index])]) {
        expect(fit.converged).toBe(true);
        expect(standardised(fit)).toEqual(closeTo(standardised(expected), 4));
        expect(fit.intercept).toBeCloseTo(expected.intercept, 3);
      }
    }
  });
});

const problem = syntheticProblem({ rows: 90, predictors: 3, seed: 4 });

test('with every column free, the penalty makes no difference', () => {
  const free = lassoAt({ ...problem, penaltyFactors: [0, 0, 0] }, 5);
  expect([...free.coefficients]).toEqual(closeTo([...lassoAt(problem, 1e-9).coefficients], 5));
  expect(cvLasso({ ...problem, penaltyFactors: [0, 0, 0] }).nonZero).toEqual([3]);
});

test('a free column takes all the weight from its penalised copy', () => {
  const columns = [...problem.columns, problem.columns[0]];
  const { coefficients } = lassoAt({ ...problem, columns, mixing: 0.1, penaltyFactors: [1, 1, 1, 0] }, 0.01);
  expect([coefficients[0], coefficients[3] > 0]).toEqual([0, true]);
});

test('a free column that separates the classes has no fit', () => {
  const columns = [...problem.columns, problem.outcome];
  expect(cvLasso({ ...problem, columns, penaltyFactors: [1, 1, 1, 0] }).min.converged).toBe(false);
});

test.each([
  { mixing: 0 },
  { mixing: 1.1 },
  { mixing: '0.5' },
  { mixing: NaN },
  { penaltyFactors: [1, 1] },
  { penaltyFactors: [1, -1, 1] },
  { penaltyFactors: [1, Infinity, 1] },
  { penaltyFactors: [1, null, 1] },
])('%o is refused by name', (options) => {
  expect(() => lassoAt({ ...problem, ...options }, 0.1)).toThrow(Object.keys(options)[0]);
});
