import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { settleOptions } from '../../src/core/options.js';
import {
  derive,
  fallible,
  inspect,
  latent,
  mmpi2rf,
  presentDerive,
  presentValidate,
  readTable,
  renderText,
  roc,
  score,
  validate,
} from '../../src/index.js';
import { prepareCohort } from '../../src/indices/cohort/cohort.js';
import { deriveOptions } from '../../src/indices/options.js';
import { sharedJson, sharedPath, sharedTable } from '../support/shared.js';

const file = (name, options) => readTable(readFileSync(sharedPath(`cases/${name}`)), name, options);
const derived = async (name, options) => derive(await file(name), { repeats: 2, resamples: 200, ...options });
const crossValidated = ({ indices, skipped }) => [...indices, ...skipped][0].crossValidatedAuc.estimate;
const names = ({ predictors }) => predictors.map(({ name }) => name);
const area = (table, marker) =>
  roc(table, { outcome: 'ill', markers: [marker], resamples: 200 }).markers[0].auc.estimate;

test.each(readdirSync(sharedPath('data')).filter((name) => name.endsWith('.csv')))(
  '%s raises no question',
  async (name) => {
    const { columns } = inspect(await sharedTable(`data/${name}`));
    expect(columns.filter(({ problem, rival }) => problem || rival)).toEqual([]);
  },
);

test("the benchmark's cohorts raise no question, in any training split", async () => {
  const { pairs } = sharedJson('reference/benchmark.json');
  for (const { file: name, diagnosis, groups, predictors } of pairs) {
    const table = await sharedTable(`data/${name}`);
    for (const rows of [table.rows, ...[0, 1, 2, 3, 4].map((fold) => table.rows.filter((_, at) => at % 5 !== fold))]) {
      const settings = settleOptions(deriveOptions, { diagnosis, groups: groups.map(String), predictors });
      const { patients } = prepareCohort({ ...table, rows }, settings);
      expect(new Set(patients).size).toBe(rows.length);
    }
  }
}, 120_000);

test('ids', async () => {
  const { results } = score(mmpi2rf, await file('patient-number.csv'), { index: 'SvB' });
  expect(results.map(({ id }) => id)).toEqual(['1', '2', '3', '4']);
  const noise = await derived('repeat-visits-noise.csv', { diagnosis: 'dx' });
  expect(noise.flow).toMatchObject({ idColumn: 'Pseudonym', patients: 40 });
  expect(crossValidated(noise)).toBeLessThan(0.65);
});

test('counts', async () => {
  for (const name of ['roc-counts.csv', 'weighted.sav']) expect(area(await file(name), 'rating')).toBeCloseTo(0.905, 3);
  const reference = { referenceSensitivity: 0.9, referenceSpecificity: 0.9, prevalence: 0.3 };
  const [percent, observed] = [await file('counts-with-percent.csv'), await file('counts-observed.csv')];
  expect(() => fallible(percent, { test: 'test', reference: 'reference', ...reference })).toThrow('count: "patients"');
  for (const options of [{}, { tests: ['culture:elisa'] }])
    expect(() => latent(observed, options)).toThrow('count: "Observed"');
});

test('columns that never predict', async () => {
  expect(names(await derived('redcap-checkbox.csv', { diagnosis: 'dx___1' }))).toEqual(['s1', 's2']);
  expect(names(await derived('qualtrics-metadata.csv', { diagnosis: 'dx' }))).toEqual(['Q1', 'Q2', 'Q3']);
  const leak = await derived('leak-dose.csv', { diagnosis: 'Dx', groups: ['Schizophrenia', 'Schizoaffective'] });
  expect(renderText(presentDerive(leak))).toContain('lithium_mg carries');
});

test('missing-value codes', async () => {
  const coded = await file('code888.csv');
  expect(() => area(coded, 'score')).toThrow('888 or 777');
  expect(area(await file('code888.csv', { na: [777, 888] }), 'score')).toBeCloseTo(0.843, 3);
  expect(area(await file('dont-know.sav'), 'item')).toBeCloseTo(0.83, 3);
  const { model } = await derived('labelled-missing.sav', { diagnosis: 'Dx', groups: ['Schizophrenia', 'Control'] });
  const { results } = score(model, await file('labelled-missing-patients.sav'));
  expect(results.some(({ fault }) => fault?.kind === 'incomplete')).toBe(true);
});

test('diagnoses', async () => {
  expect((await derived('zero-one.csv', { diagnosis: 'ill' })).indices[0].target).toBe('Positive for ill');
  expect((await derived('icd.csv', { diagnosis: 'icd', groups: ['F20', 'F31'] })).flow.analysed).toBe(120);
  const two = await derived('two-dx.csv', { diagnosis: 'dx1,dx2' });
  expect([...two.indices, ...two.skipped][0].excluded.bothDiagnoses).toBeGreaterThan(0);
  const options = { diagnosis: 'diagnosis', groups: ['SCHZ', 'BIPOLAR'] };
  expect(names(await derived('second-diagnosis.csv', options))).toHaveLength(33);
  await expect(derived('../data/cnp_scales.csv', { diagnosis: 'hopkins_anxiety' })).rejects.toThrow(
    'looks like a scale',
  );
  const labels = { SCZ: 'Schizophrenia', MDD: 'Depression' };
  const checked = validate(mmpi2rf, await file('clinic-labels.csv'), {
    diagnosis: 'Primary Dx',
    labels,
    resamples: 200,
  });
  expect(renderText(presentValidate(checked), 1000)).toMatch(/"MDD, recurrent" \(150 rows\).*"BD I" \(72 rows\)/);
});

test('a rating is no date', async () => {
  const { model } = await derived('rating-as-date.csv', { diagnosis: 'ill', predictors: ['item2'] });
  expect(model.inputs).toMatchObject([{ name: 'item2', ordered: true }]);
});
