import { expect, test } from 'vitest';
import { auc, aucInterval, delongInterval, InputError, pairedDelong, randomStream, rocCurve } from '../../src/index.js';

const scores = { positives: [10, 2, 3], negatives: [1, 9, 2.5] };
const blocks = {
  auc,
  rocCurve,
  delongInterval,
  aucInterval: (given) => aucInterval(given, { random: randomStream(1), resamples: 200 }),
  pairedDelong: (given) => pairedDelong(given, { positives: [7, 8, 4], negatives: [1, 5, 2] }),
};

test('plain arrays are ranked as numbers, and left as they were', () => {
  // The positives win 3, 1 and 2 of their 3 pairs each.
  expect(auc(scores)).toBe(6 / 9);
  expect(scores).toEqual({ positives: [10, 2, 3], negatives: [1, 9, 2.5] });
});

test.each(Object.entries(blocks))('%s takes any iterable of numbers or numeric text', (_, run) => {
  const typed = { positives: Float64Array.from(scores.positives), negatives: Float64Array.from(scores.negatives) };
  const expected = run(typed);
  expect([...typed.positives]).toEqual([10, 2, 3]);
  for (const positives of [
    [10, 2, 3],
    Int32Array.of(10, 2, 3),
    new Set([10, 2, 3]),
    [10, 2, 3].values(),
    ['10', ' 2', '3.0'],
    [10n, 2n, 3n],
  ])
    expect(run({ ...scores, positives })).toEqual(expected);
});

test.each(Object.entries(blocks))('%s refuses an empty group, and a score that is no number', (_, run) => {
  for (const negatives of [[], new Float64Array(0), '123', 5, undefined])
    expect(() => run({ ...scores, negatives })).toThrow(InputError);
  for (const score of [null, undefined, Number.NaN, '', 'high', '1,234', new Date(0), [1]])
    expect(() => run({ ...scores, negatives: [1, score, 3] })).toThrow('`negatives[1]` is');
});

test('a bad level, resample count, stream or pairing is refused', () => {
  const resampling = { random: randomStream(1), resamples: 200 };
  for (const level of [95, 0, 1, Number.NaN, '0.9', null]) {
    expect(() => delongInterval(scores, level)).toThrow('`level`');
    expect(() => pairedDelong(scores, scores, level)).toThrow('`level`');
    expect(() => aucInterval(scores, { ...resampling, level })).toThrow('`level`');
  }
  for (const resamples of [0, -1, 200.5, 1e12, '500'])
    expect(() => aucInterval(scores, { ...resampling, resamples })).toThrow('`resamples`');
  expect(() => aucInterval(scores, { ...resampling, random: Math.random })).toThrow('`random`');
  expect(() => aucInterval(scores)).toThrow('`random`');
  expect(() => pairedDelong(scores, { ...scores, negatives: [1, 2] })).toThrow('3 and 2 negatives');
});
