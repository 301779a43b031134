import { expect, test } from 'vitest';
import { simulateFallible } from '../../../src/accuracy/fallible/simulate.js';
import { binomialSampler } from '../../../src/numeric/binomial-table.js';
import { randomStream } from '../../../src/numeric/random.js';
import { mean, variance } from '../../../src/numeric/summary.js';
import { gapsFromPublished } from './published.js';

test('the default design gives all 480 published cells: means within .01, and coverage within 3 points', {
  tags: 'long',
}, () => {
  const cells = gapsFromPublished(simulateFallible({ replicates: 40_000 }));
  expect(cells).toHaveLength(480);
  for (const { line, condition, design, mean, coverage, explained } of cells) {
    expect(condition).toMatchObject(design);
    expect(mean, line).toBeLessThan(0.01);
    if (!explained) expect(coverage, line).toBeLessThan(3);
  }
});

test.each([
  ['construct', 'mixedGroup'],
  ['reference', 'neighborhood'],
])('with no dependence given the %s, %s is unbiased in an uneven case-control design', (given, method) => {
  const [condition] = simulateFallible({
    ...{ sensitivity: [0.75], specificity: [0.85], referenceSensitivity: [0.85], referenceSpecificity: [0.95] },
    ...{ prevalence: [0.2], referencePositive: [0.5], dependence: [0], dependenceGiven: [given], interval: 'score' },
  }).conditions;
  expect(condition.referencePositives).toBe(250);
  for (const { bias, coverage } of Object.values(condition[method])) {
    expect(Math.abs(bias.value)).toBeLessThan(4 * bias.error);
    expect(Math.abs(coverage.value - 0.95)).toBeLessThan(0.01);
  }
  expect(condition.boundsTestValidation.sensitivity.limitsCoverage.value).toBeGreaterThan(0.95);
});

test('conditions that no study can have are skipped with a reason, or refused where none is left', () => {
  const { conditions, skipped } = simulateFallible({ dependence: [0, 0.9], replicates: 1 });
  expect([conditions.length, skipped.length]).toEqual([12, 12]);
  expect(skipped[0].reason).toContain('no test has this accuracy');
  expect(() => simulateFallible({ referenceSensitivity: [0.5] })).toThrow('no better than chance');
});

test.each([
  [1, 0.3],
  [12, 0.02],
  [500, 0.7],
  [1e9, 0.999],
  [20, 0],
  [20, 1],
])('binomial draws of %i trials at %f have the right mean and variance', (trials, probability) => {
  const [draw, random] = [binomialSampler(trials, probability), randomStream(1)];
  const draws = Array.from({ length: 100_000 }, () => draw(random));
  const expected = trials * probability * (1 - probability);
  expect(Math.abs(mean(draws) - trials * probability)).toBeLessThanOrEqual(4 * Math.sqrt(expected / 100_000));
  expect(Math.abs(variance(draws) - expected)).toBeLessThanOrEqual(0.03 * expected);
});
