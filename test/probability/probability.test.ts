import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { probability } from '../../src/core/wording.js';
import { rawAt, toCrss } from '../../src/crss/crss.js';
import { rileySampleSize } from '../../src/indices/sample-size.js';
import { countCuts, countsAt, cutStatistics } from '../../src/probability/cuts.js';
import { evidenceAt } from '../../src/probability/evidence.js';
import { fitLikelihood } from '../../src/probability/fit.js';
import { curveOf } from '../../src/probability/likelihood-ratio.js';
import reference from './reference/probability.json';

const scoresOf = ({ positives, negatives }) => ({
  positives: Float64Array.from(positives),
  negatives: Float64Array.from(negatives),
});
const fit = (scores, method) => fitLikelihood(scoresOf(scores), { target: 'A', contrast: 'B' }, method).likelihood;

describe.each(reference.cases.map((one, at) => [at, one]))('reference case %i', (_, one) => {
  test("before the turning point, probabilities equal R's naivebayes to 1e-9", () => {
    const likelihood = fit(one, 'gaussian');
    const { from, to } = curveOf(likelihood);
    const before = [...one.at.entries()].filter(([, crss]) => crss >= from && crss <= to);
    expect(before.length).toBeGreaterThan(10);
    for (const [at, crss] of before)
      expect(Math.abs(evidenceAt(likelihood, crss, one.rbr).probability - one.bayes[at])).toBeLessThan(1e-9);
  });

  test("the logistic curve is the maximum of Firth's penalised likelihood", () => {
    const { constant, linear } = fit(one, 'logistic');
    expect(constant + Math.log(one.positives.length / one.negatives.length)).toBeCloseTo(one.firth[0], 5);
    expect(linear).toBeCloseTo(one.firth[1], 5);
  });
});

test('probability never falls as the score rises, is never certain, and lies within its limits', () => {
  const group = fc.array(
    fc.integer({ min: -400, max: 400 }).map((tenths) => tenths / 10),
    { minLength: 5, maxLength: 25 },
  );
  const property = fc.property(
    group,
    group,
    fc.constantFrom('auto', 'gaussian', 'logistic'),
    (positives, negatives, method) => {
      const likelihood = fit({ positives, negatives }, method);
      fc.pre(likelihood.kind !== 'none');
      let last = 0;
      for (const crss of [-1e9, ...Array.from({ length: 61 }, (_, at) => 5 * at - 150), 1e9]) {
        const { probability: p, probabilityLower, probabilityUpper } = evidenceAt(likelihood, crss, 0.3);
        expect(p >= last && p > 0 && p < 1 && probabilityLower <= p && p <= probabilityUpper).toBe(true);
        last = p;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('the likelihood ratio is held level beyond its turning point', () => {
  const likelihood = { kind: 'gaussian', target: { mean: 10, sd: 20, n: 30 }, contrast: { mean: -10, sd: 10, n: 30 } };
  // The densities' ratio is least at (-10 * 400 - 10 * 100) / (400 - 100).
  const ratio = (x) => Math.exp(-(((x - 10) / 20) ** 2) / 2) / 20 / (Math.exp(-(((x + 10) / 10) ** 2) / 2) / 10);
  expect(evidenceAt(likelihood, -80, null).likelihoodRatio).toBeCloseTo(ratio(-50 / 3), 12);
  expect(evidenceAt(likelihood, 5, null)).toMatchObject({
    likelihoodRatio: expect.closeTo(ratio(5), 12),
    probability: null,
  });
});

test.each([
  ['a group with no variance', [4, 4, 4, 4, 4], [1, 2, 3, 0, 1], /same score/],
  ['means in the wrong order', [1, 2, 3, 0, 1], [4, 5, 6, 4, 3], /did not score above/],
  ['a group of three', [4, 5, 6], [1, 2, 3, 0, 1], /only 3/],
])('%s gives no probabilities, and the reason', (_, positives, negatives, reason) => {
  expect(fit({ positives, negatives }, 'gaussian')).toEqual({ kind: 'none', reason: expect.stringMatching(reason) });
});

test('a probability is never printed as certain', () => {
  expect([0, 0.004, 0.01, 0.5, 0.99, 0.996, 1].map(probability)).toEqual([
    '<.01',
    '<.01',
    '.01',
    '.50',
    '.99',
    '>.99',
    '>.99',
  ]);
});

test('the counts at a cut are those at or above the raw score that the table prints', () => {
  const raws = fc.array(fc.integer({ min: -600, max: 600 }), { minLength: 1, maxLength: 40 });
  const standards = fc.record({
    anchor: fc.double({ min: -200, max: 200, noNaN: true }),
    dispersion: fc.double({ min: 0.3, max: 60, noNaN: true }),
  });
  const property = fc.property(raws, raws, standards, (positives, negatives, standard) => {
    const crss = (group) => group.map((raw) => toCrss(raw, standard));
    const cuts = countCuts(scoresOf({ positives: crss(positives), negatives: crss(negatives) }), standard);
    for (let tenths = -500; tenths <= 500; tenths += 7) {
      const above = (group) => group.filter((raw) => raw >= rawAt(tenths / 10, standard)).length;
      const { targets, contrasts } = countsAt(cuts, tenths / 10);
      expect([targets, contrasts]).toEqual([above(positives), above(negatives)]);
    }
    expect(countsAt(cuts, 0.25)).toBeNull();
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("predictive values follow from the base rate, as in Menton's Table 7, and are blank with no cases behind them", () => {
  const cuts = {
    step: 5,
    targets: 51,
    contrasts: 117,
    rows: [
      { score: 10, targets: 26, contrasts: 5 },
      { score: -35, targets: 51, contrasts: 117 },
    ],
  };
  const printed = (crss) => Object.values(cutStatistics(cuts, crss, 51 / 168)).map((value) => value?.toFixed(2));
  expect(printed(10)).toEqual(['0.51', '0.96', '0.84', '0.82', '0.82']);
  expect(printed(50)).toEqual(['0.00', '1.00', undefined, '0.70', '0.70']);
  expect(printed(-35)).toEqual(['1.00', '0.00', '0.30', undefined, '0.30']);
});

test("Riley's criteria use the R squared that R's simulation gives for the AUC", () => {
  const { rSquared, criteria, needed } = rileySampleSize({ target: 30, contrast: 70 }, 20, 0.8);
  expect(Math.abs(rSquared - reference.coxSnell)).toBeLessThan(0.002);
  // At the size for the first criterion, van Houwelingen's shrinkage, 1 - parameters / chi-square, is .9.
  expect(1 + 20 / (criteria.shrinkage * Math.log(1 - rSquared / 0.9))).toBeCloseTo(0.9, 3);
  expect(criteria.overallRisk).toBe(323);
  expect(needed).toBe(criteria.shrinkage);
});
