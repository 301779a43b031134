import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auc, InputError, presentVerification, randomStream, renderText, verification } from '../../../src/index.js';
import { samplers } from '../../../src/numeric/samplers.js';
import { nonFinite } from '../../support/finite.js';

const reference = JSON.parse(readFileSync('test/accuracy/verification/reference/estimators.json', 'utf8'));
const biopsies = readFileSync('data/synthetic-biopsy.csv', 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => {
    const [, marker, scan, disease] = line.split(',');
    return { marker: Number(marker), test: [1.5, 2.5, 4, 6].filter((edge) => marker >= edge).length, scan, disease };
  });

/** Diseased, healthy and unverified people at each result, from 0 up. */
const counted = (cells) =>
  cells.flatMap((counts, test) => counts.map((count, at) => ({ test, disease: [1, 0, null][at], count })));
const columns = { test: 'test', disease: 'disease' };
const run = (cells, options) => verification(counted(cells), { ...columns, ...options });
const paper = (falseNegatives) => [
  [falseNegatives, 40 - falseNegatives, 360],
  [50, 25, 25],
];
const text = (result) => renderText(presentVerification(result)).replace(/\s+/g, ' ');

describe("the paper's worked example", () => {
  test('gives .57 and .91, where the verified alone give .91 and .58', () => {
    const { corrected, naive } = run(paper(5));
    const shown = [corrected, naive].flatMap((one) => [
      one.sensitivity.estimate.toFixed(2),
      one.specificity.estimate.toFixed(2),
    ]);
    expect(shown).toEqual(['0.57', '0.91', '0.91', '0.58']);
  });

  test('has sensitivity .77 with two false negatives and .87 with one fewer', () => {
    const result = run(paper(2));
    expect(result.falseNegatives[0]).toMatchObject({ count: 2, verified: 40, negatives: 400 });
    expect(text(result)).toContain('The sensitivity of .77 would be .69 with one more and .87 with one fewer');
  });

  test('with no false negative, only the default interval leaves room for doubt', () => {
    const lower = (interval) => run(paper(0), { interval, resamples: 200 }).corrected.sensitivity.lower;
    expect([lower('asymptotic'), lower('bootstrap')]).toEqual([1, 1]);
    // The mid-p limit of 0 in 40 is 1 - .05^(1/40): that share of 400, beside 66.7 true positives.
    expect(lower('added-patient')).toBeCloseTo(66.67 / (66.67 + 400 * (1 - 0.05 ** (1 / 40))), 1);
  });

  test("gives R's mid-p interval for a plain proportion", () => {
    const { naive, corrected } = run(paper(5));
    for (const [figure, [lower, upper]] of [
      [naive.sensitivity, reference.midP.naiveSensitivity],
      [corrected.npv, reference.midP.npv],
    ]) {
      expect(figure.lower).toBeCloseTo(lower, 7);
      expect(figure.upper).toBeCloseTo(upper, 7);
    }
  });
});

describe('estimators', () => {
  const options = { ...columns, cut: [3], covariates: ['scan'] };
  const byName = ({ corrected, estimators }) => [{ name: 'hunink', ...corrected }, ...estimators];

  test("match their definitions in R's glm", () => {
    const all = byName(verification(biopsies, options));
    expect(all).toHaveLength(5);
    for (const { name, auc, cuts } of all) {
      for (const [key, figure] of Object.entries({
        auc,
        sensitivity: cuts[0].sensitivity,
        specificity: cuts[0].specificity,
      }))
        expect(figure.estimate, `${name} ${key}`).toBeCloseTo(reference[name][key], 5);
    }
  });

  test('have standard errors that agree with the bootstrap in a large study', () => {
    const large = biopsies.map((row) => ({ ...row, n: 20 }));
    for (const { name, auc } of byName(
      verification(large, { ...options, count: 'n', interval: 'bootstrap', resamples: 600 }),
    ))
      expect(Math.abs((auc.upper - auc.lower) / 3.92 / auc.standardError - 1), name).toBeLessThan(0.12);
  });

  test('give the ordinary AUC when everyone is verified', () => {
    const rows = biopsies.filter(({ disease }) => disease);
    const scores = (label) =>
      Float64Array.from(
        rows.filter(({ disease }) => disease === label),
        ({ marker }) => marker,
      );
    const result = verification(rows, { test: 'marker', disease: 'disease' });
    expect(result.corrected.auc.estimate).toBeCloseTo(
      auc({ positives: scores('positive'), negatives: scores('negative') }),
      12,
    );
    expect(text(result)).toContain('nothing was corrected');
  });

  test('are not biased by a referral threshold inside a decile', () => {
    // Expected counts on a fine grid: prevalence .05, a shift of 2, and referral for the top 3.4%.
    const cells = Array.from({ length: 240 }, (_, at) => {
      const score = at / 20 - 5;
      const [diseased, healthy] = [5e3 * Math.exp(-((score - 2) ** 2) / 2), 95e3 * Math.exp(-(score ** 2) / 2)];
      const chance = score > 2.2 ? 0.95 : 0.05;
      return [chance * diseased, chance * healthy, (1 - chance) * (diseased + healthy)].map(Math.round);
    });
    expect(run(cells).corrected.prevalence.estimate).toBeCloseTo(0.05, 3);
  });

  test('a covariate group with no verified case still widens the interval', () => {
    const rows = [
      ...counted([
        [10, 10, 0],
        [30, 10, 0],
      ]).map((row) => ({ ...row, sign: 'yes' })),
      ...counted([
        [0, 10, 990],
        [0, 2, 0],
      ]).map((row) => ({ ...row, sign: 'no' })),
    ];
    const { sensitivity } = verification(rows, { ...columns, covariates: ['sign'] }).corrected;
    expect(sensitivity.estimate).toBeCloseTo(0.75, 3);
    expect(sensitivity.lower).toBeLessThan(0.25);
  });
});

describe('where nobody was verified', () => {
  const noNegatives = [
    [0, 0, 400],
    [50, 25, 25],
  ];

  test('figures are bounds, but for those that the gap does not touch', () => {
    const result = run(noNegatives);
    expect(result.corrected.sensitivity).toMatchObject({ estimate: null, from: expect.closeTo(1 / 7), to: 1 });
    expect(result.corrected.ppv.estimate).toBeCloseTo(2 / 3);
    expect(result.naive.npv).toBeNull();
    expect(text(result)).toContain('Nobody was verified among the 400 people');
  });

  test('maxRisk narrows the bounds', () => {
    const { sensitivity, npv } = run(noNegatives, { maxRisk: 0.05 }).corrected;
    expect(npv.lower).toBeCloseTo(0.95, 4);
    expect(sensitivity.from).toBeCloseTo(66.667 / 86.667, 4);
  });

  test("the AUC's bounds are the extremes over every diagnosis of the gap", () => {
    const known = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }));
    fc.assert(
      fc.property(fc.array(known, { minLength: 2, maxLength: 2 }), fc.nat(2), ([a, b], place) => {
        const cellsWith = (gap) =>
          [
            [...a, 0],
            [...b, 0],
          ].toSpliced(place, 0, gap);
        const areas = Array.from({ length: 41 }, (_, cases) => {
          const scores = (at) =>
            Float64Array.from(cellsWith([cases, 40 - cases]).flatMap((cell, score) => Array(cell[at]).fill(score)));
          return auc({ positives: scores(0), negatives: scores(1) });
        });
        const { from, to, estimate } = run(cellsWith([0, 0, 40])).corrected.auc;
        expect(from ?? estimate).toBeCloseTo(Math.min(...areas), 2);
        expect(to ?? estimate).toBeCloseTo(Math.max(...areas), 2);
      }),
      { seed: 1, numRuns: 25 },
    );
  });
});

describe('input', () => {
  test('grades in words, and falling numbers, give the same figures as rising numbers', () => {
    const order = ['normal', 'doubtful', 'mild', 'marked', 'severe'];
    const plain = verification(biopsies, columns).corrected.auc;
    expect(
      verification(
        biopsies.map((row) => ({ ...row, test: order[row.test] })),
        { ...columns, order },
      ).corrected.auc,
    ).toEqual(plain);
    const falling = verification(
      biopsies.map((row) => ({ ...row, test: 4 - row.test })),
      { ...columns, lower: true, cut: [1] },
    );
    expect(falling.corrected.auc).toEqual(plain);
    expect(falling.falseNegatives[0].label).toBe('1 or less');
  });

  const three = (values, more = {}) => values.map((test, at) => ({ test, disease: [1, 0, null][at], x: more.x?.[at] }));
  test.each([
    [
      counted([
        [0, 5, 5],
        [0, 5, 5],
      ]),
      {},
      /No verified patient .* has the disease/,
    ],
    [
      counted([
        [0, 0, 0],
        [5, 5, 5],
      ]),
      {},
      /Everyone has the same result/,
    ],
    [three(['low', 'mid', 'high']), {}, /list them with `order`/],
    [three(['low', 'mid', 'high']), { order: ['low', 'high'] }, /"mid" is not in `order`/],
    [three([1, 2, 3]), { cut: [7] }, /calls nobody positive: the results run from 1 to 3/],
    [three([1, 2, 3], { x: [1, 2] }), { covariates: ['x'] }, /row 3.*needed for every patient/],
    [three([1, 2, 3], { x: ['a', 'b', 'c'] }), { covariates: ['x'] }, /Nobody with "c" was verified/],
    [three([1, 2, 3], { x: [1, 2, 3] }), { covariates: ['x'] }, /follows from the test/],
  ])('is refused with its cause: %#', (rows, options, message) => {
    expect(() => verification(rows, { ...columns, ...options })).toThrow(message);
  });

  test('a 9 among the codes of a binary test is not taken as its highest grade', () => {
    const rows = [...counted(paper(5)), { test: 9, disease: 1, count: 3 }];
    expect(() => verification(rows, columns)).toThrow('`na: ["9"]`');
  });

  test('a positive value for the test is never passed over', () => {
    expect(() => run([...paper(5), [9, 1, 0]], { positive: 'test=0' })).toThrow('more than two values');
    expect(() => run(paper(5), { positive: 'test=0', cut: [1] })).toThrow('Give one kind');
  });

  test('any small study gives ordered, finite figures or a clear refusal', () => {
    const row = fc.record({
      test: fc.nat(20),
      disease: fc.constantFrom(0, 1, null),
      x: fc.nat(3),
      n: fc.constantFrom(1, 1, 2, 500),
    });
    fc.assert(
      fc.property(
        fc.array(row, { minLength: 2, maxLength: 60, size: 'max' }),
        fc.constantFrom(2, 4, 21),
        fc.boolean(),
        (rows, levels, adjusted) => {
          const data = rows.map((one) => ({ ...one, test: one.test % levels }));
          try {
            const result = verification(data, { ...columns, count: 'n', ...(adjusted && { covariates: ['x'] }) });
            expect(nonFinite([result, presentVerification(result)])).toEqual([]);
            for (const { auc } of [result.naive, result.corrected, ...result.estimators])
              expect(0 <= auc.lower && auc.lower < auc.upper && auc.upper <= 1).toBe(true);
          } catch (error) {
            if (!(error instanceof InputError)) throw error;
          }
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });
});

test('the default interval covers a binary sensitivity with about two false negatives expected', () => {
  const draw = samplers(randomStream(1, 'coverage'));
  const truth = (0.2 * 0.67) / (0.2 * 0.67 + 0.8 * 0.06);
  let covered = 0;
  for (let study = 0; study < 200; study++) {
    const positives = draw.binomial(500, 0.2);
    const cells = [
      [500 - positives, 0.1, 0.06],
      [positives, 0.75, 0.67],
    ].map(([people, chance, risk]) => {
      const verified = draw.binomial(people, chance);
      const diseased = draw.binomial(verified, risk);
      return [diseased, verified - diseased, people - verified];
    });
    const { lower, upper } = run(cells).corrected.sensitivity;
    covered += lower <= truth && truth <= upper;
  }
  expect(covered / 200).toBeGreaterThan(0.93);
});
