import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareModels } from '../../src/accuracy/latent/comparison.js';
import { convergence } from '../../src/numeric/diagnostics/convergence.js';
import { leaveOneOut } from '../../src/numeric/diagnostics/leave-one-out.js';
import { ascendingOrder } from '../../src/numeric/diagnostics/ranks.js';
import reference from './reference/diagnostics.json';

test.each(Object.entries(reference.convergence))("R-hat and ESS of %s chains are R's posterior's", (_, expected) => {
  const [found] = convergence([Float64Array.from(expected.draws)], 4);
  expect(found.rhat).toBeCloseTo(expected.rhat, 9);
  expect(found.bulkEss).toBeCloseTo(expected.bulkEss, 6);
  expect(found.tailEss).toBeCloseTo(expected.tailEss, 6);
});

test('any values are put in ascending order', () => {
  const values = fc.array(fc.oneof(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.integer({ min: 0, max: 3 })), {
    minLength: 1,
    maxLength: 900,
    size: 'max',
  });
  fc.assert(
    fc.property(values, (list) => {
      const order = [...ascendingOrder(Float64Array.from(list))];
      return new Set(order).size === list.length && order.every((at, k) => k === 0 || list[order[k - 1]] <= list[at]);
    }),
    { seed: 1 },
  );
});

const leftOut = reference.models.map(({ chances }) => chances.map((each) => leaveOneOut(Float64Array.from(each))));

test("each observation's leave-one-out density and Pareto k are R's loo's", () => {
  for (const [model, { logDensity, paretoK }] of reference.models.entries()) {
    for (const [at, found] of leftOut[model].entries()) {
      expect(found.logDensity).toBeCloseTo(logDensity[at], 9);
      expect(found.paretoK).toBeCloseTo(paretoK[at], 9);
    }
  }
});

test("a comparison over counts of patterns is loo_compare's over people", () => {
  const figures = compareModels(leftOut, Float64Array.from(reference.counts));
  for (const [model, { elpd, standardError }] of reference.models.entries()) {
    expect(figures[model].elpd).toBeCloseTo(elpd, 8);
    expect(figures[model].standardError).toBeCloseTo(standardError, 8);
  }
  const worse = figures.find(({ difference }) => difference < 0);
  expect(worse.difference).toBeCloseTo(reference.difference, 8);
  expect(worse.differenceError).toBeCloseTo(reference.differenceError, 8);
});

test('a chance that never varies is its own leave-one-out density', () => {
  expect(leaveOneOut(new Float64Array(400).fill(0.25)).logDensity).toBeCloseTo(Math.log(0.25), 12);
});
