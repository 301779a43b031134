import { expect, test } from 'vitest';
import { presentScore } from '../../src/analyses/score/present.js';
import { assess } from '../../src/calculator/assess.js';
import { valueFromText } from '../../src/core/option-text.js';
import { toTable } from '../../src/data/table.js';
import { exportModel } from '../../src/export/export.js';
import { derive } from '../../src/indices/derive.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { baseRatesOption } from '../../src/probability/base-rates.js';
import { tablesOf } from '../../src/report/report.js';
import { renderText } from '../../src/report/text.js';
import { interpret } from '../../src/scoring/interpret.js';
import { score } from '../../src/scoring/score.js';
import { cohort, quick } from '../support/cohort.js';

const { model } = derive(cohort({ predictors: 2 }), quick);
const one = (x1, x2) => score(model, [{ x1, x2 }], { rbr: 0.5 }).results[0];

test.each([
  [0, 0, /Leave a missing value empty/],
  [0.5, -1.2, /z-scores/],
  [1e6, 20, /x1 is 1000000, far outside.*units/],
  [240, 20, /decimal point/],
])('a patient at %d and %d gets no likelihood ratio or probability, and the likely cause', (x1, x2, cause) => {
  expect(one(x1, x2)).toMatchObject({ likelihoodRatio: null, probability: null, status: expect.stringMatching(cause) });
});

test('an unusual patient is scored with a caution in the headline, and a usual one is not reassured', () => {
  const { results, indices } = score(model, [
    { x1: 42, x2: 22 },
    { x1: 24, x2: 20 },
  ]);
  expect(results.map(({ status, atypical }) => [status, atypical])).toEqual([
    ['scored', true],
    ['scored', false],
  ]);
  expect(interpret(results[0], indices[0]).summary).toMatch(/unlike those of either/);
  expect(JSON.stringify(interpret(results[1], indices[0]))).not.toMatch(/typical|unlike/);
});

test('few new patients of the same groups are called atypical, and almost none refused', () => {
  const { results } = score(model, cohort({ sizes: { Alpha: 500, Beta: 500 }, predictors: 2, seed: 7 }));
  expect(results.filter(({ atypical }) => atypical).length).toBeLessThan(40);
  expect(results.filter(({ fault }) => fault).length).toBeLessThan(3);
});

test.each([
  ['20%', '45'],
  ['20%', '0.45'],
  ['30', '0.45'],
])('base rates of %s and %s are refused when typed as an option or into the calculator', (a, b) => {
  const typed = () => valueFromText('baseRates', baseRatesOption, [`Alpha=${a},Beta=${b}`]);
  expect(() => score(model, [{ x1: 20, x2: 20 }], { baseRates: typed() })).toThrow(/Give/);
  expect(() => exportModel(model, 'r', { baseRates: typed() })).toThrow(/Give/);
  const question = { index: model.indices[0], entries: model.inputs, groups: ['Alpha', 'Beta'] };
  const { faults, score: result } = assess(model, question, ['20', '20', a, b], '.');
  expect([faults.at(-1), result.probability]).toEqual([expect.stringMatching(/Give/), null]);
});

test('a model from an example file, or from a small cohort, says so beside every score and in every export', () => {
  const rows = cohort({ sizes: { Alpha: 40, Beta: 45 }, effect: 2 });
  const made = derive({ ...toTable(rows), source: 'data/synthetic-cohort.csv' }, quick).model;
  const saved = JSON.parse(JSON.stringify(made));
  const [{ data }] = tablesOf(presentScore(score(saved, rows.slice(0, 3))));
  for (const cells of data.rows) expect(cells.join()).toMatch(/do not use for patients; small cohort/);
  for (const format of ['html', 'r', 'spss', 'redcap', 'fhir'])
    expect(exportModel(saved, format).content).toMatch(/comes from synthetic data/);
  expect(derive({ ...toTable(rows), source: 'synthetic-opioids.csv' }, quick).model.notices).toEqual([
    { kind: 'pairOnly' },
  ]);
});

test('kept columns and both probabilities reach the sheet, and a row number is no id', () => {
  const result = score(mmpi2rf, [{ RC6: 6, SFD: 0, ACT: 4, ward: 'East' }], { index: 'SvB', rbr: 0.4, keep: ['ward'] });
  const [{ data, shown }] = tablesOf(presentScore(result));
  const row = Object.fromEntries(data.headers.map((header, at) => [header, data.rows[0][at]]));
  expect(row).toMatchObject({ Id: '', ward: 'East', 'First diagnosis': 'Schizophrenia' });
  expect(row['Probability of first'] + row['Probability of second']).toBeCloseTo(1, 5);
  expect(shown.headers.slice(0, 2)).toEqual(['Row', 'ward']);
  expect(renderText(presentScore(result), 200)).not.toMatch(/Patient \d/);
});

test('an incomplete patient gets the lowest and highest score that any filling of the gap gives', () => {
  const inputs = [{ name: 'pulse', range: { min: 95, max: 105 }, whole: true }, { name: 'age' }];
  const terms = [
    { kind: 'band', input: 'pulse', above: 100, weight: 1.5 },
    { kind: 'band', input: 'pulse', atLeast: 97, atMost: 102, weight: -0.5 },
    { kind: 'perUnit', input: 'age', weight: 0.25 },
  ];
  const own = { ...mmpi2rf, inputs, validity: [], indices: [{ ...mmpi2rf.indices[0], formula: { terms } }] };
  const filled = score(
    own,
    Array.from({ length: 11 }, (_, at) => ({ pulse: 95 + at, age: 40 })),
  ).results.map(({ raw }) => raw);
  const result = score(
    own,
    [
      { pulse: null, age: 40 },
      { pulse: 99, age: null },
    ],
    { rbr: 0.5 },
  );
  const [bounded, unbounded] = result.results;
  expect(bounded.possible.map(({ raw }) => raw)).toEqual([Math.min(...filled), Math.max(...filled)]);
  expect([bounded.probability, unbounded.possible]).toEqual([null, undefined]);
  expect(renderText(presentScore(result), 200)).toMatch(/Whatever is missing, the score is/);
});

test('true is no score on a scale of 0 to 17', () => {
  expect(score(mmpi2rf, [{ RC6: true, SFD: 0, ACT: 4 }], { index: 'SvB' }).results[0].status).toMatch(/^unreadable/);
});
