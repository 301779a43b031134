import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fallible } from '../../../src/accuracy/fallible/fallible.js';
import { presentFallible } from '../../../src/analyses/fallible/present.js';
import { InputError } from '../../../src/core/errors.js';
import { renderHtml } from '../../../src/report/html.js';
import { renderText } from '../../../src/report/text.js';
import { nonFinite } from '../../support/finite.js';

const measures = ['sensitivity', 'specificity'];
const cells = (bothPositive, onlyTestPositive, onlyReferencePositive, bothNegative) => ({
  bothPositive,
  onlyTestPositive,
  onlyReferencePositive,
  bothNegative,
});
const reference = { referenceSensitivity: 0.85, referenceSpecificity: 0.9 };
const usual = { ...cells(70, 40, 30, 160), ...reference, prevalence: 0.3 };
const run = (options) => fallible(null, { ...usual, ...options });
const consecutive = { prevalence: undefined, sampling: 'consecutive' };
const told = (result) => renderText(presentFallible(result), 1000);
const width = ({ lower, upper }) => upper - lower;

describe("the paper's equations, written out", () => {
  const [p1, p0, r1, r0] = [0.7, 0.2, 0.3 * 0.85 + 0.7 * 0.1, 0.3 * 0.15 + 0.7 * 0.9];
  const [a, b] = [(0.3 * 0.85) / r1, (0.3 * 0.15) / r0];
  const [se1, se0] = [Math.sqrt((0.7 * 0.3) / 100), Math.sqrt((0.2 * 0.8) / 200)];
  const result = run({ interval: 'wald' });

  test.each([
    ['knownGroup', 'sensitivity', p1, se1],
    ['knownGroup', 'specificity', 1 - p0, se0],
    [
      'mixedGroup',
      'sensitivity',
      ((1 - b) * p1 - (1 - a) * p0) / (a - b),
      Math.hypot((1 - a) * se0, (1 - b) * se1) / (a - b),
    ],
    ['mixedGroup', 'specificity', 1 - (a * p0 - b * p1) / (a - b), Math.hypot(a * se0, b * se1) / (a - b)],
    ['neighborhood', 'sensitivity', (a * r1 * p1 + b * r0 * p0) / 0.3, Math.hypot(a * r1 * se1, b * r0 * se0) / 0.3],
    [
      'neighborhood',
      'specificity',
      1 - ((1 - a) * r1 * p1 + (1 - b) * r0 * p0) / 0.7,
      Math.hypot((1 - a) * r1 * se1, (1 - b) * r0 * se0) / 0.7,
    ],
  ])('give the %s %s, its standard error and its Wald limits', (method, measure, estimate, error) => {
    const figure = result[method][measure];
    expect(figure.estimate).toBeCloseTo(estimate, 12);
    expect(figure.standardError).toBeCloseTo(error, 12);
    expect(figure.lower).toBeCloseTo(estimate - 1.959964 * error, 6);
    expect(figure.upper).toBeCloseTo(estimate + 1.959964 * error, 6);
  });

  test('give both kinds of bounds', () => {
    const positive = r1 * p1 + r0 * p0;
    expect(result.bounds.sensitivity).toMatchObject({ estimate: null, from: 0, to: 1 });
    expect(result.bounds.specificity.from).toBeCloseTo(1 - positive / 0.7, 12);
    expect(result.bounds.specificity.to).toBeCloseTo(1 - (positive - 0.3) / 0.7, 12);
    const [low, high] = [result.neighborhood.sensitivity, result.mixedGroup.sensitivity];
    expect(result.boundsTestValidation.sensitivity).toMatchObject({
      from: low.estimate,
      to: high.estimate,
      lower: low.lower,
      upper: high.upper,
    });
  });
});

test('the bounds hold the truth in any population where both dependencies are positive, and the plain ones in all', () => {
  const people = fc.integer({ min: 1, max: 200 });
  let positive = 0;
  // Each array is a true group: both positive, only the test, only the reference, neither.
  const group = fc.tuple(people, people, people, people);
  fc.assert(
    fc.property(group, group, (ill, well) => {
      const [cases, noncases] = [ill, well].map((counts) => counts.reduce((sum, count) => sum + count));
      const stated = {
        referenceSensitivity: (ill[0] + ill[2]) / cases,
        referenceSpecificity: (well[1] + well[3]) / noncases,
      };
      fc.pre(stated.referenceSensitivity + stated.referenceSpecificity > 1.001);
      const result = run({
        ...cells(...ill.map((count, at) => count + well[at])),
        ...stated,
        prevalence: cases / (cases + noncases),
      });
      const truth = { sensitivity: (ill[0] + ill[1]) / cases, specificity: (well[2] + well[3]) / noncases };
      const [[i1, i0], [w1, w0]] = [ill, well].map(([a, b, c, d]) => [a / (a + c), b / (b + d)]);
      const assumed = i1 >= i0 && w1 >= w0 && i1 >= w1 && i0 >= w0;
      positive += Number(assumed);
      for (const method of assumed ? ['bounds', 'boundsTestValidation'] : ['bounds'])
        for (const measure of measures) {
          expect(result[method][measure].from).toBeLessThanOrEqual(truth[measure] + 1e-9);
          expect(result[method][measure].to).toBeGreaterThanOrEqual(truth[measure] - 1e-9);
        }
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(positive).toBeGreaterThan(20);
});

test.each([{}, consecutive, cells(20, 0, 0, 30), cells(3, 40, 17, 10)])(
  'with a perfect reference, the point methods and bounds-test-validation agree (%o)',
  (options) => {
    const result = run({ referenceSensitivity: 1, referenceSpecificity: 1, ...options });
    for (const measure of measures) {
      const known = result.knownGroup[measure];
      expect(result.mixedGroup[measure]).toEqual(known);
      expect(result.neighborhood[measure]).toEqual(known);
      expect(result.boundsTestValidation[measure]).toMatchObject({
        from: known.estimate,
        to: known.estimate,
        lower: known.lower,
        upper: known.upper,
      });
    }
  },
);

describe('confidence limits', () => {
  test("are Wilson's for the known-group method (R: prop.test(70, 100, correct = FALSE))", () => {
    const { lower, upper } = run({}).knownGroup.sensitivity;
    expect(lower).toBeCloseTo(0.6041515, 6);
    expect(upper).toBeCloseTo(0.7810511, 6);
  });

  test.each([{}, consecutive])('claim no certainty from an empty cell (%o)', (options) => {
    const result = run({ ...cells(10, 0, 0, 30), ...options });
    expect(result.knownGroup.sensitivity).toMatchObject({ estimate: 1, upper: 1 });
    expect(result.knownGroup.sensitivity.lower).toBeLessThan(0.8);
    expect(result.knownGroup.specificity.lower).toBeLessThan(0.93);
    expect(told(result)).toContain('is empty');
  });

  test('from the bootstrap approach the score limits when all else is exact', () => {
    const [score, drawn] = [run({}), run({ interval: 'bootstrap', resamples: 20_000 })];
    for (const measure of measures)
      for (const limit of ['lower', 'upper'])
        expect(drawn.mixedGroup[measure][limit]).toBeCloseTo(score.mixedGroup[measure][limit], 2);
  });

  test.each([
    ['referenceSensitivityN', 'neighborhood'],
    ['referenceSpecificityN', 'mixedGroup'],
    ['prevalenceN', 'mixedGroup'],
  ])('widen with a small study behind %s, and the estimate stays', (option, method) => {
    const large = cells(7000, 4000, 3000, 16_000);
    const [exact, uncertain] = [large, { ...large, [option]: 50 }].map((options) => run(options)[method].sensitivity);
    expect(uncertain.estimate).toBe(exact.estimate);
    expect(width(uncertain)).toBeGreaterThan(3 * width(exact));
  });

  test("of a consecutive sample carry the error of Rogan and Gladen's prevalence", () => {
    const result = run(consecutive);
    expect(result.prevalence).toBeCloseTo((1 / 3 - 0.1) / 0.75, 12);
    expect(width(result.prevalenceInterval)).toBeCloseTo((2 * 1.96 * Math.sqrt(2 / 9 / 300)) / 0.75, 1);
    expect(width(result.bounds.specificity)).toBeGreaterThan(
      width(run({ prevalence: result.prevalence }).bounds.specificity),
    );
    expect(() => run({ ...consecutive, interval: 'wald' })).toThrow('bootstrap carries their uncertainty');
  });
});

describe('assumptions are called contradicted only when the limits show it', () => {
  test('for a mixed-group estimate above 1', () => {
    const [small, large] = [1, 100].map((times) => run(cells(17 * times, 10 * times, 3 * times, 40 * times)));
    expect(small.mixedGroup.sensitivity.estimate).toBeGreaterThan(1);
    expect([small, large].map(({ mixedGroup }) => mixedGroup.contradicted)).toEqual([false, true]);
    expect(told(small)).toContain('Chance can do that');
    expect(large.boundsTestValidation.sensitivity.to).toBe(1);
  });

  test('for bounds that cross', () => {
    const [small, large] = [1, 1000].map((times) => run(cells(6 * times, 20 * times, 14 * times, 30 * times)));
    expect(small.boundsTestValidation).toMatchObject({ contradicted: false, sensitivity: { from: null, to: null } });
    expect(width(small.boundsTestValidation.sensitivity)).toBeGreaterThanOrEqual(width(small.neighborhood.sensitivity));
    expect(large.boundsTestValidation).toMatchObject({ contradicted: true, specificity: { lower: null, upper: null } });
    expect(told(small)).toContain('do not show that the test beats chance');
    expect(told(large)).toContain('The data contradict');
  });

  test('for a test that plainly runs backwards against a good reference, as when its codes are swapped', () => {
    const stated = { referenceSensitivity: 0.9, referenceSpecificity: 0.95, prevalence: 0.3 };
    const swapped = run({ ...cells(20, 170, 80, 30), ...stated });
    expect(swapped.boundsTestValidation).toMatchObject({ contradicted: true, sensitivity: { lower: null } });
    expect(told(swapped)).not.toContain('still hold');
  });
});

test('with a stated prevalence, recruiting more reference positives moves no estimate', () => {
  const [one, other] = [run({}), run(cells(700, 40, 300, 160))];
  expect(other.boundsTestValidation.sensitivity.to).toBeCloseTo(one.boundsTestValidation.sensitivity.to, 12);
  expect(other.bounds.specificity.from).toBeCloseTo(one.bounds.specificity.from, 12);
});

test('each point of the what-if curves is what stating that accuracy gives', () => {
  for (const row of run(consecutive).whatIf.referenceSpecificity.filter((_, at) => at % 10 === 0)) {
    const result = run({ ...consecutive, referenceSpecificity: row.referenceSpecificity, resamples: 200 });
    expect(row.sensitivity.mixedGroup).toBe(result.mixedGroup.sensitivity.estimate);
    expect(result.boundsTestValidation.specificity).toMatchObject(row.specificity.boundsTestValidation);
  }
  expect.assertions(8);
});

describe('data', () => {
  const patterns = [
    ['yes', 'ill', 70],
    ['yes', 'well', 40],
    ['no', 'ill', 30],
    ['no', 'well', 160],
  ];
  const counted = patterns.map(([x, r, count]) => ({ x, r, count }));
  const rows = counted.flatMap(({ x, r, count }) => Array(count).fill({ x, r }));
  const columns = { test: 'x', reference: 'r', positive: 'r=ill', ...reference, prevalence: 0.3 };

  test('as rows, as a table of counts and as four counts give one result', () => {
    expect({ ...fallible(counted, columns), roles: [] }).toEqual({ ...fallible(rows, columns), roles: [] });
    expect({ ...fallible(rows, columns), columns: null, roles: [] }).toEqual(run({}));
  });

  test('with missing results are left out, counted, and called a possible source of bias', () => {
    const result = fallible([...counted, { x: 'no', r: '', count: 9 }, { x: 'NA', r: 'ill', count: 2 }], columns);
    expect(result).toMatchObject({ counts: cells(70, 40, 30, 160), leftOut: { noTest: 2, noReference: 9 } });
    expect(told(result)).toContain('use the verification analysis');
  });

  test('are refused where the file and the options disagree', () => {
    expect(() => fallible(rows, { ...columns, bothPositive: 1 })).toThrow('either the file or the four counts');
    expect(() => fallible(rows, { ...columns, test: 'R' })).toThrow('the same column');
    expect(() => fallible(rows, { ...columns, test: undefined })).toThrow('`test` is needed');
    expect(() => fallible(null, columns)).toThrow('none was given');
  });
});

test.each([
  [{ referenceSensitivity: 0.5, referenceSpecificity: 0.5 }, 'no better than chance'],
  [{ referenceSensitivity: 0.3, referenceSpecificity: 0.4 }, 'no better than chance'],
  [{ referenceSensitivity: 85 }, 'at most 1'],
  [{ prevalence: 0 }, 'between 0 and 1'],
  [{ prevalence: 30 }, 'between 0 and 1'],
  [{ prevalence: 1e-300 }, 'one in a million'],
  [{ prevalence: undefined }, 'prevalence is needed'],
  [{ prevalence: undefined, sampling: 'case-control' }, 'prevalence is needed'],
  [{ sampling: 'consecutive' }, 'Give one of them'],
  [
    { ...consecutive, ...cells(4, 10, 1, 85) },
    /impossible prevalence.*5.0% positive.*false positives alone would make 10.0%/,
  ],
  [{ ...consecutive, ...cells(80, 1, 10, 9) }, /impossible prevalence.*sensitivity is too low.*`referenceSensitivity`/],
  [cells(0, 10, 0, 20), 'Nobody with a test result is positive'],
  [cells(10, 0, 20, 0), 'Nobody with a test result is negative'],
  [{ bothNegative: undefined }, 'add `bothNegative`'],
])('%o is refused with its cause', (options, cause) => {
  expect(() => run(options)).toThrow(cause);
});

test('any table gives a clear error, or finite figures inside their limits', () => {
  const count = fc.constantFrom(0, 0, 1, 2, 7, 60, 1e9);
  const accuracy = fc.constantFrom(0.01, 0.5, 0.501, 0.8, 0.999, 1);
  const size = fc.constantFrom(undefined, undefined, undefined, 1, 40);
  const population = fc.constantFrom(
    consecutive,
    { prevalence: 1e-6 },
    { prevalence: 0.2 },
    { prevalence: 0.999, prevalenceN: 3 },
  );
  const stated = fc.record({
    ...cells(count, count, count, count),
    referenceSensitivity: accuracy,
    referenceSpecificity: accuracy,
    referenceSensitivityN: size,
    referenceSpecificityN: size,
  });
  fc.assert(
    fc.property(stated, population, (options, more) => {
      let result = null;
      try {
        result = run({ ...options, ...more, resamples: 200 });
      } catch (error) {
        if (error instanceof InputError) return;
        throw error;
      }
      expect(nonFinite([result, renderHtml(presentFallible(result))])).toEqual([]);
      for (const method of ['knownGroup', 'mixedGroup', 'neighborhood', 'bounds', 'boundsTestValidation'])
        for (const measure of measures) {
          const { lower, estimate, from, to, upper } = result[method][measure];
          const chain = [lower, estimate, from, to, upper].filter((value) => typeof value === 'number');
          if (method !== 'mixedGroup') chain.splice(0, chain.length, 0, ...chain, 1);
          expect(chain, `${method} ${measure}`).toEqual(chain.toSorted((a, b) => a - b));
        }
    }),
    { seed: 1, numRuns: 500 },
  );
});
