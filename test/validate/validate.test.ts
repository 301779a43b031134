import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { presentValidate } from '../../src/analyses/validate/present.js';
import { derive } from '../../src/indices/derive.js';
import { noticeTexts } from '../../src/model/notices.js';
import { parseModel } from '../../src/model/parse.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { mean, standardDeviation } from '../../src/numeric/summary.js';
import { csvLine } from '../../src/report/csv.js';
import { renderHtml } from '../../src/report/html.js';
import { renderText } from '../../src/report/text.js';
import { lookupTables } from '../../src/scoring/lookup.js';
import { score } from '../../src/scoring/score.js';
import { validate } from '../../src/validate/validate.js';
import { diffdxError, diffdxJson, scratchFolder } from '../support/cli.js';
import { nonFinite } from '../support/finite.js';

function clinic(seed, sizes, shift = 0) {
  const { normal } = samplers(randomStream(seed));
  return Object.entries(sizes).flatMap(([dx, size]) =>
    Array.from({ length: size }, (_, at) => ({
      dx,
      site: at % 3 ? 'North' : 'South',
      x: normal() + shift + (dx === 'Mania' ? 1.5 : 0),
      z: normal() + (dx === 'Psychosis' ? 1.5 : 0),
      lies: 0,
    })),
  );
}

const cohort = clinic(1, { Mania: 300, Depression: 300, Psychosis: 300 });
const settings = { diagnosis: 'dx', resamples: 200 };
const { model } = derive(cohort, {
  ...settings,
  groups: ['Mania', 'Depression', 'Psychosis'],
  invalidIf: ['lies>=5'],
  repeats: 1,
});
const local = clinic(2, { Mania: 120, Depression: 280, Psychosis: 90 });
const run = (data, options = {}, checked = model) => validate(checked, data, { ...settings, ...options });
const told = (result) => renderText(presentValidate(result), 2000);
const relabelled = (names) => local.map((row) => ({ ...row, dx: names[row.dx] ?? row.dx }));
const scoredAs = (data, dx, options = {}, checked = model) =>
  score(checked, data, { index: 'MvD', ...options }).results.filter((_, at) => data[at].dx === dx);

test("the AUC, means and Brier score are those of score's own output", () => {
  const [{ auc, crssMeans, calibration }] = run(local, { index: 'MvD', rbr: 0.2 }).indices;
  const [high, low] = ['Mania', 'Depression'].map((dx) => scoredAs(local, dx, { rbr: 0.2 }));
  expect(auc.estimate).toBeCloseTo(mean(high.flatMap((a) => low.map((b) => Number(a.crss > b.crss)))), 12);
  expect(crssMeans.map((group) => group.mean)).toEqual([high, low].map((group) => mean(group.map(({ crss }) => crss))));
  const errors = [...high.map(({ probability }) => 1 - probability), ...low.map(({ probability }) => probability)];
  expect(calibration.brier.estimate).toBeCloseTo(mean(errors.map((error) => error ** 2)), 12);
});

test('every row is accounted for once, and none is imputed', () => {
  const base = { dx: 'Mania', x: 1, z: 0, lies: 0 };
  const odd = [
    { lies: 9 },
    { dx: '' },
    { dx: 'r/o Mania' },
    { dx: 'Panic' },
    { dx: 'Mania; Depression' },
    { x: '' },
    { x: '12a' },
    { dx: 'mania; Panic' },
  ];
  const result = run([...local, ...odd.map((change) => ({ ...base, ...change }))]);
  expect(result.indices[0].rows).toEqual({
    total: 498,
    invalid: 1,
    noDiagnosis: 1,
    onlyRuledOut: 1,
    otherDiagnoses: 91,
    bothDiagnoses: 1,
    incomplete: 1,
    faulty: 1,
    analysed: 401,
  });
  expect(told(result)).toContain('Row 497 is unreadable: x holds text');
});

test("without a base rate the file's own is used and named; a stated one moves the intercept alone", () => {
  const [own, stated] = [{}, { baseRates: { Mania: 3, Depression: 1 } }].map((options) => run(local, options));
  const [a, b] = [own, stated].map(({ indices }) => indices[0].calibration);
  expect([a.rbr, a.rbrStated, b.rbr, b.rbrStated]).toEqual([0.3, false, 0.75, true]);
  expect(a.intercept.estimate - b.intercept.estimate).toBeCloseTo(Math.log(7), 8);
  expect(b.slope.estimate).toBeCloseTo(a.slope.estimate, 8);
  expect(told(own)).toContain("the file's own was used");
  expect(told(stated)).toContain('(75%) is not that of these patients (30%)');
});

test('labels that differ are refused with the flag to paste, which then gives the same figures', () => {
  const renamed = relabelled({ Mania: 'MAN', Depression: 'D', Psychosis: 'Psy' });
  expect(() => run(renamed)).toThrow('labels: {"MAN":"Mania","D":"Depression","Psy":"Psychosis"}');
  expect(run(renamed, { labels: { man: 'Mania', D: 'Depression', Psy: 'Psychosis' } }).indices).toEqual(
    run(local).indices,
  );
  expect(() => run(renamed, { labels: { MAN: 'Manai' } })).toThrow('Did you mean "Mania"?');
});

test('two labels for one group are one diagnosis, and a near miss is pointed out', () => {
  const mixed = local.map((row, at) =>
    at < 6 ? { ...row, dx: at < 5 ? 'Mania, severe' : 'Mania; Mania, severe' } : row,
  );
  expect(told(run(mixed))).toContain('labels: {"Mania, severe":"Mania"}');
  expect(run(mixed, { labels: { 'Mania, severe': 'Mania' } }).indices).toEqual(run(local).indices);
});

test('swapped labels are reported as pointing the wrong way, and localize to a flat curve', () => {
  const result = run(relabelled({ Mania: 'Depression', Depression: 'Mania' }));
  expect(told(result)).toContain('It points the wrong way');
  const { knots } = result.localized.model.indices[0].evidence.likelihood;
  expect(new Set(knots.map(({ logRatio }) => logRatio))).toEqual(new Set([0]));
});

test('a subgroup has the figures that its rows have alone', () => {
  const south = run(local, { by: 'site' }).indices[0].subgroups.find(({ name }) => name === 'South');
  const [alone] = run(local.filter(({ site }) => site === 'South')).indices;
  expect([south.auc.estimate, south.calibration, south.decisionCurve]).toEqual([
    alone.auc.estimate,
    alone.calibration,
    alone.decisionCurve,
  ]);
  expect(south.comparison.against).toBe('North');
});

test('a localized model keeps the scores, takes the local curves and counts, and says where they came from', () => {
  const shifted = clinic(3, { Mania: 200, Depression: 400, Psychosis: 3 }, 0.8);
  const before = run(shifted);
  const localized = parseModel(JSON.stringify(before.localized.model));
  const crssOn = (checked) => scoredAs(shifted, 'Mania', {}, checked).map(({ crss }) => crss);
  expect(crssOn(localized)).toEqual(crssOn(model));
  expect(localized.indices[0].evidence.likelihood.kind).toBe('smoothed');
  const { target } = run(shifted, { probability: 'gaussian' }).localized.model.indices[0].evidence.likelihood;
  expect(target.mean).toBeCloseTo(mean(crssOn(model)), 9);
  expect(target.sd).toBeCloseTo(standardDeviation(crssOn(model)), 9);
  const row = lookupTables(localized, { index: 'MvD' }).tables[0].rows.find(({ crss }) => crss === 10);
  expect(row.sensitivity).toBe(scoredAs(shifted, 'Mania').filter(({ raw }) => raw >= row.raw).length / 200);
  expect(localized.provenance.map(({ action }) => action)).toEqual(['derived', 'localized']);

  const fresh = clinic(4, { Mania: 600, Depression: 1200 }, 0.8);
  expect(run(fresh).indices[0].calibration.findings).toContain('too high');
  expect(run(fresh, {}, localized).indices[0].calibration.findings).toEqual(['agree']);

  expect(localized.indices[1].evidence.likelihood).toEqual(model.indices[1].evidence.likelihood);
  expect(noticeTexts(localized.indices[1]).join()).toContain('MvP has none');
  expect(noticeTexts(run(local, {}, localized).localized.model.indices[1])).toEqual([]);
});

test('checking a model on the patients from whom it was made is pointed out', () => {
  const { localized, seemsReused } = run(local);
  expect([seemsReused, run(cohort).seemsReused, run(local, {}, localized.model).seemsReused]).toEqual([
    false,
    true,
    true,
  ]);
});

test("the model's notices, unchecked validity and repeated ids appear", () => {
  const stated = (text) => ({ notices: [{ kind: 'stated', text }] });
  const noticed = { ...model, ...stated('Experimental.'), indices: [{ ...model.indices[0], ...stated('Weak.') }] };
  const text = told(
    run(
      local.map(({ lies: _, ...row }, at) => ({ ...row, id: Math.max(2, at) })),
      {},
      noticed,
    ),
  );
  for (const part of ['Experimental.', 'Weak.', 'not checked in 400 rows', '2 rows repeat'])
    expect(text).toContain(part);
});

test.each([
  ['one patient in each of two groups', clinic(5, { Mania: 1, Depression: 1 })],
  ['equal scores', local.map((row) => ({ ...row, x: 1, z: 1 }))],
  ['perfect separation', local.map((row) => ({ ...row, x: row.x + (row.dx === 'Mania' ? 40 : 0) }))],
  ['a subgroup with one diagnosis', local.map((row) => ({ ...row, site: row.dx === 'Mania' ? null : '__proto__' }))],
])('%s gives a finite result, report and model', (_, data) => {
  const result = run(data, { by: 'site' });
  expect(nonFinite([result, renderHtml(presentValidate(result))])).toEqual([]);
  expect(() => parseModel(result.localized.model ?? model)).not.toThrow();
});

test('a file with one diagnosis, or with no scores, is refused with the cause', () => {
  expect(() => run(clinic(6, { Mania: 9 }))).toThrow(/No row has the model's diagnosis "Depression"/);
  expect(() => run(local.map((row) => ({ ...row, x: '', z: '' })))).toThrow(/Row 1, for one, is incomplete/);
});

const folder = scratchFolder();

test('--localize saves the model, replaces one only with --force, and never replaces its input', () => {
  const [original, file, saved] = ['model.json', 'clinic.csv', 'local.json'].map((name) => join(folder, name));
  const writeClinic = (rows) =>
    writeFileSync(file, [Object.keys(rows[0]), ...rows.map(Object.values)].map(csvLine).join(''));
  writeFileSync(original, JSON.stringify(model));
  const args = (path) => ['validate', original, file, '--diagnosis', 'dx', '--localize', path];
  writeClinic(clinic(7, { Mania: 3, Depression: 9 }));
  expect(diffdxError(args(saved))).toContain('each group needs 5 patients');
  expect(existsSync(saved)).toBe(false);

  writeClinic(local);
  copyFileSync(original, saved);
  expect(diffdxError(args(saved))).toContain('--force');
  expect(diffdxError([...args(original), '--force'])).toContain('never overwritten');
  const result = diffdxJson([...args(saved), '--force']);
  expect(JSON.parse(readFileSync(saved, 'utf8'))).toEqual(result.localized.model);
  expect(readFileSync(saved, 'utf8')).not.toContain(folder);
});

test('a doubtful or denied diagnosis is not offered as a spelling of a group', () => {
  const own = derive(clinic(1, { Mania: 40, Psychosis: 40 }), { diagnosis: 'dx', repeats: 1, resamples: 200 }).model;
  const sizes = { Mania: 20, Psychosis: 20, 'Mania?': 5, 'Mania vs Psychosis': 5, 'No mania': 5, 'Acute mania': 5 };
  const { labels } = validate(own, clinic(2, sizes), { diagnosis: 'dx', resamples: 200 });
  expect(labels.filter(({ resembles }) => resembles).map(({ name }) => name)).toEqual(['Acute mania']);
});
