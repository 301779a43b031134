import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { cvLasso } from '../../src/lasso/cv-lasso.js';
import { withKernel } from '../../src/lasso/kernel.js';
import { lassoAt, lassoPath } from '../../src/lasso/path.js';
import { fitLogistic } from '../../src/numeric/logistic.js';
import { logit } from '../../src/numeric/logit.js';
import { mean } from '../../src/numeric/summary.js';
import { nonFinite } from '../support/finite.js';
import { foldsInTurn, optimalityGap, spread, syntheticProblem } from '../support/lasso.js';

const plain = syntheticProblem({ rows: 120, predictors: 8, seed: 1 });
const { columns, outcome } = plain;
const adding = (...more) => ({ columns: [...columns, ...more], outcome });
const skewed = syntheticProblem({ rows: 120, predictors: 40, seed: 3658, correlation: 0.99, signal: 1 });
const events = (rows, count) => Uint8Array.from({ length: rows }, (_, row) => Number(row < count));

test.each([
  ['one column', { columns: [columns[0]], outcome }],
  ['a total beside its parts', adding(columns[0].map((value, i) => value + columns[1][i]))],
  ['an indicator for every level', adding(...[0, 1, 2].map((k) => columns[0].map((_, i) => Number(i % 3 === k))))],
  ['perfect separation', adding(Float64Array.from(outcome))],
  ['3 events in 3,000 rows', { ...syntheticProblem({ rows: 3000, predictors: 8, seed: 2 }), outcome: events(3000, 3) }],
  ['extremely skewed columns', { ...skewed, columns: skewed.columns.map((x) => x.map((v) => Math.exp((v - 50) / 5))) }],
  ['two groups of 3', { ...syntheticProblem({ rows: 6, predictors: 42, seed: 3 }), outcome: events(6, 3) }],
  [
    'items that are nearly all the same',
    syntheticProblem({ rows: 300, predictors: 150, seed: 928, correlation: 0.9999, signal: 1, itemsAbove: 0 }),
  ],
])('%s gives finite, optimal fits', (_, problem) => {
  const result = cvLasso(problem);
  expect(nonFinite(result)).toEqual([]);
  for (const fit of [result.min, lassoPath(problem).at(-1)]) {
    expect(fit.converged).toBe(true);
    expect(optimalityGap(problem, fit)).toBeLessThan(1e-5);
  }
  for (const lambda of [1e-9, 1e-300]) expect(nonFinite(lassoAt(problem, lambda))).toEqual([]);
});

test('constant columns and copies, in any units, get 0 and change nothing else', () => {
  const constants = [columns[0].map(() => 0.1), columns[0].map((_, i) => (i % 2 ? 0.3 : 0.1 + 0.2))];
  const copies = [columns[0].slice(), columns[1].map((value) => 3 - 2.7 * value)];
  const { min } = cvLasso(adding(...constants, ...copies));
  expect([...min.coefficients]).toEqual([...cvLasso(plain).min.coefficients, 0, 0, 0, 0]);
});

test.each([[[]], [[columns[0].map(() => 4)]]])('with no column that varies, the model is empty', (constants) => {
  const result = cvLasso({ columns: constants, outcome });
  expect(nonFinite(result)).toEqual([]);
  expect(result.nonZero).toEqual([0]);
  expect(result.min.intercept).toBeCloseTo(logit(mean(outcome)), 12);
});

test('a huge penalty gives the empty model, and a vanishing one gives maximum likelihood', () => {
  expect(lassoAt(plain, 1e300).coefficients.some(Boolean)).toBe(false);
  const { intercept, coefficients } = lassoAt(plain, 1e-300);
  expect([intercept, ...coefficients]).toEqual([...fitLogistic(plain).coefficients].map((b) => expect.closeTo(b, 4)));
});

test('under separation, a penalty too small to hold the coefficients is reported as not converged', () => {
  const separated = adding(Float64Array.from(outcome));
  expect(lassoPath({ ...separated, lambdas: [1e-300, 1e-300] }).map((fit) => fit.converged)).toEqual([false, false]);
});

test.each([
  ['scales', syntheticProblem({ rows: 200, predictors: 34, seed: 4, correlation: 0.9 })],
  ['items that coincide within folds', syntheticProblem({ rows: 60, predictors: 85, seed: 5, itemsAbove: 1 })],
  [
    'a flat deviance curve',
    { ...syntheticProblem({ rows: 700, predictors: 1, seed: 5361, itemsAbove: 0 }), outcome: events(700, 3) },
  ],
])('units from 1e-8 to 1e8, large offsets and the order of columns change nothing: %s', (_, problem) => {
  const changed = problem.columns.map((column, j) => column.map((value) => (value + 1e6) * 10 ** ((j % 17) - 8)));
  const [before, after] = [cvLasso(problem), cvLasso({ ...problem, columns: changed.toReversed() })];
  expect(before.nonZero[before.min.index]).toBeGreaterThan(0);
  expect(after.deviance).toEqual(before.deviance.map((value) => expect.closeTo(value, 4)));
  expect(changed.map((column, j) => after.min.coefficients.at(-1 - j) * spread(column))).toEqual(
    problem.columns.map((column, j) => expect.closeTo(before.min.coefficients[j] * spread(column), 5)),
  );
});

test('stopEarly gives the start of the full path, and the same fits', () => {
  const problem = syntheticProblem({ rows: 150, predictors: 42, seed: 6 });
  const [full, early] = [cvLasso(problem), cvLasso({ ...problem, stopEarly: true })];
  expect(early.lambda.length).toBeLessThan(full.lambda.length / 2);
  expect(early.deviance).toEqual(full.deviance.slice(0, early.lambda.length));
  expect([early.min, early.oneSe]).toEqual([full.min, full.oneSe]);
});

test('the seed alone sets the default folds', () => {
  expect(cvLasso({ ...plain, seed: 2 })).toEqual(cvLasso({ ...plain, seed: 2 }));
  expect(cvLasso({ ...plain, seed: 3 }).deviance).not.toEqual(cvLasso({ ...plain, seed: 2 }).deviance);
});

test('memory does not grow from call to call, even after an error, and a large call gives its memory back', () => {
  const bytes = () => withKernel((kernel) => kernel.memory.buffer.byteLength);
  lassoAt({ columns: [new Float64Array(2e6).fill(1, 5)], outcome: events(2e6, 9) }, 1);
  cvLasso(plain);
  const before = bytes();
  expect(before).toBeLessThan(2 ** 21);
  for (let call = 0; call < 500; call++) {
    cvLasso(plain);
    expect(() => cvLasso(adding(columns[0].with(0, Number.NaN)))).toThrow(InputError);
  }
  expect(bytes()).toBe(before);
});

describe('bad input is refused with its cause', () => {
  const refuses = (call, message) => {
    expect(call).toThrow(InputError);
    expect(call).toThrow(message);
  };

  test.each([
    ['columns[8][3] is NaN', adding(columns[0].with(3, Number.NaN))],
    ['columns[8][0] is Infinity', adding(columns[0].map(() => Infinity))],
    ['columns[8][3] is null', adding([...columns[0]].with(3, null))],
    ['columns[8][3] is the text ""', adding([...columns[0]].with(3, ''))],
    ['columns[8][0] is undefined', adding(new Array(120))],
    ['`columns[0]` must be a list', { columns: [...columns[0]], outcome }],
    ['`outcome` must be a list', { columns }],
    ['outcome[0] is the text "yes"', { columns, outcome: [...outcome].with(0, 'yes') }],
    ['outcome[0] is 256', { columns, outcome: [...outcome].with(0, 256) }],
    ['The outcome is empty', { columns: [], outcome: [] }],
    ...[undefined, null, 'text', {}, [null]].map((given) => ['takes { columns, outcome }', given]),
    ['columns[8] has 119 values', adding(columns[0].slice(1))],
    ['only one class', { columns, outcome: events(120, 0) }],
    ['outcome[4] is 2', { columns, outcome: outcome.with(4, 2) }],
  ])('%s', (message, problem) => {
    for (const method of [cvLasso, lassoPath, lassoAt]) refuses(() => method(problem, 0.1), message);
  });

  test.each([
    ['One fold holds every row of a class', { folds: Int32Array.from(outcome, (y, row) => (y ? 0 : row % 5)) }],
    ['folds has 119 values', { folds: foldsInTurn(119) }],
    ['folds[2] is -1', { folds: foldsInTurn(120).with(2, -1) }],
    ['One class has a single row', { outcome: events(120, 1) }],
    ['must be a number above 0', { lambdas: [0.1, 0] }],
    ['`lambdas` must be a list', { lambdas: 0.1 }],
    ['`folds` must be a list', { folds: 5 }],
    ['folds[0] is 0.5', { folds: [...foldsInTurn(120)].with(0, 0.5) }],
    ['`seed` must be a whole number', { seed: 'one' }],
    ['`stopEarly` must be true or false', { stopEarly: 'no' }],
    ['at least one is needed', { lambdas: [] }],
  ])('%s', (message, options) => refuses(() => cvLasso({ ...plain, ...options }), message));

  test.each([undefined, null, '0.1'])('a penalty of %j', (lambda) => {
    refuses(() => lassoAt(plain, lambda), 'must be a number above 0');
  });
});

test('arrays, iterators and booleans give the same fits as typed arrays', () => {
  const high = columns[0].map((value) => Number(value > columns[0][0]));
  const typed = { ...adding(high), folds: foldsInTurn(120), lambdas: [0.1, 0.01] };
  const loose = () => ({
    columns: [...columns.map((column) => column.values()), Array.from(high, Boolean)].values(),
    outcome: Array.from(outcome, Boolean).values(),
    folds: [...typed.folds].values(),
    lambdas: new Set([0.01, 0.1]),
  });
  for (const method of [cvLasso, lassoPath, lassoAt]) expect(method(loose(), 0.05)).toEqual(method(typed, 0.05));
});
