import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { asLabel } from '../../src/analyses/labels.js';
import { miscalibrated } from '../../src/analyses/performance/sites.js';
import { subgroupsText } from '../../src/analyses/performance/subgroups.js';
import { mention, message, worded } from '../../src/core/message.js';
import {
  derive,
  presentDerive,
  presentRoc,
  presentValidate,
  readTable,
  renderHtml,
  renderText,
  roc,
  validate,
} from '../../src/index.js';
import { itemsOf } from '../../src/model/scale-key.js';
import { withoutAdvice } from '../../src/report/advice.js';
import { paperParts } from '../../src/report/manuscript.js';
import { tablesOf, wordedReport } from '../../src/report/report.js';
import { validateOptions } from '../../src/validate/options.js';
import { cohort, quick } from '../support/cohort.js';

const rows = cohort({ sizes: { Alpha: 60, Beta: 75, Gamma: 7 }, predictors: 4 });
const deriving = { ...quick, groups: ['Alpha', 'Beta'] };
const { model } = derive(rows, deriving);
const validated = (data, more = {}) => validate(model, data, { diagnosis: 'dx', resamples: 200, ...more });
const tableOf = (report, id) => tablesOf(report).find((one) => one.id === id);
const passage = (report, topic) => report.manuscript.results.find((one) => one.topic === topic).text;

describe('advice on options', () => {
  test.each([
    [
      message`It is .5 here. To change it, give ${mention('cut')}. That flatters it.`,
      'It is .5 here. That flatters it.',
    ],
    [
      message`PPV is at this prevalence (.3): state yours with ${mention('prevalence')}.`,
      'PPV is at this prevalence (.3).',
    ],
    [message`To correct a role, use ${mention('roles')}.`, ''],
    ['A fact: another. And a third.', 'A fact: another. And a third.'],
  ])('is cut, and the facts stay: %#', (text, kept) => expect(withoutAdvice(text)).toBe(kept));

  test('is on the web page, and in no part of the paper after its verdict', () => {
    const report = wordedReport(presentValidate(validated(rows)), asLabel({ options: validateOptions }));
    const { main, supplement } = paperParts(report);
    const paper = [...main.slice(main.findIndex(({ text }) => text === 'Methods')), ...supplement];
    const text = paper
      .flatMap((block) => block.table?.notes ?? block.items ?? [block.text ?? ''])
      .map((one) => worded(one))
      .join(' ');
    expect(text).toContain("so the file's own was used.");
    for (const label of ['“Local base rates”', '“What the columns are”', '“Save the localized model”']) {
      expect(renderHtml(report)).toContain(label);
      expect(text).not.toContain(label);
    }
  });
});

test('the table of patients rounds a mean only once', () => {
  // Alpha's mean is 55.347, which is 55.35 to a thousandth of its SD.
  const aged = rows.map((row, at) => ({ ...row, age: 40.347 + 15 * (at % 3) }));
  const { shown } = tableOf(presentValidate(validated(aged, { describe: ['age'] })), 'patients');
  expect(shown.rows[0].slice(0, 2)).toEqual(['age', '55.3 (12.4)']);
});

test('the Results account for every row, and call none a patient where ids repeat', () => {
  const report = presentValidate(validated([...rows, ...rows.slice(0, 10), { ...rows[0], id: 'new', dx: null }]));
  expect(passage(report, 'Participants')).toContain(
    'held 153 records (Figure 1; Table 1). AvB was checked on 145 records (Alpha, 70; Beta, 75), leaving out 1 with no diagnosis and 7 with other diagnoses.',
  );
  expect(tableOf(report, 'patients').notes[0]).toContain('by one of their records');
});

test('the Results give each subgroup with its interval, and take no gap for a subgroup', () => {
  const sexed = rows.map((row, at) => ({ ...row, sex: at % 20 === 0 ? null : at % 2 ? 'F' : 'M' }));
  const report = presentDerive(derive(sexed, { ...deriving, by: 'sex' }));
  expect(passage(report, 'Subgroups')).toMatch(
    /was \.\d\d \(95% CI [^)]*\) for F and \.\d\d \(95% CI [^)]*\) for M \(/,
  );
  const { shown, data } = tableOf(report, 'subgroup-auc');
  expect([shown.headers[2], data.headers[2]]).toEqual(['n Alpha', 'n first']);
});

test('a site is one site however it is punctuated, and numbers stay apart', () => {
  const names = ["St Mary's", "St Mary's", 'St. Mary’s', 'st-marys', 'Ward 1.1', 'Ward 11'];
  const sited = rows.map((row, at) => ({ ...row, site: names[at % 6] }));
  const { indices, characteristics } = validated(sited, { site: 'site' });
  for (const found of [indices[0].sites, characteristics.columns[0].levels])
    expect(found.map(({ name }) => name)).toEqual(["St Mary's", 'Ward 1.1', 'Ward 11']);
});

test("a site's probabilities are off only by more than chance gives among so many sites", () => {
  const at = (estimate, error) => ({ estimate, lower: estimate - 1.96 * error, upper: estimate + 1.96 * error });
  const site = (z) => ({ calibration: { intercept: at(0.3 * z, 0.3), slope: at(1, 0.3), curve: [] } });
  // For one of six tests, the two-sided 5% point is 2.64.
  const sites = [0, 1, 2.1, -2.6, 2.7, -3].map(site);
  expect(miscalibrated(sites)).toEqual(sites.slice(4));
  expect(miscalibrated([sites[2]])).toHaveLength(1);
});

test("a verdict names no subgroup whose own interval holds the largest one's AUC", () => {
  const comparison = { against: 'F', p: 0.0005, difference: { estimate: 0.26 } };
  const told = (lower) => subgroupsText([{ name: 'M', auc: { estimate: 0.94, lower, upper: 0.99 }, comparison }]);
  expect([told(0.64), told(0.8)]).toEqual([[], ['Its AUC is higher in M (.94 [.80, .99]) than in F.']]);
});

test('roc quotes no rare subgroup', () => {
  const labelled = rows.map((row, at) => ({ ...row, job: at === 3 ? 'the mayor' : at % 2 ? 'nurse' : 'clerk' }));
  const result = roc(labelled, { outcome: 'dx', positive: 'Alpha', markers: ['x1'], by: 'job', resamples: 200 });
  expect(result.markers[0].subgroups.map(({ name }) => name)).toEqual(['clerk', 'nurse', 'rare labels']);
  expect(JSON.stringify([result, presentRoc(result)])).not.toContain('mayor');
});

test('a validation says when it cannot know whether the patients are new', () => {
  const result = validated(cohort({ sizes: { Alpha: 30, Beta: 30 }, predictors: 4, seed: 2 }));
  const says = (seemsReused) =>
    renderText(presentValidate({ ...result, seemsReused }), 1000).includes('whether these are new');
  expect([null, false, true].map(says)).toEqual([true, false, false]);
});

test("a validation's Methods count the patients whose scales were prorated", async () => {
  const [instrument, items] = await Promise.all(
    ['instrument', 'items'].map((name) => readTable(readFileSync(`data/synthetic-${name}.csv`))),
  );
  const { model } = derive(items, { ...quick, diagnosis: 'diagnosis', instrument });
  const [item] = itemsOf(model.inputs[0].itemKey);
  const at = items.columns.findIndex(({ name }) => name === item);
  const complete = items.rows.filter((cells) => cells.every((cell) => cell !== null && cell !== ''));
  const methods = (gaps) => {
    const data = { ...items, rows: complete.map((cells, row) => (row < gaps ? cells.with(at, null) : cells)) };
    const { manuscript } = presentValidate(validate(model, data, { diagnosis: 'diagnosis', resamples: 200 }));
    return manuscript.methods.find(({ topic }) => topic === 'Missing values').text;
  };
  expect(methods(3)).toContain('other items on that scale, as for 3 patients.');
  expect(methods(0)).not.toContain('item');
});

test('one patient with five visits is no subgroup', () => {
  const visits = [...rows, ...Array(5).fill(rows[0])].map((row, at) =>
    at < rows.length ? { ...row, id: `P${at}`, job: 'nurse' } : { ...row, id: 'Q1', job: 'the mayor' },
  );
  const result = roc(visits, { outcome: 'dx', positive: 'Alpha', markers: ['x1'], by: 'job', resamples: 200 });
  expect(result.markers[0].subgroups.map(({ name }) => name)).toEqual(['nurse', 'rare labels']);
});
