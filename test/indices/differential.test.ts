import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  derive,
  mmpi2rf,
  presentDerive,
  presentValidate,
  readTable,
  renderText,
  score,
  validate,
} from '../../src/index.js';
import { mean, sum } from '../../src/numeric/summary.js';
import { cohort, quick } from '../support/cohort.js';
import { sixDiagnoses } from '../support/differential.js';

const sizes = { Alpha: 60, Beta: 90, Gamma: 50 };
const groups = Object.keys(sizes);
const derived = derive(cohort({ sizes }), { ...quick, groups });
const fresh = cohort({ sizes, seed: 2 });
const check = (rows, options) => validate(derived.model, rows, { diagnosis: 'dx', resamples: 200, ...options });

test("validate's figures are those of score's differentials, counted by hand", () => {
  const { differentials } = score(derived.model, fresh, { baseRates: sizes });
  const places = differentials.map(({ diagnoses }, at) => diagnoses.findIndex(({ name }) => name === fresh[at].dx));
  const calls = (truth, call) =>
    differentials.filter(({ diagnoses }, at) => fresh[at].dx === truth && diagnoses[0].name === call).length;
  const found = check(fresh).differential;
  expect(found.confusion).toEqual(groups.map((truth) => groups.map((call) => calls(truth, call))));
  expect(found.accuracy.estimate).toBeCloseTo(mean(places.map((place) => Number(place === 0))), 12);
  expect(found.topTwo.estimate).toBeCloseTo(mean(places.map((place) => Number(place < 2))), 12);
  expect(found.logLoss.estimate).toBeCloseTo(
    mean(differentials.map(({ diagnoses }, at) => -Math.log(diagnoses[places[at]].probability))),
    10,
  );
  expect(found.baseRatesAlone).toEqual({
    accuracy: 0.45,
    topTwo: 0.75,
    logLoss: expect.closeTo(-sum([0.3, 0.45, 0.25].map((p) => p * Math.log(p))), 10),
  });
  expect(found.diagnoses[0].sensitivity.estimate).toBe(calls('Alpha', 'Alpha') / 60);
  expect(found.diagnoses[0].specificity.estimate).toBeCloseTo(
    1 - (calls('Beta', 'Alpha') + calls('Gamma', 'Alpha')) / 140,
    12,
  );
});

test("derive's intervals hold what the model then does on many new patients", () => {
  const { accuracy, logLoss } = check(cohort({ sizes: { Alpha: 600, Beta: 900, Gamma: 500 }, seed: 3 })).differential;
  for (const [foretold, found] of [
    [derived.differential.accuracy, accuracy],
    [derived.differential.logLoss, logLoss],
  ])
    expect([foretold.lower < found.estimate, found.estimate < foretold.upper]).toEqual([true, true]);
  expect(derived.model.differential).toEqual({ kind: 'checked', n: 200, beatsBaseRates: true });
});

test('indices that have learnt only noise are not shown to beat base rates, and every score says so', () => {
  const rows = cohort({ sizes: { Alpha: 30, Beta: 30, Gamma: 30 }, predictors: 40, effect: 0 });
  const { differential, model } = derive(rows, { ...quick, groups, lambda: 0.02 });
  const onSeen = validate(model, rows, { diagnosis: 'dx', resamples: 200 }).indices;
  expect(onSeen.map(({ auc }) => auc.estimate > 0.9)).toEqual([true, true, true]);
  expect(differential.accuracy.lower).toBeLessThan(1 / 3);
  expect(score(model, rows).differential.notices.join()).toContain('not shown to beat base rates');
});

test('a hold-out judges its own rows alone, and a patient with two of the diagnoses is left out', () => {
  const rows = cohort({ sizes }).map((row, at) => ({ ...row, id: at === 70 ? 'Alpha-0' : row.id }));
  expect(derive(rows, { ...quick, groups, id: 'id' }).differential).toMatchObject({
    n: 198,
    excluded: { severalDiagnoses: 2 },
  });
  expect(derive(fresh, { ...quick, groups, validation: 'holdout' }).differential.n).toBe(60);
});

test('there is none for two diagnoses or one index, and rows with gaps are counted', () => {
  expect(derive(fresh, { ...quick, groups: groups.slice(1) }).differential).toBeNull();
  expect(check(fresh, { index: derived.indices[0].name }).differential).toBeNull();
  expect(check(fresh.slice(60)).differential).toBeNull();
  expect(check(fresh.with(0, { ...fresh[0], x1: null })).differential).toMatchObject({
    n: 199,
    excluded: { unscored: 1 },
  });
});

test('many pairs get one verdict and one matrix', () => {
  const six = sixDiagnoses();
  const others = cohort({ sizes: six.baseRates, effect: 2, seed: 2 });
  for (const report of [
    presentDerive(six),
    presentValidate(validate(six.model, others, { diagnosis: 'dx', resamples: 200 })),
  ]) {
    const text = renderText(report);
    expect(text).toMatch(/The differential across 6 diagnoses.*The 15 pairs.*AUC of each pair/s);
    expect(text).not.toContain('It tells the two apart');
    expect(report.blocks.filter(({ text }) => String(text).startsWith('It tells the two apart'))).toHaveLength(15);
  }
});

test('the built-in model gets a differential once it is localized whole, and not before', async () => {
  const clinic = await readTable(readFileSync('data/synthetic-clinic.csv'));
  const localize = (options) =>
    validate(mmpi2rf, clinic, { diagnosis: 'diagnosis', resamples: 200, ...options }).localized;
  const { model, differential } = localize();
  expect(model.differential).toMatchObject({ kind: 'checked', n: differential.n });
  expect(score(model, clinic).differentials).toHaveLength(580);
  // Curves that had seen the patients would do better.
  const seen = validate(model, clinic, { diagnosis: 'diagnosis', resamples: 200 }).differential;
  expect(differential.logLoss.estimate).toBeGreaterThan(seen.logLoss.estimate);
  expect(score(localize({ index: 'SvB' }).model, clinic).differentials).toBeUndefined();
});

test('a copy of the built-in model that release 0.1.0 saved gives no differential either', () => {
  const { model, patients } = JSON.parse(readFileSync('test/model/format-1/published.json', 'utf8'));
  expect(score(model, patients).differentials).toBeUndefined();
});
