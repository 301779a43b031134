import { expect, test } from 'vitest';
import { randomStream, shuffle, uniform } from '../../src/numeric/random.js';
import { mean, variance } from '../../src/numeric/summary.js';

test('a stream depends on its seed and purpose, and on nothing else', () => {
  const first = (...key) => randomStream(...key).next();
  expect(first(1, 'split')).toBe(first(1, 'split'));
  expect(new Set([first(1, 'split'), first(2, 'split'), first(1, 'folds'), first(1, 'split', 0)]).size).toBe(4);
});

test('the first draws of neighbouring streams are uniform', () => {
  const draws = Array.from({ length: 20_000 }, (_, replicate) => uniform(randomStream(1, replicate)));
  expect(mean(draws)).toBeCloseTo(1 / 2, 2);
  expect(variance(draws)).toBeCloseTo(1 / 12, 2);
});

test('a shuffle reaches every order equally often', () => {
  const random = randomStream(1);
  const counts = new Map();
  for (let i = 0; i < 60_000; i++) {
    const order = shuffle([1, 2, 3], random).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 10_000)).toBeLessThan(400);
});
