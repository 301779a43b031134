import { describe, expect, test } from 'vitest';
import { presentDerive } from '../../src/analyses/derive/present.js';
import { derive, score, table, validate } from '../../src/index.js';
import { termName } from '../../src/model/terms.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { mean } from '../../src/numeric/summary.js';
import { renderHtml } from '../../src/report/html.js';
import { cohort, quick } from '../support/cohort.js';

const options = { ...quick, method: 'points', groups: ['Alpha', 'Beta'] };
const rows = cohort();
const result = derive(rows, options);
const termsOf = ({ model }, at = 0) => model.indices[at].formula.terms;
const totals = ({ model }, patients) => score(model, patients).results.map(({ raw }) => raw);

test('the model is a few conditions worth whole points, with no CRSS', () => {
  const terms = termsOf(result);
  expect(terms.length).toBeLessThanOrEqual(5);
  expect(terms.every(({ kind, weight }) => kind === 'band' && [1, 2, 3, 4, 5].includes(weight))).toBe(true);
  expect(terms.slice(0, 2).map(termName).sort().join()).toMatch(/^x1 >= \d+,x2 < \d+$/);
  expect(result.model.indices[0].standard).toBeUndefined();
  expect(renderHtml(presentDerive(result))).not.toContain('CRSS');
});

test('score, the lookup table and validate agree on each total', () => {
  const [{ rows: listed }] = table(result.model, { rbr: 0.3 }).tables;
  const fresh = cohort({ seed: 2 });
  for (const { raw, probability } of score(result.model, fresh, { rbr: 0.3 }).results)
    expect(probability).toBe(listed.find((row) => row.raw === raw).probability);
  expect(validate(result.model, fresh, { diagnosis: 'dx', resamples: 200 }).indices[0].auc.estimate).toBeGreaterThan(
    0.75,
  );
});

test("the probabilities hold for new patients, although each fold's card differs", () => {
  const fresh = cohort({ sizes: { Alpha: 1000, Beta: 1000 }, predictors: 30, effect: 0.7, seed: 99 });
  // How much surer the card is of its likelier diagnosis than it turns out to be right.
  const excess = Array.from({ length: 8 }, (_, seed) => {
    const { model } = derive(cohort({ sizes: { Alpha: 50, Beta: 50 }, predictors: 30, effect: 0.7, seed }), {
      ...options,
      repeats: 2,
    });
    const given = score(model, fresh, { rbr: 0.5 }).results.map(({ probability }) => probability);
    return mean(given.map((p, at) => Math.max(p, 1 - p) - Number(p > 0.5 === (fresh[at].dx === 'Alpha'))));
  });
  expect(Math.abs(mean(excess))).toBeLessThan(0.05);
});

test('the order of rows and columns changes nothing, and swapping the groups mirrors the totals', () => {
  const mixed = shuffle(
    rows.map((row) => Object.fromEntries(Object.entries(row).reverse())),
    randomStream(1, 'rows'),
  );
  expect(derive(mixed, options).model.indices).toEqual(result.model.indices);
  const swapped = derive(rows, { ...options, groups: ['Beta', 'Alpha'] });
  const most = termsOf(result).reduce((sum, { weight }) => sum + weight, 0);
  expect(totals(swapped, rows).map((total) => most - total)).toEqual(totals(result, rows));
  expect(swapped.indices[0].crossValidatedAuc.estimate).toBeCloseTo(result.indices[0].crossValidatedAuc.estimate, 10);
});

test('each length, and the full index, has the accuracy that deriving it alone gives', () => {
  const { byLines, fullIndex } = result.indices[0].pointScore;
  const alone = (changes) => derive(rows, { ...options, ...changes }).indices[0].crossValidatedAuc;
  expect(byLines.map(({ lines }) => lines)).toEqual([1, 2, 3, 4, 5]);
  expect(byLines[1].auc).toEqual(alone({ maxPredictors: 2 }));
  expect(fullIndex.auc).toEqual(alone({ method: 'lasso' }));
  expect(fullIndex.gain.estimate).toBeCloseTo(fullIndex.auc.estimate - byLines[4].auc.estimate, 10);
});

test('a near copy of a predictor is offered in its place', () => {
  const twinned = rows.map((row, at) => ({ ...row, twin: row.x1 + 0.2 * ((at % 3) - 1) }));
  const derived = derive(twinned, { ...options, maxPredictors: 2 });
  const used = termsOf(derived).find(({ input }) => input !== 'x2').input;
  const [other] = derived.indices[0].pointScore.otherCards;
  expect(other.without).toBe(used);
  expect(other.terms.map(({ input }) => input)).toContain(used === 'x1' ? 'twin' : 'x1');
});

test.each([
  [['Alpha', 'Beta'], { 'ward=east': 1, 'ward=north': 1 }, { 'sex=female': 1 }],
  [['Beta', 'Alpha'], { 'ward=south': 1, 'ward=west': 1 }, { 'sex=male': 1 }],
])('a category is one line, whose levels earn the points (%s)', (groups, byWard, bySex) => {
  const labelled = rows.map(({ dx }, at) => {
    const likeAlpha = (dx === 'Alpha') !== (at % 7 === 0);
    return {
      dx,
      ward: (likeAlpha ? ['east', 'north'] : ['south', 'west'])[at % 2],
      sex: likeAlpha ? 'female' : 'male',
    };
  });
  const weights = (name) =>
    derive(labelled, { ...options, groups, predictors: [name], maxPredictors: 1 }).indices[0].weights;
  expect(weights('ward')).toEqual(byWard);
  expect(weights('sex')).toEqual(bySex);
});

describe('what the user fixes', () => {
  test('cuts keep their side of the boundary', () => {
    const names = termsOf(derive(rows, { ...options, cuts: ['x1>22.5', 'X2 ≤ 21'], maxPredictors: 2 })).map(termName);
    expect(names.sort()).toEqual(['x1 > 22.5', 'x2 <= 21']);
  });

  test('a direction holds in each pair that has its diagnosis', () => {
    const three = cohort({ sizes: { Alpha: 60, Beta: 60, Gamma: 60 } });
    const derived = derive(three, { ...options, groups: ['Alpha', 'Beta', 'Gamma'], higherIn: { x1: 'Beta' } });
    const onX1 = (at) => termsOf(derived, at).filter(({ input }) => input === 'x1');
    expect(derived.indices.map(({ name }) => name).slice(0, 2)).toEqual(['AvB', 'AvG']);
    expect(onX1(0)).toEqual([]);
    expect(onX1(1)[0].atLeast).toBeGreaterThan(18);
  });

  test.each([
    [{ cuts: ['x1=3'] }, 'A cut takes'],
    [{ cuts: ['x11>=20'] }, 'not among the predictors'],
    [{ cuts: ['x1>=2000'] }, 'same side'],
    [{ higherIn: { x1: 'Alfa' } }, 'not among the diagnoses'],
    [{ method: 'lasso', bands: 3 }, 'is for a point score'],
    [{ lambda: '1se' }, 'no use for'],
    [{ maxPredictors: 16 }, '15 lines'],
  ])('%o is refused', (changes, text) => {
    expect(() => derive(rows, { ...options, ...changes })).toThrow(text);
  });
});

describe('columns that are kept in or adjusted for', () => {
  test('a predictor that is kept in earns points, and shorter cards that could not hold them all are not listed', () => {
    const derived = derive(rows, { ...options, always: ['x5', 'x6'], maxPredictors: 3 });
    expect(termsOf(derived).map(({ input }) => input)).toEqual(expect.arrayContaining(['x5', 'x6']));
    expect(derived.indices[0].pointScore.byLines.map(({ lines }) => lines)).toEqual([2, 3]);
    expect(() => derive(rows, { ...options, always: ['x1', 'x2', 'x3', 'x4', 'x5', 'x6'] })).toThrow('room for 5');
  });

  test('a predictor that only stands in for an adjusted column earns nothing', () => {
    const aged = cohort({ sizes: { Alpha: 300, Beta: 300 }, predictors: 3 }).map(({ dx, x1, x2, x3 }) => ({
      dx,
      age: x1,
      wrinkles: x1 + x3 / 4,
      marker: x2,
    }));
    const chosen = (changes) =>
      termsOf(derive(aged, { ...options, predictors: ['wrinkles', 'marker'], maxPoints: 3, ...changes })).map(
        ({ input }) => input,
      );
    expect(chosen({})).toContain('wrinkles');
    expect(chosen({ adjust: ['age'] })).toEqual(['marker']);
  });
});
