import { expect, test } from 'vitest';
import { derive, presentDerive } from '../../src/index.js';
import { integerWeights, manySmallWeights } from '../../src/indices/fitters/integer-weights.js';
import { rawScores } from '../../src/indices/fitting/terms.js';
import { standardDeviation } from '../../src/numeric/summary.js';
import { cohort, quick } from '../support/cohort.js';
import { syntheticProblem } from '../support/lasso.js';

test('hundreds of small terms survive, though each alone is negligible', () => {
  const { columns } = syntheticProblem({ rows: 100, predictors: 400, seed: 1, itemsAbove: 0 });
  const unrounded = columns.map((_, predictor) => ({ predictor, weight: 0.0004 + predictor / 1e6 }));
  expect(integerWeights(columns, unrounded, []).terms).toEqual([]);
  const { terms, multiplier } = manySmallWeights(columns, unrounded, []);
  const exact = rawScores(columns, unrounded);
  const errors = rawScores(columns, terms).map((raw, row) => raw / multiplier - exact[row]);
  expect(standardDeviation(errors) / standardDeviation(exact)).toBeLessThan(0.015);
  expect(terms.length).toBeLessThan(400);
});

test('the mixing leans to the ridge, but to the lasso where two predictors of many hold all the signal', () => {
  const elastic = (shape) => derive(cohort(shape), { ...quick, method: 'elastic' });
  const sparse = elastic({ predictors: 150, effect: 3 });
  expect([elastic({ predictors: 2 }).indices[0].mixing, sparse.indices[0].mixing]).toEqual([0.1, 0.5]);
  expect(JSON.stringify(presentDerive(sparse))).toContain('elastic-net coefficient (mixing 0.5)');
});

test.each([
  [{ mixing: 0.5 }, 'elastic'],
  [{ method: 'elastic', lambda: 0.1 }, 'mixing'],
])('%o is refused', (given, words) => {
  expect(() => derive(cohort(), { ...quick, ...given })).toThrow(words);
});
