import { afterEach, expect, test, vi } from 'vitest';
import { derive, InputError, presentDerive, renderText, score } from '../../src/index.js';
import { fitters } from '../../src/indices/fitters/registry.js';
import { rawScores } from '../../src/indices/fitting/terms.js';
import { cohort, quick } from '../support/cohort.js';

const rows = cohort();
afterEach(() => vi.restoreAllMocks());

test('a band adds its weight within its limits, and a gap has no score', () => {
  const terms = [{ predictor: 0, weight: 3, band: { atLeast: 2, below: 4 } }];
  expect([...rawScores([Float64Array.of(1, 2, 4, Number.NaN)], terms)]).toEqual([0, 3, 0, Number.NaN]);
});

test("a fitter's bands reach the model, and score as they were fitted", () => {
  const sorted = rows.map(({ x1 }) => x1).sort((a, b) => a - b);
  const cut = sorted[rows.length / 2];
  const sign = Math.sign(derive(rows, quick).indices[0].weights.x1);
  const terms = [{ predictor: 0, weight: 2 * sign, band: { above: cut } }];
  vi.spyOn(fitters.lasso, 'fit').mockReturnValue({ kind: 'fitted', terms, converged: true, facts: {} });
  const { indices, model } = derive(rows, quick);
  expect(indices[0].weights).toEqual({ [`x1 > ${cut}`]: 2 * sign });
  expect(score(model, rows).results.map(({ raw }) => raw)).toEqual(rows.map(({ x1 }) => (x1 > cut ? 2 * sign : 0)));
});

test.each([
  ['penaltyTooLarge', rows, { lambda: 5 }],
  ['groupInOneFold', rows.map((row) => ({ ...row, fold: row.dx })), { foldColumn: 'fold' }],
  ['tooFewPatients', cohort({ sizes: { Alpha: 40, Beta: 40, Gamma: 4 } }), { groups: ['Alpha', 'Beta', 'Gamma'] }],
  ['tooFewComplete', rows.map((row, at) => ({ ...row, [`x${1 + (at % 4)}`]: null })), { missing: 'drop' }],
])('a pair with no index has the cause %s', (kind, data, options) => {
  const result = derive(data, { ...quick, ...options });
  expect(result.skipped[0].cause.kind).toBe(kind);
  expect(renderText(presentDerive(result)).replace(/\s+/g, ' ')).toContain(result.skipped[0].reason);
});

test('any other error of a fitter stops the run in its own words', () => {
  vi.spyOn(fitters.lasso, 'fit').mockImplementation(() => {
    throw new InputError('The lasso ran out of memory.');
  });
  expect(() => derive(rows, quick)).toThrow('out of memory');
});

test('derive and presentDerive refuse what they cannot use', () => {
  for (const given of [undefined, null, 'text', true, [], {}, [null]]) {
    expect(() => derive(given, quick)).toThrow(InputError);
    expect(() => derive(rows, given)).toThrow(InputError);
    expect(() => presentDerive(given)).toThrow(InputError);
  }
  expect(() => derive(rows, { ...quick, method: 'ridge' })).toThrow('`method` must be lasso');
});

test('derive takes any iterable of rows', () => {
  expect(derive(rows.values(), quick)).toEqual(derive(rows, quick));
});
