import { describe, expect, test } from 'vitest';
import { derive, interpret, parseModel, presentDerive, score } from '../../src/index.js';
import { median } from '../../src/numeric/summary.js';
import { cohort, quick, withSplit } from '../support/cohort.js';

const run = (rows, options) => derive(rows, { ...quick, ...options });
const verdictOf = (result) => presentDerive(result).blocks.find(({ title }) => title?.startsWith('AvB:'));
const told = (result) => JSON.stringify(presentDerive(result));

test.each([
  [{ Alpha: 167, Beta: 200 }, 'holdout'],
  [{ Alpha: 160, Beta: 400 }, 'cross'],
])('by default, groups of %o are validated by %s', (sizes, mode) => {
  expect(run(cohort({ sizes, predictors: 2 })).validationMode).toBe(mode);
});

describe('gaps', () => {
  const rows = cohort({ sizes: { Alpha: 200, Beta: 200 }, predictors: 2 });

  test('weak predictors that are missing together do not earn their gaps', () => {
    const weak = cohort({ sizes: { Alpha: 200, Beta: 200 }, predictors: 2, effect: 0.5, seed: 2 });
    const gappy = rows.map((row, at) => ({ ...row, ...(at % 5 > 1 && { lab1: weak[at].x1, lab2: weak[at].x2 }) }));
    const { indices, model } = run(gappy);
    expect(indices[0].notWorthGaps).toEqual(['lab1', 'lab2']);
    expect(score(model, gappy).counts.scored).toBe(400);
  });

  test('a strong predictor keeps its place, and an uneven loss is in the verdict and the methods', () => {
    const strong = cohort({ sizes: { Alpha: 200, Beta: 200 }, predictors: 1, effect: 3 });
    const gappy = strong.map((row, at) => ({ ...row, x1: row.dx === 'Alpha' && at % 4 === 0 ? null : row.x1 }));
    const result = run(gappy, { validation: 'cross' });
    expect(result.indices[0].validation).toEqual({ target: 150, contrast: 200 });
    expect(verdictOf(result).tone).toBe('caution');
    expect(JSON.stringify(verdictOf(result))).toMatch(/50 of 200 with Alpha and 0 of 200 with Beta.*uneven/);
    expect(told(result)).toContain('AvB was checked on 350 of 400 rows');
    expect(told(result)).toContain('["AvB: checked",350]');
  });
});

test('a lucky hold-out does not make a verdict green', () => {
  const noise = withSplit(cohort({ sizes: { Alpha: 400, Beta: 400 }, predictors: 6, effect: 0, seed: 2 }));
  const { weights } = run(noise, { splitColumn: 'part' }).indices[0];
  const raw = (row) => Object.entries(weights).reduce((total, [name, weight]) => total + weight * row[name], 0);
  // Six held-out patients of each group are given the diagnosis that the index favours.
  const held = noise.filter(({ part }) => part === 'validation').sort((a, b) => raw(b) - raw(a));
  const lucky = [
    ...held.slice(0, 6).map((row) => ({ ...row, dx: 'Alpha' })),
    ...held.slice(-6).map((row) => ({ ...row, dx: 'Beta' })),
  ];
  const result = run([...noise.filter(({ part }) => part === 'calibration'), ...lucky], { splitColumn: 'part' });
  expect(result.indices[0].auc.lower).toBeGreaterThan(0.6);
  expect(verdictOf(result).tone).toBe('caution');
  expect(JSON.stringify(verdictOf(result))).toContain('Two estimates disagree');
  expect(result.model.indices[0].notices).toContainEqual(expect.objectContaining({ kind: 'notAboveChance' }));
});

test('the best scale is the best on the rows that judge the index, not on those that were fitted', () => {
  const rows = withSplit(cohort({ sizes: { Alpha: 200, Beta: 200 } })).map((row) =>
    row.part === 'validation' && row.dx === 'Alpha' ? { ...row, x6: row.x6 + 14 } : row,
  );
  const { bestScale } = run(rows, { splitColumn: 'part' }).indices[0];
  expect(bestScale.name).toBe('x6');
  expect(bestScale.difference.lower).toBeLessThan(0);
});

test('noise gets an index, a probability near the base rate, and a caution', () => {
  // One cohort in four has an AUC near .60 by luck, which its curve rightly follows, so no one cohort is the test.
  const fits = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((seed) => {
    const noise = cohort({ effect: 0, seed });
    const { model } = run(noise, { repeats: 3 });
    const { results } = score(model, noise, { rbr: 0.3 });
    const isCautioned = model.indices[0].notices.some(({ kind }) => kind === 'notAboveChance');
    return { isCautioned, shift: median(results.map(({ probability }) => Math.abs(probability - 0.3))) };
  });
  const shifts = fits.map(({ shift }) => shift);
  expect(fits.filter(({ isCautioned }) => isCautioned).length).toBeGreaterThanOrEqual(9);
  expect(median(shifts)).toBeLessThan(0.05);
  expect(Math.max(...shifts)).toBeLessThan(0.1);
});

test('out-of-fold counts at a total that many share are those of the saved index', () => {
  const rows = cohort().map(({ dx }, at) => ({ dx, sign: Number(at % 10 < (dx === 'Alpha' ? 7 : 2)) }));
  const { rows: cuts } = run(rows, { predictors: ['sign'] }).model.indices[0].evidence.cuts;
  expect(cuts.map(({ targets, contrasts }) => [targets, contrasts])).toEqual([
    [56, 20],
    [80, 100],
  ]);
});

test('a probability that opposes its CRSS says why', () => {
  // Beta is tight about 20, and Alpha spread far above it, so 30 is nearer to Beta's mean and yet unknown in Beta.
  const rows = cohort({ sizes: { Alpha: 300, Beta: 300 } }).map(({ dx }, at) => ({
    dx,
    x: dx === 'Alpha' ? 20 + (at % 100) : 19 + (at % 20) / 10,
  }));
  const { results, indices } = score(run(rows).model, [{ x: 30 }], { rbr: 0.5 });
  expect(results[0].crss).toBeLessThan(-5);
  expect(results[0].probability).toBeGreaterThan(0.5);
  expect(interpret(results[0], indices[0]).summary).toMatch(/more like Beta than Alpha\. Yet .* more common in Alpha/);
});

test('with over four groups, an index is judged on its own pair alone', () => {
  const sizes = { Alpha: 30, Beta: 30, Gamma: 30, Delta: 30, Eta: 30 };
  const result = run(cohort({ sizes }));
  const own = result.aucs.filter(({ kind }) => kind === 'index');
  expect(own.map(({ task }) => task)).toEqual(result.indices.map(({ name }) => name));
  expect(result.crssMeans).toHaveLength(20);
  expect(told(result)).not.toMatch(/undefined|NaN/);
});

test('a saved curve that falls is refused', () => {
  const { model } = run(cohort());
  model.indices[0].evidence.likelihood.knots.reverse();
  expect(() => parseModel(JSON.stringify(model))).toThrow(/out of order/);
});
