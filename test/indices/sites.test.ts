import { describe, expect, test } from 'vitest';
import { presentDerive } from '../../src/analyses/derive/present.js';
import { presentValidate } from '../../src/analyses/validate/present.js';
import { derive } from '../../src/indices/derive.js';
import { randomEffects } from '../../src/numeric/random-effects.js';
import { renderText } from '../../src/report/text.js';
import { validate } from '../../src/validate/validate.js';
import { cohort, quick } from '../support/cohort.js';
import reference from './reference/sites.json';

const clinics = ['East', 'North', 'West'];
const rows = cohort({ sizes: { Alpha: 60, Beta: 75 }, predictors: 4 }).map((row, at) => ({
  ...row,
  clinic: clinics[at % 3],
}));
const options = { ...quick, site: 'clinic' };
const siteOf = (data, name, more = {}) =>
  derive(data, { ...options, ...more }).indices[0].sites.find((site) => site.name === name);
const text = (report) => renderText(report, 1000);

describe('pooling', () => {
  test.each(reference.synthetic.map((one, at) => [at, one]))('equals metafor on synthetic studies %i', (_, one) => {
    const pooled = randomEffects(one.estimates.map((estimate, at) => ({ estimate, standardError: one.errors[at] })));
    for (const key of ['estimate', 'tau2', 'i2']) expect(pooled[key]).toBeCloseTo(one.pooled[key], 6);
    const knapp = one.pooled.upper - one.pooled.estimate;
    expect(pooled.upper - pooled.estimate).toBeCloseTo(Math.max(knapp, one.commonMargin), 6);
    if (knapp > one.commonMargin) expect(pooled.prediction.lower).toBeCloseTo(one.pooled.prediction.lower, 6);
  });

  test('equal studies keep an interval, two give no prediction, and one gives nothing', () => {
    const study = { estimate: 1, standardError: 0.2 };
    expect(randomEffects([study, study])).toMatchObject({ tau2: 0, prediction: null });
    expect(randomEffects([study, study]).lower).toBeCloseTo(1 - (1.96 * 0.2) / Math.SQRT2, 4);
    expect(randomEffects([study])).toBeNull();
  });
});

describe('no row of a site touches the fit that it is judged by', () => {
  // Each column would be screened, winsorized, imputed or coded otherwise if West had a say.
  const awkward = rows.map((row, at) => {
    const isWest = row.clinic === 'West';
    return {
      ...row,
      x1: at === 0 ? 90 : isWest && at % 4 === 0 ? 30 + at / 2 : row.x1,
      x2: at % (isWest ? 2 : 20) === 1 ? null : row.x2,
      patchy: isWest || at % 5 < 2 ? row.x1 - row.x2 : null,
      steady: isWest ? row.x3 : 7,
      twin: isWest ? row.x4 : at === 0 ? 90 : row.x1,
      kind: row.dx === 'Alpha' && (isWest || at < 6) ? 'odd' : at % 2 ? 'a' : 'b',
    };
  });
  const predictors = ['x*', 'pat*', 'ste*', 'twi*', 'kind'];

  test.each([
    { validation: 'cross' },
    { validation: 'holdout', probability: 'logistic' },
    { method: 'points', maxPredictors: 3 },
    { method: 'elastic', mixing: 0.5, missing: 'drop' },
  ])('it is the fit of a file without that site: %j', (more) => {
    const others = awkward.filter(({ clinic }) => clinic !== 'West');
    const { indices, model, wildCells, leftOut } = derive(others, { ...quick, predictors, ...more });
    expect(wildCells).toHaveLength(1);
    expect(leftOut.map(({ column }) => column)).toEqual(expect.arrayContaining(['patchy', 'steady']));
    const west = siteOf(awkward, 'West', { predictors, ...more });
    expect(west.fit).toEqual({ weights: indices[0].weights, likelihood: indices[0].likelihood });
    expect(west.unscored).toBeGreaterThan(0);
    expect(model.inputs.find(({ name }) => name === 'kind')?.levels ?? []).not.toContain('odd');
  });

  test('its figures are those of validating that model there', () => {
    const part = (isWest) => rows.filter(({ clinic }) => (clinic === 'West') === isWest);
    const [checked] = validate(derive(part(false), quick).model, part(true), { diagnosis: 'dx' }).indices;
    const { auc, calibration } = siteOf(rows, 'West');
    expect(auc.estimate).toBe(checked.auc.estimate);
    for (const key of ['slope', 'intercept', 'brier'])
      expect(calibration[key].estimate).toBeCloseTo(checked.calibration[key].estimate, 8);
  });

  test("nor do its patients' visits to other sites", () => {
    const visits = rows.filter(({ clinic }) => clinic === 'West').map((row) => ({ ...row, clinic: 'East' }));
    expect(siteOf([...rows, ...visits], 'West', { id: 'id' }).fit).toEqual(siteOf(rows, 'West', { id: 'id' }).fit);
  });
});

describe('sites that cannot be pooled are named', () => {
  const moved = rows.map((row, at) => ({
    ...row,
    clinic: at < 6 ? 'Ward' : at < 8 || at === 70 ? 'Hut' : at === 9 ? null : row.clinic,
    x1: at > 9 && at !== 70 && row.clinic === 'West' ? null : row.x1,
  }));
  const { model } = derive(rows, quick);
  const results = {
    derive: () => {
      const result = derive(moved, { ...options, always: ['x1'] });
      return [result, presentDerive(result)];
    },
    validate: () => {
      const result = validate(model, moved, { diagnosis: 'dx', site: 'clinic', resamples: 200 });
      return [result, presentValidate(result)];
    },
  };

  test.each(Object.keys(results))('by %s', (name) => {
    const [{ indices }, report] = results[name]();
    const { sites, pooled } = indices[0];
    expect(sites.map(({ notPooled }) => notPooled)).toEqual([null, 'small', null, 'oneGroup', 'gaps']);
    expect(sites[1]).toMatchObject({ name: 'Hut', patients: 3, n: null, auc: null });
    expect(pooled.auc).toMatchObject({ studies: 2, prediction: null });
    expect(text(report)).toContain(
      'Not pooled: Hut (under 5 in a group), Ward (one group only) and West (too few with a score).',
    );
    expect(text(report)).toContain('1 patient with no site');
  });

  test('and so is one without which no index can be fitted', () => {
    const lopsided = rows.map((row, at) => ({ ...row, clinic: at > 2 && at < 70 ? 'Main' : row.clinic }));
    expect(siteOf(lopsided, 'Main')).toMatchObject({
      notPooled: 'noFit',
      noFit: expect.stringContaining('at least 5'),
    });
  });
});

test('a site where the index is perfect is pooled, and one where the others gave no index counts as chance', () => {
  const clear = { Alpha: { x1: 32, x2: 12 }, Beta: { x1: 12, x2: 32 } };
  const lucky = rows.map((row) => ({ ...row, ...(row.clinic === 'West' && clear[row.dx]) }));
  const { model } = derive(rows, quick);
  const [{ sites, pooled }] = validate(model, lucky, { diagnosis: 'dx', site: 'clinic', resamples: 200 }).indices;
  expect([sites[2].auc.estimate, pooled.auc.studies]).toEqual([1, 3]);
  const empty = siteOf(lucky, 'West', { predictors: ['x1'], lambda: 0.3 });
  expect(empty).toMatchObject({ fit: { weights: {} }, auc: { estimate: 0.5 }, logitAuc: { estimate: 0 } });
});

test("a site's code is no predictor, and a column that cannot be the site is refused", () => {
  const coded = rows.map(({ clinic, ...row }) => ({ ...row, place: 1 + clinics.indexOf(clinic) }));
  expect(derive(coded, { ...quick, site: 'place' }).leftOut).toContainEqual({ column: 'place', reason: 'a site' });
  expect(() => derive(coded, { ...quick, site: 'place', predictors: ['x1', 'place'] })).toThrow('both analysed');
  expect(() => derive(rows, { ...quick, site: 'dx' })).toThrow('both analysed');
  expect(() => derive(rows, { ...quick, site: 'clinik' })).toThrow('clinic');
  expect(() => derive(rows, { ...quick, site: 'x4' })).toThrow('from 2 to 100 sites');
});
