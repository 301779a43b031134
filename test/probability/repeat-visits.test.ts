import { expect, test } from 'vitest';
import { presentValidate } from '../../src/analyses/validate/present.js';
import { derive } from '../../src/indices/derive.js';
import { rowsPerPatient } from '../../src/indices/sampling/repeats.js';
import { score } from '../../src/scoring/score.js';
import { validate } from '../../src/validate/validate.js';
import { cohort, quick } from '../support/cohort.js';

const visits = (rows, times) => rows.flatMap((row) => Array(times).fill(row));
const width = ({ lower, upper }) => upper - lower;
const check = (model, rows) => validate(model, rows, { diagnosis: 'dx', resamples: 200 });
const three = { sizes: { Alpha: 30, Beta: 30, Gamma: 30 }, predictors: 3 };
const { model } = derive(cohort(three), quick);

test("rows count as patients by Kish's design effect", () => {
  expect([[], [1, 2, 3], [1, 1, 2, 2], [1, 1, 1, 2]].map(rowsPerPatient)).toEqual([1, 1, 2, (9 + 1) / 4]);
});

test('ten visits of each patient make a small cohort no larger, and its figures no surer', () => {
  const rows = cohort({ sizes: { Alpha: 8, Beta: 8 }, predictors: 2, effect: 4 });
  const [once, often] = [rows, visits(rows, 10)].map((own) => derive(own, quick));
  expect(often.model.indices[0].notices).toContainEqual({ kind: 'smallCohort', n: 8, group: 'Alpha' });
  for (const key of ['auc', 'crossValidatedAuc'])
    expect(width(often.indices[0][key])).toBeGreaterThan(0.9 * width(once.indices[0][key]));
  // Eight patients cannot show a ratio of more than six times eight.
  for (const { likelihoodRatio } of score(often.model, rows).results)
    expect(Math.abs(Math.log(likelihoodRatio))).toBeLessThan(Math.log(48.01));
});

test("one patient's many visits are neither the model's span, nor a group's summary, nor the top of its cuts", () => {
  const rows = cohort({ sizes: { Alpha: 40, Beta: 40 }, predictors: 2 });
  const extreme = visits([{ id: 'extreme', dx: 'Alpha', x1: 43, x2: 12 }], 8);
  const lone = visits([{ id: 'lone', dx: 'Rare', x1: 21.37, x2: 19.21 }], 8);
  const saved = derive([...rows, ...extreme, ...lone], { ...quick, groups: ['Alpha', 'Beta', 'Rare'] }).model;
  expect(saved.inputs.find(({ name }) => name === 'x1').observed.max).toBeLessThan(37);
  expect(JSON.stringify(saved.inputs)).not.toContain('Rare');
  const [top] = saved.indices[0].evidence.cuts.rows;
  expect(top.targets + top.contrasts).toBeGreaterThanOrEqual(8 + 4);
});

test("a clinic's repeat visits give the curves and the certainty of its patients", () => {
  const rows = cohort({ ...three, sizes: { Alpha: 15, Beta: 15, Gamma: 15 }, seed: 2 });
  const [once, often] = [rows, visits(rows, 8)].map((own) => check(model, own));
  expect(width(often.indices[0].auc)).toBeGreaterThan(0.85 * width(once.indices[0].auc));
  expect(often.differential.accuracy.lower).toBeCloseTo(once.differential.accuracy.lower, 9);
  expect(width(often.differential.logLossGain)).toBeGreaterThan(0.75 * width(once.differential.logLossGain));
  const [first, second] = [once, often].map(({ localized }) => localized.model);
  expect(second.indices[0].evidence.notices).toEqual(first.indices[0].evidence.notices);
  expect(second.indices[0].evidence.notices).toHaveLength(1);
  const [ofPatients, ofVisits] = [first, second].map((own) => score(own, rows, { index: 'AvB', rbr: 0.5 }).results);
  for (const [at, { probability }] of ofPatients.entries())
    expect(ofVisits[at].probability).toBeCloseTo(probability, 1);
});

test('three patients with many visits cannot localize a model', () => {
  const rows = cohort({ ...three, sizes: { Alpha: 3, Beta: 3, Gamma: 3 }, seed: 2 });
  expect(check(model, visits(rows, 12)).localized.model).toBeNull();
});

test("the order of a clinic's rows changes neither its figures nor the localized model", () => {
  const rows = cohort({ ...three, seed: 3 });
  const [first, second] = [rows, rows.toSorted((a, b) => a.x2 - b.x2)].map((own) => check(model, own));
  expect(second.differential).toEqual(first.differential);
  expect(second.localized).toEqual(first.localized);
  expect(second.indices[0].auc.lower).toBeCloseTo(first.indices[0].auc.lower, 12);
  expect(second.indices[0].calibration).toEqual(first.indices[0].calibration);
  expect(second.indices[0].crssMeans[0].interval).toEqual(first.indices[0].crssMeans[0].interval);
});

test("on the model's own patients, that caution leads and no verdict is a good one", () => {
  const notes = presentValidate(check(model, cohort(three))).blocks.filter(({ type }) => type === 'note');
  expect(String(notes[0].text)).toMatch(/^These seem to be the patients/);
  expect(notes.filter(({ title }) => title).map(({ tone }) => tone)).toEqual(Array(4).fill('caution'));
});
