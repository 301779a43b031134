import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { withManuscript } from '../../src/analyses/manuscript/draft.js';
import { stard, tripod } from '../../src/analyses/manuscript/guidelines.js';
import { rasterise } from '../../src/cli/rasterise.js';
import * as diffdx from '../../src/index.js';
import { renderDocx } from '../../src/report/docx.js';
import { exhibitsIn, paperParts } from '../../src/report/manuscript.js';
import { note, paragraph } from '../../src/report/report.js';
import { awkward, everyBlock, wideTable } from '../support/report.js';

const wordXml = async (report) => strFromU8(unzipSync(await renderDocx(report, rasterise))['word/document.xml']);

describe('a manuscript', () => {
  const report = withManuscript(everyBlock, ({ cite, see }) => ({
    methods: { First: [`${awkward} ${cite('wilson')} ${cite('efron', 'wilson')}.`], Empty: [false] },
    results: { Second: [`A${see('flow', 'absent')}.`, `B${see('flow')}.`, `C${see('sites', 'flow')}.`] },
    guideline: stard,
    answers: {
      14: { in: ['Methods: First'] },
      15: { in: ['Methods: Empty', 'absent'] },
      19: { in: ['flow', 'wide'], left: 'More' },
    },
  }));
  const { methods, results, references, checklist } = report.manuscript;

  test('numbers references and figures in the order that it cites them', () => {
    expect(methods).toEqual([{ topic: 'First', text: `${awkward} [1] [1,2].` }]);
    expect(references.map((text) => text.split(' ')[0])).toEqual(['Wilson', 'Efron']);
    expect(results[0].text).toBe('A (Figure 1). B. C (Figures 1 and 2).');
  });

  test('has a checklist that points only to what is there', () => {
    const row = (item) => checklist.shown.rows.find(([own]) => own === item).slice(2);
    expect(row('14')).toEqual(['Methods: First', '']);
    expect(row('15')).toEqual(['', 'All of it']);
    expect(row('19')).toEqual(['Figure 1; “A wide table”', 'More']);
  });

  test("has the same numbers in Word and on a page, the rest in a supplement, and users' text as text", async () => {
    const [xml, html] = [await wordXml(report), diffdx.renderHtml(report)];
    for (const text of [xml.replace(/<[^>]*>/g, ''), html]) {
      expect(text).toContain('Figure 1. Patients');
      expect(text).toContain('Figure 2. AUC by site');
    }
    expect(xml.replace(/<[^>]*>/g, '')).toContain('Table S1. A wide table');
    expect(xml + html).not.toContain('<w:br/>');
    expect(html).not.toMatch(/<figcaption>(Table|Figure) \d/);
    expect(diffdx.renderText(report)).not.toContain('Wilson');
  });
});

test('a paper opens with every caution of the first section, and lists no patients', async () => {
  const [patients, late] = [wideTable, note('caution', 'After a table')];
  const report = withManuscript({ title: 'a', blocks: [patients, late] }, () => ({
    methods: {},
    results: {},
    withheld: ['wide'],
  }));
  expect(paperParts(report).main[1]).toBe(late);
  expect(await wordXml(report)).not.toContain('Visit1');
  expect(diffdx.renderHtml(report)).toContain('Visit1');
});

test('Word cannot break a name at its hyphen, nor a figure at its minus', async () => {
  const xml = await wordXml({ title: 'a', blocks: [paragraph('A well-known scale, VRIN-r: -.15.')] });
  expect(xml.replaceAll('<w:noBreakHyphen/>', '~').replace(/<[^>]*>/g, '')).toContain(
    'A well-known scale, VRIN~r: \u2212.15.',
  );
});

test('the checklists have the 52 lines of TRIPOD+AI and the 34 of STARD 2015', () => {
  const items = (...lists) => new Set(lists.flatMap((list) => list.items.map(([item]) => item)));
  expect(items(tripod('derive'), tripod('validate')).size).toBe(52);
  expect(items(stard).size).toBe(34);
});

const read = (name) => diffdx.readTable(readFileSync(`data/synthetic-${name}.csv`));
const [cohort, clinic, markers, biopsy] = await Promise.all(['cohort', 'clinic', 'markers', 'biopsy'].map(read));
const quick = { diagnosis: 'diagnosis', resamples: 200 };
const deriving = { ...quick, groups: ['Schizophrenia', 'Bipolar'], predictors: ['THD', 'ACT'], repeats: 1 };
const counts = (bothPositive, onlyTestPositive, onlyReferencePositive, bothNegative) => ({
  ...{ bothPositive, onlyTestPositive, onlyReferencePositive, bothNegative },
  ...{ referenceSensitivity: 0.85, referenceSpecificity: 0.9, prevalence: 0.3 },
});

test.each([
  ['derive', () => diffdx.presentDerive(diffdx.derive(cohort, deriving)), /cross-validated AUC was \.\d\d \(95% CI/],
  [
    'derive with no index',
    () => diffdx.presentDerive(diffdx.derive(cohort, { ...deriving, lambda: 5 })),
    /No index was obtained/,
  ],
  ['validate', () => diffdx.presentValidate(diffdx.validate(diffdx.mmpi2rf, clinic, quick)), /calibration slope was/],
  [
    'validate, partly verified',
    () => diffdx.presentValidate(diffdx.validate(diffdx.mmpi2rf, clinic, { ...quick, partlyVerified: true })),
    /corrected AUC was/,
  ],
  [
    'roc with a marker that runs backwards',
    () =>
      diffdx.presentRoc(
        diffdx.roc(markers, {
          outcome: 'diagnosis',
          positive: 'Dementia',
          markers: ['memory'],
          by: 'sex',
          resamples: 200,
        }),
      ),
    /opposite to that stated for memory/,
  ],
  [
    'fallible, contradicted',
    () => diffdx.presentFallible(diffdx.fallible(null, counts(10, 150, 90, 50))),
    /contradicted the assumptions of bounds/,
  ],
  [
    'fallible, crossed',
    () => diffdx.presentFallible(diffdx.fallible(null, counts(48, 100, 52, 100))),
    /did not show that the test beats chance/,
  ],
  [
    'verification',
    () => diffdx.presentVerification(diffdx.verification(biopsy, { test: 'marker', disease: 'biopsy' })),
    /After correction/,
  ],
])('%s says what it found, cites each reference in order, and loses no table or figure', (_, present, finding) => {
  const report = present();
  const { methods, results, references } = report.manuscript;
  const text = [...methods, ...results].map((passage) => passage.text).join(' ');
  expect(results.map((passage) => passage.text).join(' ')).toMatch(finding);
  expect(text).not.toMatch(/undefined|NaN|null|\[object| {2}| \.(?!\d)/);
  const cited = [...text.matchAll(/\[([\d,]+)\]/g)].flatMap(([, numbers]) => numbers.split(',').map(Number));
  expect([...new Set(cited)]).toEqual(references.map((_, at) => at + 1));
  const { main, supplement } = paperParts(report);
  const titles = (blocks) =>
    blocks
      .flatMap(exhibitsIn)
      .flatMap(({ id, title }) => (id === 'checklist' ? [] : title))
      .sort();
  expect(titles([...main, ...supplement])).toEqual(titles(report.blocks));
});
