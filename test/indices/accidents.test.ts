import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { derive, score } from '../../src/index.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { median } from '../../src/numeric/summary.js';
import { cohort } from '../support/cohort.js';

/** Synthetic cohorts with tied rows, gaps and repeated patients, which are what an order could hang on. */
const cohorts = fc
  .record({ seed: fc.integer({ min: 1, max: 1e6 }), coarse: fc.boolean(), gaps: fc.boolean(), repeated: fc.boolean() })
  .map(({ seed, coarse, gaps, repeated }) =>
    cohort({ sizes: { Alpha: 40, Beta: 50 }, predictors: 4, seed }).map(({ id, dx, ...values }, at) => ({
      id: repeated ? `${dx}-${at >> 1}` : id,
      dx,
      ...Object.fromEntries(
        Object.entries(values).map(([name, value], j) => [
          name,
          gaps && j > 0 && (at + j) % 9 === 0 ? null : coarse ? Math.round(value / 6) : value,
        ]),
      ),
    })),
  );

const forAll = (check) => fc.assert(fc.property(cohorts, check), { seed: 1, numRuns: 8, endOnFailure: true });
const near = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? expect.closeTo(part, 6) : part));

describe.each(['holdout', 'cross'])('under %s validation', (validation) => {
  const run = (rows, options) => derive(rows, { diagnosis: 'dx', validation, repeats: 3, resamples: 200, ...options });
  const findings = ({ indices, aucs, crssMeans, tables, model }) => ({
    indices,
    aucs: Object.fromEntries(aucs.map(({ indicator, ...rest }) => [indicator, rest])),
    crssMeans,
    tables,
    saved: model.indices,
  });

  test('the order of the rows changes nothing', () => {
    forAll((rows) => {
      expect(findings(run(shuffle([...rows], randomStream(2))))).toEqual(findings(run(rows)));
    });
  });

  test('the order of the columns, the ids and a column that is not used change nothing', () => {
    forAll((rows) => {
      const altered = rows.map((row, at) => ({
        aside: (at * 7) % 11,
        ...Object.fromEntries(Object.entries(row).reverse()),
        id: [...row.id].reverse().join(''),
      }));
      expect(findings(run(altered, { exclude: ['aside'] }))).toEqual(findings(run(rows)));
    });
  });

  test('the order of the groups changes only signs', () => {
    forAll((rows) => {
      const [forward, backward] = [
        ['Alpha', 'Beta'],
        ['Beta', 'Alpha'],
      ].map((groups) => run(rows, { groups }));
      const figures = ({ indices: [index], model }, sign) => ({
        weights: Object.fromEntries(Object.entries(index.weights).map(([name, weight]) => [name, sign * weight])),
        aucs: [index.auc, index.crossValidatedAuc, index.bestScale.name, index.bestScale.difference],
        patients: score(model, rows, { baseRates: { Alpha: 30, Beta: 70 } })
          .results.filter(({ probability }) => probability !== null)
          .map(({ crss, probability: p, probabilityLower: lower, probabilityUpper: upper }) =>
            sign > 0 ? [crss, p, lower, upper] : [-crss, 1 - p, 1 - upper, 1 - lower],
          ),
      });
      expect(figures(forward, 1).patients.length).toBeGreaterThan(40);
      expect(figures(backward, -1)).toEqual(near(figures(forward, 1)));
    });
  });
});

test("over eight seeds, the median patient's probability spans under .08", () => {
  const rows = cohort({ sizes: { Alpha: 50, Beta: 50 }, predictors: 20, effect: 0.9 });
  const bySeed = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => {
    const { model } = derive(rows, { diagnosis: 'dx', resamples: 200, seed });
    return score(model, rows, { rbr: 0.5 }).results.map(({ probability }) => probability);
  });
  const spans = rows.map((_, at) => Math.max(...bySeed.map((p) => p[at])) - Math.min(...bySeed.map((p) => p[at])));
  expect(median(spans)).toBeLessThan(0.08);
});
