import { expect, test } from 'vitest';
import { calibrate } from '../../src/indices/performance/calibration.js';
import { decisionCurve } from '../../src/indices/performance/decision-curve.js';
import { calibrationFindings } from '../../src/indices/performance/findings.js';
import { fitLogistic } from '../../src/numeric/logistic.js';
import { inverseLogit } from '../../src/numeric/logit.js';
import { randomStream } from '../../src/numeric/random.js';
import { largestGap, lehmer, scoresOf } from '../roc/cases.js';
import { nonFinite } from '../support/finite.js';
import reference from './reference/glm.json';

/** The true log odds are 5 u; the predicted ones are `predict(u)`. */
function predicted(n, predict) {
  const draws = lehmer();
  const [u, chance] = [draws(n).map((x) => x - 0.5), draws(n)];
  const group = (ill) => u.filter((x, at) => chance[at] < inverseLogit(5 * x) === ill).map(predict);
  return scoresOf(group(true), group(false));
}
const calibrated = (logOdds, resamples = 200) => calibrate(logOdds, 0.5, { random: randomStream(1), resamples });
const three = ({ estimate, lower, upper }) => [estimate, lower, upper];

test.each([
  ['small', 60, 6, 0],
  ['overconfident', 500, 25, 3],
  ['farOff', 400, 5, -9],
])("intercept, slope, smooth curve and their limits equal R's glm to 1e-6: %s", (name, n, spread, shift) => {
  const [logOdds, expected] = [predicted(n, (u) => spread * u + shift), reference[name]];
  const found = calibrated(logOdds, 20_000);
  for (const key of ['intercept', 'jointIntercept', 'slope'])
    expect(largestGap(three(found[key]), expected[key])).toBeLessThan(1e-6);
  const curve = [5, 25, 45]
    .map((at) => found.curve[at])
    .flatMap(({ observed, lower, upper }) => [observed, lower, upper]);
  expect(largestGap(curve, expected.curve)).toBeLessThan(1e-6);
  expect(found.brier.estimate).toBeCloseTo(expected.brier[0], 12);
  expect(largestGap(three(found.brier), expected.brier)).toBeLessThan(0.003);
  const decisions = decisionCurve(logOdds, found.observed);
  expect(
    largestGap(
      [9, 49, 79].map((at) => decisions[at].netBenefit),
      expected.netBenefit,
    ),
  ).toBeLessThan(1e-12);
});

test("a logistic fit with weights, an offset, shares and awkward units equals R's glm", () => {
  const draws = lehmer();
  const [a, b, weights, offset, y] = [0, 1, 2, 3, 4].map(() => draws(200));
  const fit = fitLogistic({
    columns: [a.map((x) => 1e5 + 1e3 * x), b.map((x) => x / 1e4)],
    outcome: y.map((x, at) => x * offset[at]),
    weights: weights.map((x) => 3 * x),
    offset,
  });
  for (const key of ['coefficients', 'covariance'])
    for (const [at, value] of reference.weighted[key].entries()) expect(fit[key][at] / value).toBeCloseTo(1, 6);
});

test.each([
  ['separated groups', [1, 2, 3], [-1, -2]],
  ['groups that touch at one value', [0, 1, 2], [0, -1, -2]],
  ['one probability for all', [0.4, 0.4], [0.4, 0.4, 0.4]],
  ['certainty', [25, 25, 24], [-25, -25]],
])('%s have no slope, and a finite result', (_, high, low) => {
  const found = calibrated(scoresOf(high, low));
  expect([found.slope, found.curve, nonFinite(found)]).toEqual([null, [], []]);
});

test('probabilities that are all certain and right have no intercept', () => {
  expect(calibrated(scoresOf([25, 18], [-25, -16])).intercept).toBeNull();
});

test.each([-25, 25])('probabilities that are all wrong by %i log odds have that intercept', (error) => {
  const { intercept } = calibrated(scoresOf([error + 1, error], [error, error - 1]));
  expect(intercept.estimate).toBeCloseTo(-error, 6);
});

test.each([
  ['agree', 4000, (u) => 5 * u],
  ['uncertain', 40, (u) => 5 * u],
  ['too high', 4000, (u) => 5 * u + 0.6],
  ['too low', 4000, (u) => 5 * u - 0.6],
  ['too extreme', 4000, (u) => 9 * u],
  ['too cautious', 4000, (u) => 3 * u],
  ['uneven', 4000, (u) => 5 * u + 7 * (u * u - 0.06)],
])('the finding is "%s" where that is so', (finding, n, predict) => {
  expect(calibrationFindings(calibrated(predicted(n, predict)))).toEqual([finding]);
});
