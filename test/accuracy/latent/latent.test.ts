import { describe, expect, test } from 'vitest';
import { degreesOfFreedom } from '../../../src/accuracy/latent/candidates.js';
import { latent } from '../../../src/accuracy/latent/latent.js';
import { PatternTally } from '../../../src/accuracy/latent/model/tally.js';
import { parsePrior } from '../../../src/accuracy/latent/priors.js';
import { drawPerson, paperPopulation } from '../../../src/accuracy/latent/study/population.js';
import { presentLatent } from '../../../src/analyses/latent/present.js';
import { randomStream } from '../../../src/numeric/random.js';
import { samplers } from '../../../src/numeric/samplers.js';
import { sum } from '../../../src/numeric/summary.js';
import { renderText } from '../../../src/report/text.js';
import { nonFinite } from '../../support/finite.js';

const names = ['a', 'b', 'c', 'd', 'e'];
const quick = { draws: 250 };
const shown = (result) => renderText(presentLatent(result)).replace(/\s+/g, ' ');

function people(population, count, seed = 1) {
  const random = samplers(randomStream(seed));
  return Array.from({ length: count }, () => {
    const bits = drawPerson(population, random);
    return Object.fromEntries(population.healthy.accuracy.map((_, j) => [names[j], (bits >> j) & 1]));
  });
}

/** The expected counts of independent tests, with `extra` added to a pattern's chance among the diseased. */
function expectedCounts(total, prevalence, sensitivity, specificity, extra = () => 0) {
  return Array.from({ length: 2 ** sensitivity.length }, (_, bits) => {
    const results = sensitivity.map((_, j) => (bits >> j) & 1);
    const chance = (rates) => rates.reduce((product, rate, j) => product * (results[j] ? rate : 1 - rate), 1);
    const share =
      prevalence * (chance(sensitivity) + extra(results)) + (1 - prevalence) * chance(specificity.map((x) => 1 - x));
    return { ...Object.fromEntries(results.map((result, j) => [names[j], result])), count: Math.round(total * share) };
  });
}

function expectCovers({ lower, upper }, truth, widest) {
  expect(truth).toBeGreaterThanOrEqual(lower);
  expect(truth).toBeLessThanOrEqual(upper);
  expect(upper - lower).toBeLessThan(widest);
}

const [sensitivity, specificity] = [
  [0.9, 0.8, 0.7],
  [0.95, 0.9, 0.85],
];
const three = expectedCounts(100_000, 0.3, sensitivity, specificity);
const two = expectedCounts(2000, 0.3, [0.9, 0.8], [0.95, 0.9]);

describe('a large study with dependence in both classes', () => {
  const result = latent(people(paperPopulation(1.5, 1), 30_000), { ...quick, independent: ['a'] });

  test('is fitted by "both", which also predicts best', () => {
    expect(result).toMatchObject({ model: 'both', chosenBy: 'default', status: 'estimated', degreesOfFreedom: 31 });
    expect(result.structures.map(({ rank, loo }) => [rank, loo.fitsWell])).toEqual([
      [1, true],
      [2, false],
      [3, false],
      [4, false],
    ]);
    expect(result.structures[0].model).toBe('both');
    expect(nonFinite(result)).toEqual([]);
  });

  test("gives the median person's accuracy, and as its headline the average over patients", () => {
    // R: integrate(function(s) plogis(qlogis(.65) + 1.5 * s) * dnorm(s), -Inf, Inf), and likewise for .9 with SD 1.
    for (const each of result.tests.slice(1)) {
      expect(Math.abs(each.medianPerson.sensitivity.estimate - 0.65)).toBeLessThan(0.02);
      expect(Math.abs(each.sensitivity.estimate - 0.608)).toBeLessThan(0.02);
      expect(Math.abs(each.medianPerson.specificity.estimate - 0.9)).toBeLessThan(0.015);
      expect(Math.abs(each.specificity.estimate - 0.866)).toBeLessThan(0.015);
    }
  });

  test('expects as many people as it saw, and leaves no correlation over', () => {
    expect(result.patterns).toHaveLength(32);
    expect(sum(result.patterns.map(({ expected }) => expected))).toBeCloseTo(30_000, 4);
    expect(result.residualCorrelations.map(({ notable }) => notable)).toEqual(new Array(10).fill(false));
  });
});

test("three tests get the independent model, with Bayes' predictive values", () => {
  const result = latent(three, quick);
  expect(result.model).toBe('independent');
  expect(shown(result)).toMatch(/Key to the models:.*in "positives", tests may err together among the diseased/);
  expect(shown(result)).toMatch(/too few tests to check.*"both": it has 9 parameters/);
  expectCovers(result.prevalence, 0.3, 0.02);
  expectCovers(result.tests[0].ppv, 0.27 / (0.27 + 0.035), 0.03);
  expectCovers(result.tests[0].npv, 0.665 / (0.665 + 0.03), 0.02);
  const onlyFirst = result.patterns.find(({ results }) => results.join('') === '100');
  expectCovers(onlyFirst.probabilityOfDisease, 0.0162 / (0.0162 + 0.026775), 0.1);
});

test('a specificity fixed at 1 frees a degree of freedom for dependence among the diseased', () => {
  const result = latent(expectedCounts(500, 0.3, sensitivity, [1, 0.9, 0.85]), { ...quick, perfectSpecificity: ['A'] });
  expect(result.model).toBe('positives');
  expect(result.tests[0].specificity).toMatchObject({ estimate: 1, lower: 1, upper: 1 });
});

test('the gold model gives the shares of the two-by-two tables', () => {
  const result = latent(expectedCounts(50_000, 0.3, [0.8, 1], [0.9, 1]), { ...quick, model: 'gold', reference: 'b' });
  expect(result.tests[1].sensitivity.estimate).toBe(1);
  expect(result.tests[0].sensitivity.estimate).toBeCloseTo(0.8, 3);
  expect(result.tests[0].specificity.estimate).toBeCloseTo(0.9, 3);
  expect(nonFinite(result)).toEqual([]);
});

test('two tests in two populations give each its prevalence (Hui-Walter)', () => {
  const site = (name, total, prevalence) =>
    expectedCounts(total, prevalence, [0.9, 0.8], [0.95, 0.9]).map((row) => ({ ...row, site: name }));
  const result = latent([...site('__proto__', 30_000, 0.1), ...site('ward', 10_000, 0.6)], {
    ...quick,
    population: 'site',
  });
  expect(result.populations.map(({ name }) => name)).toEqual(['__proto__', 'ward']);
  expectCovers(result.populations[0].prevalence, 0.1, 0.03);
  expectCovers(result.populations[1].prevalence, 0.6, 0.04);
  expectCovers(result.prevalence, 0.225, 0.03);
  expectCovers(result.tests[1].sensitivity, 0.8, 0.04);
});

test('a test that only positives on another went on to is not biased by its missing results', () => {
  const rows = three.flatMap((row) => {
    const skipped = row.a === 0 ? Math.round(0.8 * row.count) : 0;
    return [
      { ...row, count: row.count - skipped },
      { ...row, c: null, count: skipped },
    ];
  });
  const result = latent([...rows, { a: null, b: null, c: null, count: 7 }], { ...quick, count: 'count' });
  expectCovers(result.tests[2].specificity, 0.85, 0.02);
  expectCovers(result.prevalence, 0.3, 0.03);
  expect(result.leftOut.noResults).toBe(7);
  expect(result.incomplete).toBe(sum(rows.map((row) => (row.c === null ? row.count : 0))));
});

describe('two tests with a covariance among the diseased', () => {
  const extra = ([a, b, c, d]) => (b === c ? 0.06 : -0.06) * (a ? 0.9 : 0.1) * (d ? 0.6 : 0.4);
  const data = expectedCounts(100_000, 0.4, [0.9, 0.8, 0.7, 0.6], [0.95, 0.9, 0.85, 0.9], extra);
  const options = { ...quick, pairs: ['b', 'c'] };

  test('have it recovered as a pair', () => {
    const { dependence } = latent(data, { ...options, model: 'positives' });
    expect(dependence).toMatchObject([{ among: 'diseased', tests: ['b', 'c'], measure: 'covariance' }]);
    expectCovers(dependence[0].value, 0.06, 0.01);
  });

  test('bring cautions when it is ignored', () => {
    const text = shown(latent(data, { ...options, model: 'independent' }));
    expect(text).toMatch(/clearly better than "independent".*does not explain how some tests agree .*b with c/);
  });
});

test('people in any order give the same result as their counts', () => {
  const counts = expectedCounts(300, 0.3, sensitivity, specificity);
  const rows = counts.flatMap(({ count, ...row }) => new Array(count).fill(row)).reverse();
  const listed = rows.map((row, id) => ({ id, ...row }));
  expect(latent(listed, quick)).toEqual({ ...latent(counts, quick), roles: expect.any(Array) });
});

test('a test that is coded backwards is refused, and fits once its positive value is named', () => {
  const data = expectedCounts(1000, 0.4, [0.9, 0.9, 0.9, 0.2], [0.9, 0.9, 0.9, 0.2]);
  const options = { ...quick, model: 'independent' };
  expect(() => latent(data, options)).toThrow(/^"d" is negative more often .* coded backwards/);
  expect(latent(data, { ...options, positive: ['d=0'] }).tests[3].sensitivity.estimate).toBeCloseTo(0.8, 1);
});

test('a test that tells nothing is pointed out', () => {
  const data = expectedCounts(1000, 0.4, [0.9, 0.9, 0.9, 0.5], [0.9, 0.9, 0.9, 0.5]);
  expect(shown(latent(data, { ...quick, model: 'independent' }))).toMatch(
    /Little or nothing about the disease shows in "d"\./,
  );
});

test('tests that tell nothing are not identified, and get no table of accuracy', () => {
  const result = latent(expectedCounts(80, 0.5, [0.5, 0.5, 0.5], [0.5, 0.5, 0.5]), quick);
  expect(result.status).toBe('not identified');
  expect(shown(result)).not.toMatch(/Sensitivity/);
});

test('a fit that still fails after its retries gives no estimates', () => {
  // Nobody is positive, and this prior spreads the log odds of disease further than a double can follow.
  const result = latent(new Array(20).fill({ a: 0, b: 0, c: 0 }), { draws: 100, prevalencePrior: 'beta(0.001, 1)' });
  expect(result).toMatchObject({ status: 'not converged', prevalence: null, tests: [], patterns: [] });
  expect(result.diagnostics.retries).toBeGreaterThan(0);
  expect(shown(result)).toMatch(/No estimates The fit failed its checks/);
  expect(shown(result)).not.toMatch(/Sensitivity|\[\./);
  expect(nonFinite(result)).toEqual([]);
});

describe('priors', () => {
  test('two informative ones let two tests be fitted, with a caution', () => {
    const specificityPrior = ['a=about 95%, surely above 92%', 'b = Beta(90, 10)'];
    const result = latent(two, { ...quick, specificityPrior });
    expectCovers(result.prevalence, 0.3, 0.2);
    expect(shown(result)).toMatch(/rest on the priors.*Your priors: .*specificity of b Beta\(90, 10\)/);
  });

  test('a belief becomes the beta with that mode and 95% beyond the limit', () => {
    // R: uniroot(function(k) pbeta(.8, 1 + .9 * k, 1 + .1 * k) - .05, c(1, 1000)).
    const { alpha, beta } = parsePrior('about .9, surely above .8', 'prevalencePrior');
    expect([alpha.toFixed(2), beta.toFixed(2)]).toEqual(['42.57', '5.62']);
    expect(parsePrior('About 10% surely below 20%', 'prevalencePrior').alpha).toBeCloseTo(beta, 6);
  });
});

test('degrees of freedom count the sets of tests that people had together', () => {
  const tally = new PatternTally(3, 2);
  for (const [missing, population] of [
    [0b001, 0],
    [0b100, 0],
    [0, 1],
  ])
    tally.add(0, missing, population, 1);
  expect(degreesOfFreedom(tally.patterns())).toBe(5 + 7);
});

test.each([
  [two, {}, /5 parameters, and the data have only 3 degrees of freedom.*`population`.*at least 2 informative priors/],
  [two, { specificityPrior: ['a=beta(1,1)', 'b=beta(90,10)'] }, /at least 1 more informative prior /],
  [three, { model: 'both' }, /9 parameters.*Or use `model: "independent"`/],
  [three, { model: 'positives', independent: ['a', 'b'] }, /fewer than two tests are left/],
  [three, { model: 'gold' }, /`reference` is needed/],
  [
    three,
    { model: 'gold', reference: 'a', perfectSpecificity: ['b'] },
    /positive on "b".*negative on the gold standard/,
  ],
  [three, { independent: ['z'] }, /`independent` names "z", which is not one of the tests/],
  [three, { tests: ['a'] }, /2 to 20 tests/],
  [three, { tests: ['a', 'b', 'A'] }, /names "a" twice/],
  [three, { pairs: ['a', 'b', 'c'] }, /even number/],
  [three, { pairs: ['a', 'b'], independent: ['b'] }, /`pairs` and `independent` both name "b"/],
  [three, { sensitivityPrior: ['about .9, surely above .8'] }, /takes a test and its prior/],
  [three, { sensitivityPrior: ['a=about .8, surely above .9'] }, /\.8 is not above \.9/],
  [three, { sensitivityPrior: ['a=about 90, surely above 80'] }, /between 0 and 1, or percentages/],
  [three, { prevalencePrior: 'beta(0, 1)' }, /above 0/],
  [three, { prevalencePrior: 'lowish' }, /Write it as/],
  [three.map((row, age) => ({ ...row, age })), { count: 'count' }, /column "age".*name the tests with `tests`/],
  [three.map((row) => ({ ...row, count: 0 })), {}, /Nobody has results/],
  [[], {}, /2 to 20 tests/],
])('bad input is refused with its cause (%#)', (data, options, message) => {
  expect(() => latent(data, options)).toThrow(message);
});
