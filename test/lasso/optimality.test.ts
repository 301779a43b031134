import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cvLasso } from '../../src/lasso/cv-lasso.js';
import { lassoAt, lassoPath } from '../../src/lasso/path.js';
import { softplus } from '../../src/numeric/logit.js';
import { mean, sum } from '../../src/numeric/summary.js';
import { foldsInTurn, logOddsOf, optimalityGap, syntheticProblem } from '../support/lasso.js';

const problems = (rows, predictors) =>
  fc
    .record({
      rows: fc.integer(rows),
      predictors: fc.integer(predictors),
      seed: fc.nat(),
      correlation: fc.constantFrom(0, 0.5, 0.9, 0.99),
      signal: fc.constantFrom(0, 1, 3, 30),
      itemsAbove: fc.constantFrom(null, null, 0, 1.5),
    })
    .map(syntheticProblem)
    .filter(({ outcome }) => sum(outcome) > 0 && sum(outcome) < outcome.length);

/** Elastic nets, where the last column may be free if it cannot separate the classes. */
const nets = (arbitrary) =>
  fc
    .tuple(arbitrary, fc.constantFrom(0.001, 0.1, 0.5, 0.99), fc.constantFrom(0, 0.2, 1))
    .map(([problem, mixing, last]) => {
      const columns = [...problem.columns, Float64Array.from(problem.outcome, (_, row) => Math.sin(row * row))];
      const events = sum(problem.outcome);
      const factor = Math.min(events, problem.outcome.length - events) < 5 ? 1 : last;
      return { ...problem, columns, mixing, penaltyFactors: columns.map(() => 1).with(-1, factor) };
    });

test.each([
  ['a ridge and more rows', nets(problems({ min: 40, max: 700 }, { min: 1, max: 30 }))],
  ['a ridge and more predictors', nets(problems({ min: 6, max: 60 }, { min: 61, max: 300 }))],
  ['more rows than predictors', problems({ min: 40, max: 700 }, { min: 1, max: 30 })],
  ['more predictors than rows', problems({ min: 6, max: 60 }, { min: 61, max: 300 })],
])('with %s, fits meet the optimality conditions to 1e-5, on the path and off it', (_, arbitrary) => {
  fc.assert(
    fc.property(arbitrary, fc.integer({ min: 0, max: 50 }), (problem, tenths) => {
      const fits = [...lassoPath(problem).filter((_, k) => k % 11 === 0), lassoAt(problem, 10 ** (-tenths / 10))];
      for (const fit of fits) {
        expect(fit.converged).toBe(true);
        expect(optimalityGap(problem, fit)).toBeLessThan(1e-5);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  ['a column that is constant outside one fold', (column) => column.map((value, row) => (row % 4 === 1 ? value : 7))],
  ['one value that is a billion times the rest', (column) => column.with(5, 5e10)],
])('the deviance is that of fitting each fold by itself, given %s', (_, change) => {
  const { columns, outcome } = syntheticProblem({ rows: 120, predictors: 6, seed: 2 });
  columns[0] = change(columns[0]);
  const folds = foldsInTurn(120, 4);
  const part = (keep) => ({ columns: columns.map((column) => column.filter(keep)), outcome: outcome.filter(keep) });
  const lambdas = [0.1, 0.03, 0.003];
  const expected = lambdas.map((lambda) => {
    const byFold = [0, 1, 2, 3].map((fold) => {
      const [heldOut, training] = [part((_, row) => folds[row] === fold), part((_, row) => folds[row] !== fold)];
      const logOdds = logOddsOf(heldOut, lassoAt(training, lambda));
      const losses = logOdds.map((value, i) => softplus(heldOut.outcome[i] ? -value : value));
      return 2 * mean(losses.map((loss) => Math.min(loss, -Math.log(1e-5))));
    });
    return expect.closeTo(mean(byFold), 3);
  });
  expect(cvLasso({ columns, outcome, folds, lambdas }).deviance).toEqual(expected);
});
