import { describe, expect, test } from 'vitest';
import { derive, score, table } from '../../src/index.js';
import { mean } from '../../src/numeric/summary.js';
import { auc } from '../../src/roc/auc.js';
import { cohort, quick, withSplit } from '../support/cohort.js';
import { nonFinite } from '../support/finite.js';

const crssOf = (model, rows) => score(model, rows).results.map(({ crss }) => crss);
const aucOf = (values, rows) => {
  const of = (dx) => Float64Array.from(values.filter((_, at) => rows[at].dx === dx));
  return auc({ positives: of('Alpha'), negatives: of('Beta') });
};

describe.each([1, 2, 3])('on synthetic cohort %i', (seed) => {
  const rows = withSplit(cohort({ seed }));
  const options = { ...quick, splitColumn: 'part' };
  const result = derive(rows, options);
  const [index] = result.indices;
  const scores = score(result.model, rows).results;

  test.each([10_000, 1 / 10_000])('a predictor rescaled by %d leaves the CRSS the same within rounding', (factor) => {
    const rescaled = rows.map((row) => ({ ...row, x1: row.x1 * factor }));
    const after = crssOf(derive(rescaled, options).model, rescaled);
    for (const [at, { crss }] of scores.entries()) expect(Math.abs(after[at] - crss)).toBeLessThan(0.3);
  });

  test('the order of the columns changes nothing in the model', () => {
    const reversed = rows.map((row) => Object.fromEntries(Object.entries(row).reverse()));
    expect(derive(reversed, options).model.indices).toEqual(result.model.indices);
  });

  test('a weight is its coefficient times the multiplier, rounded', () => {
    expect(index.multiplier).toBe(1000);
    for (const [name, weight] of Object.entries(index.weights))
      expect(weight).toBe(Math.round(1000 * index.coefficients[name]));
  });

  test('the raw score is the weighted sum, and the difference of its subindices', () => {
    for (const [at, { raw, subindices }] of scores.entries()) {
      expect(raw).toBeCloseTo(
        Object.entries(index.weights).reduce((total, [name, weight]) => total + weight * rows[at][name], 0),
        8,
      );
      expect(raw).toBe(subindices[0].raw - subindices[1].raw);
    }
  });

  test('calibration means sit at CRSS 10, and on a subindex at 10 and 0', () => {
    const meanOf = (dx, pick) =>
      mean(scores.filter((_, at) => rows[at].dx === dx && rows[at].part === 'calibration').map(pick));
    const picks = [(one) => one.crss, (one) => one.subindices[0].crss, (one) => one.subindices[1].crss];
    expect(picks.map((pick) => meanOf('Alpha', pick))).toEqual([10, 10, 0].map((value) => expect.closeTo(value, 9)));
    expect(picks.map((pick) => meanOf('Beta', pick))).toEqual([-10, 0, 10].map((value) => expect.closeTo(value, 9)));
  });

  test('the AUC and the cut statistics are those of the validation rows as `score` scores them', () => {
    const held = rows.filter(({ part }) => part === 'validation');
    const raws = score(result.model, held).results.map(({ raw }) => raw);
    expect(index.auc.estimate).toBeCloseTo(aucOf(raws, held), 12);
    const share = (dx, cut) => mean(raws.filter((_, at) => held[at].dx === dx).map((raw) => Number(raw >= cut)));
    for (const row of table(result.model, { index: 'AvB', step: 2.5 }).tables[0].rows) {
      const above = raws.filter((raw) => raw >= row.raw).length;
      const isTail = Math.min(above, raws.length - above) < 5;
      const counted = [share('Alpha', row.raw), 1 - share('Beta', row.raw)];
      expect([row.sensitivity, row.specificity]).toEqual(isTail ? [null, null] : counted);
    }
  });

  test('changing the validation rows changes no weight, anchor or dispersion', () => {
    const gappy = rows.map((row, at) => ({ ...row, x2: at % 7 === 0 ? null : row.x2, flat: 1 }));
    const changed = gappy.map((row, at) =>
      row.part === 'validation' ? { ...row, x1: 40 - row.x1, x2: row.x3 + 9, x4: null, flat: at % 5 } : row,
    );
    const fitted = (data) => {
      const [{ lambda, coefficients, weights, anchor, dispersion, subindices }] = derive(data, options).indices;
      return { lambda, coefficients, weights, anchor, dispersion, subindices };
    };
    expect(fitted(changed)).toEqual(fitted(gappy));
  });

  test('nothing is NaN, and the model holds no id', () => {
    expect(nonFinite(result)).toEqual([]);
    expect(JSON.stringify(result)).not.toMatch(/Alpha-\d/);
  });
});

test('on 200 cohorts of noise the cross-validated AUC averages .50, and would not if predictors were selected first', {
  tags: 'long',
}, () => {
  const [honest, leaky] = [[], []];
  for (let seed = 1; seed <= 200; seed++) {
    const rows = cohort({ sizes: { Alpha: 25, Beta: 25 }, predictors: 20, effect: 0, seed });
    const crossValidated = (predictors) => {
      const { indices, skipped } = derive(rows, { ...quick, predictors, seed });
      return [...indices, ...skipped][0].crossValidatedAuc.estimate;
    };
    const names = Object.keys(rows[0]).slice(2);
    const strength = new Map(
      names.map((name) => [
        name,
        Math.abs(
          aucOf(
            rows.map((row) => row[name]),
            rows,
          ) - 0.5,
        ),
      ]),
    );
    honest.push(crossValidated(names));
    leaky.push(crossValidated(names.sort((a, b) => strength.get(b) - strength.get(a)).slice(0, 3)));
  }
  expect(Math.abs(mean(honest) - 0.5)).toBeLessThan(0.02);
  expect(mean(leaky)).toBeGreaterThan(0.6);
});

test('cross-validation fits all rows, and judges them by scores that are not those of the final weights', () => {
  const rows = cohort({ predictors: 25, effect: 0.7 });
  const {
    indices: [index],
    model,
  } = derive(rows, { ...quick, validation: 'cross', probability: 'gaussian' });
  expect([index.calibration, index.validation]).toEqual([
    { target: 80, contrast: 100 },
    { target: 80, contrast: 100 },
  ]);
  expect(model.indices[0].evidence.cuts).toMatchObject({ targets: 80, contrasts: 100 });
  expect(index.auc.estimate).toBeLessThan(aucOf(crssOf(model, rows), rows) - 0.02);
  expect(index.likelihood.target.mean - index.likelihood.contrast.mean).toBeLessThan(20);
});
