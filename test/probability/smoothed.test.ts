import { expect, test } from 'vitest';
import { isotonic } from '../../src/numeric/isotonic.js';
import { inverseLogit } from '../../src/numeric/logit.js';
import { normalQuantile } from '../../src/numeric/normal.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { evidenceAt } from '../../src/probability/evidence.js';
import { fitLikelihood } from '../../src/probability/fit.js';

const fit = (positives, negatives) =>
  fitLikelihood(
    { positives: Float64Array.from(positives), negatives: Float64Array.from(negatives) },
    { target: 'A', contrast: 'B' },
    'auto',
  ).likelihood;
const probabilityAt = (likelihood, score) => evidenceAt(likelihood, score, 0.5).probability;
const quantiles = (count, shape) => Array.from({ length: count }, (_, at) => shape(normalQuantile((at + 0.5) / count)));
const tallied = (counts) => counts.flatMap((count, total) => Array(count).fill(total));

test.each([
  ['normal', (z) => z],
  ['skewed', (z) => Math.exp(z)],
  ['far from zero, on a small scale', (z) => 5000 + z / 100],
])('in a large cohort, %s scores get within .04 of the true probability', (_, shape) => {
  const likelihood = fit(
    quantiles(2000, (z) => shape(z + 1.5)),
    quantiles(2000, shape),
  );
  for (const z of [-1, 0, 0.75, 1.5, 2.5])
    expect(Math.abs(probabilityAt(likelihood, shape(z)) - inverseLogit(1.5 * (z - 0.75)))).toBeLessThan(0.04);
});

test('a handful of tied totals get the shares that were counted at each', () => {
  const [targets, contrasts] = [
    [100, 100, 300, 500],
    [700, 150, 120, 30],
  ];
  const likelihood = fit(tallied(targets), tallied(contrasts));
  for (const [total, count] of targets.entries())
    expect(Math.abs(probabilityAt(likelihood, total) - count / (count + contrasts[total]))).toBeLessThan(0.04);
});

test('a small group with a tiny SD does not make a patient between the groups impossible', () => {
  const likelihood = fit(
    quantiles(15, (z) => 10 + 0.2 * z),
    quantiles(20, (z) => -10 + 4 * z),
  );
  expect(probabilityAt(likelihood, 6)).toBeGreaterThan(0.8);
});

test('skewed groups that barely overlap do not flatten the curve between them', () => {
  const likelihood = fit(
    quantiles(50, (z) => Math.exp(z + 3.5)),
    quantiles(50, Math.exp),
  );
  expect(Math.abs(probabilityAt(likelihood, Math.exp(2.5)) - inverseLogit(3.5 * (2.5 - 1.75)))).toBeLessThan(0.2);
});

test('ten patients a group never give odds of 100 to 1, however far apart they lie', () => {
  const likelihood = fit(Array(10).fill(10), Array(10).fill(-10));
  expect(probabilityAt(likelihood, 10)).toBeGreaterThan(0.9);
  expect(probabilityAt(likelihood, 1e6)).toBeLessThan(0.99);
  expect(probabilityAt(likelihood, -1e6)).toBeGreaterThan(0.01);
});

test('one wild score barely moves the curve', () => {
  const [positives, negatives] = [quantiles(60, (z) => 10 + 12 * z), quantiles(60, (z) => -10 + 12 * z)];
  const [clean, wild] = [fit(positives, negatives), fit(positives.with(59, 1e6), negatives)];
  for (const score of [-20, -10, 0, 10, 20])
    expect(Math.abs(probabilityAt(wild, score) - probabilityAt(clean, score))).toBeLessThan(0.03);
});

test.each([
  ['in the wrong order', [1, 2, 3, 0, 1], [4, 5, 6, 4, 3]],
  ['with one score between them', [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
])('groups %s get the base rate, with wide limits', (_, positives, negatives) => {
  const { probability, probabilityLower, probabilityUpper } = evidenceAt(fit(positives, negatives), 0, 0.3);
  expect(probability).toBeCloseTo(0.3, 12);
  expect(probabilityUpper - probabilityLower).toBeGreaterThan(0.3);
});

test('with 20 patients a group and skewed scores, the limits hold the truth 93% of the time or more', () => {
  const { normal } = samplers(randomStream(1));
  const group = (shift) => Array.from({ length: 20 }, () => Math.exp(shift + normal()));
  const held = Array.from({ length: 60 }, () => fit(group(1), group(0))).flatMap((likelihood) =>
    [-1, 0, 0.5, 1, 2].map((z) => {
      const { probabilityLower, probabilityUpper } = evidenceAt(likelihood, Math.exp(z), 0.5);
      return probabilityLower <= inverseLogit(z - 0.5) && inverseLogit(z - 0.5) <= probabilityUpper;
    }),
  );
  expect(held.filter(Boolean).length / held.length).toBeGreaterThanOrEqual(0.93);
});

test('isotonic regression pools values that fall, by their weights', () => {
  expect([...isotonic([1, 4, 2, 0, 5], [1, 1, 1, 2, 1])]).toEqual([1, 1.5, 1.5, 1.5, 5]);
});
