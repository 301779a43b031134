import { expect, test } from 'vitest';
import { knotsAreOrdered } from '../../src/model/evidence.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { mean } from '../../src/numeric/summary.js';
import { interpolate } from '../../src/probability/knots.js';
import { fitSmoothedCurve } from '../../src/probability/smoothed/curve.js';

const [sd, shift] = [2, 2.5];
const draw = samplers(randomStream(1, 'skew'));
const marker = (length, own) => Float64Array.from({ length }, () => Math.exp(sd * (draw.normal() + own)));

test.each([20, 200])('the limits hold for a marker that spans powers of ten, with %i patients a group', (size) => {
  const held = Array.from({ length: 30 }, () => {
    const { knots } = fitSmoothedCurve({ positives: marker(size, shift), negatives: marker(size, 0) });
    expect(knotsAreOrdered(knots)).toBe(true);
    // A spreadsheet nests at most 64 conditions.
    expect(knots.length).toBeLessThan(45);
    return [...marker(25, shift), ...marker(25, 0)].map((value) => {
      const truth = shift * (Math.log(value) / sd - shift / 2);
      return Number(interpolate(knots, 'lower', value) <= truth && truth <= interpolate(knots, 'upper', value));
    });
  });
  expect(mean(held.flat())).toBeGreaterThan(0.93);
});

test('swapping the groups of such a marker mirrors its limits', () => {
  const [positives, negatives] = [marker(50, shift), marker(50, 0)];
  const { knots } = fitSmoothedCurve({ positives, negatives });
  const mirror = fitSmoothedCurve({ positives: negatives.map((x) => -x), negatives: positives.map((x) => -x) }).knots;
  for (const value of [0.1, 1, 10, 100])
    expect(interpolate(mirror, 'upper', -value)).toBeCloseTo(-interpolate(knots, 'lower', value), 3);
});
