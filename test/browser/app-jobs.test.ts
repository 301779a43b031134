import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readTable } from '../../src/read/read.js';
import { renderXlsx } from '../../src/report/xlsx.js';
import { diffdx, diffdxJson } from '../support/cli.js';
import { useApp } from './app-support.js';

const openApp = useApp();

test('builds indices from an SPSS cohort in three actions, and goes straight on to score with them', async () => {
  const app = await openApp();
  await app.choose('Build indices');
  await app.drop('test/browser/app-files/synthetic-cohort.sav');
  await app.run();
  const { indices } = await app.expectSameAsCommand();
  expect(indices.map(({ name }) => name)).toEqual(['DvS']);
  const saved = (name) => readFileSync(join(app.folder, 'derive-results', name), 'utf8');
  expect(String(await app.save('Report (web page)'))).toBe(saved('report.html'));
  expect(String(await app.downloaded(() => app.button('Save the model').click()))).toBe(saved('model.json'));

  await app.button('Score patients with it').click();
  await app.page.getByText('What you need').waitFor();
  await app.drop('data/synthetic-patients.csv');
  await app.field('Relative base rate').fill('0.7');
  await app.run();
  const { results } = await app.expectSameAsCommand();
  expect(results[0]).toMatchObject({ index: 'DvS', status: 'scored', rbr: 0.7 });

  await app.page.goBack();
  expect(await app.report.innerText()).toContain('DvS');
});

test('scores patients on the built-in model, with no probability until base rates are given', async () => {
  const app = await openApp();
  await app.choose('Score patients');
  await app.drop('data/synthetic-patients.csv');
  await app.run();
  expect(await app.report.innerText()).toMatch(/no probability.*“Local base rates/);
  await app.field('Schizophrenia').fill('30');
  await app.field('Bipolar').fill('45');
  await app.page.getByText('This report is out of date').waitFor();
  await app.run();
  const { results } = await app.expectSameAsCommand();
  expect(results[0].rbr).toBe(0.4);
  expect(await app.report.innerText()).toContain(results[0].label);
});

test('checks an index in a clinic, and offers the localized model', async () => {
  const app = await openApp();
  await app.choose('Check an index in my clinic');
  await app.drop('data/synthetic-clinic.csv');
  await app.field('Anxiety').selectOption('Depression');
  await app.run();
  const { localized } = await app.expectSameAsCommand();
  expect(JSON.parse(await app.downloaded(() => app.button('Save the localized model').click()))).toEqual(
    localized.model,
  );
});

test('compares markers from a file dropped on the first screen, and saves plots and tables', async () => {
  const app = await openApp();
  await app.drop('data/synthetic-markers.csv');
  await app.page.getByText('Now choose what to do with synthetic-markers.csv').waitFor();
  await app.choose('Compare markers');
  await app.group('Positive value').getByLabel('diagnosis').selectOption('Dementia');
  await app.group('Markers where lower means positive').getByLabel('memory').check();
  await app.page.getByText('More options').click();
  await app.field('Random seed').fill('7');
  await app.run();
  const { markers, seed } = await app.expectSameAsCommand();
  expect([seed, ...markers.map(({ name }) => name)]).toEqual([7, 'ptau', 'memory', 'informant']);
  const plots = Object.keys(unzipSync(await app.save('Plots (SVG and PNG)')));
  expect(plots.filter((name) => name.endsWith('.svg'))).toHaveLength(await app.report.locator('svg[role]').count());
  expect(unzipSync(await app.save('Tables (Excel)'))).toHaveProperty(['xl/workbook.xml']);
  const word = unzipSync(await app.save('Report (Word)'));
  const pictures = Object.keys(word).filter((name) => name.endsWith('.png'));
  expect(pictures).toHaveLength(plots.length / 2);
  // A blank picture would be far smaller.
  for (const name of pictures) expect(word[name].length).toBeGreaterThan(25_000);
  expect(new TextDecoder().decode(word['word/document.xml'])).toMatch(/diffdx roc synthetic-markers\.csv .*--seed 7/);
});

test('allows for an imperfect reference, from a file or from four counts', async () => {
  const app = await openApp();
  await app.choose('My reference is imperfect');
  await app.field("Reference's sensitivity").fill('85%');
  await app.field("Reference's specificity").fill('.95');
  await app.field('Sampling').selectOption('consecutive');
  const counts = {
    'Both positive': 80,
    'Only the test positive': 30,
    'Only the reference positive': 20,
    'Both negative': 170,
  };
  for (const [label, count] of Object.entries(counts)) await app.field(label).fill(String(count));
  await app.run();
  expect((await app.expectSameAsCommand()).knownGroup.sensitivity.estimate).toBe(0.8);

  await app.drop('data/synthetic-screening.csv');
  await app.page.getByText('The first rows').waitFor();
  await app.run();
  expect((await app.expectSameAsCommand()).knownGroup.sensitivity.estimate).not.toBe(0.8);
});

test('corrects for partial verification, from an Excel file', async () => {
  const app = await openApp();
  await app.choose('Only some patients were verified');
  const { columns, rows } = await readTable(readFileSync('data/synthetic-biopsy.csv'));
  const data = { headers: columns.map(({ name }) => name), rows };
  await app.dropBytes('biopsy.xlsx', await renderXlsx([{ id: 'biopsy', title: 'Biopsy', notes: [], data }]));
  await app.field('Cuts').fill('4, 6');
  await app.group('Other reasons for verification').getByLabel('scan').check();
  await app.run();
  expect((await app.expectSameAsCommand()).corrected.cuts.length).toBeGreaterThanOrEqual(2);
});

test('estimates accuracy with no gold standard, with the same draws as the command', async () => {
  const app = await openApp();
  await app.choose('I have no gold standard');
  await app.drop('data/synthetic-serology.csv');
  await app.group('Independent tests').getByLabel('culture').check();
  await app.field('Model').selectOption('positives');
  await app.run();
  expect((await app.expectSameAsCommand()).tests).toHaveLength(5);
});

test('scores one typed-in patient as the command does, and exports the model with the typed base rates', async () => {
  const app = await openApp();
  await app.choose('Score one patient');
  const [names, values] = readFileSync('data/synthetic-patients.csv', 'utf8')
    .split('\n')
    .map((line) => line.split(','));
  const calculator = app.page.frameLocator('iframe');
  await calculator.locator('#fields').waitFor();
  for (const [at, name] of (await calculator.locator('#fields .field b').allInnerTexts()).entries())
    await calculator
      .locator('#fields input')
      .nth(at)
      .fill(values[names.indexOf(name)] ?? '1');
  const [scored] = diffdxJson(['score', 'mmpi-2-rf', 'data/synthetic-patients.csv']).results;
  expect(await calculator.locator('#result').innerText()).toContain(scored.label);

  const path = join(app.folder, 'expected.sps');
  diffdx(['export', 'mmpi-2-rf', '--base-rates', 'Schizophrenia=1,Bipolar=1', '--out', path]);
  expect(await app.save('SPSS syntax', 'Export')).toEqual(readFileSync(path));
});

test('moves the lookup table and the probability curve with the slider', async () => {
  const app = await openApp();
  await app.choose('Lookup tables');
  await app.finished();
  const drawn = () => Promise.all(['svg[role]', 'tbody'].map((part) => app.report.locator(part).first().innerHTML()));
  const before = await drawn();
  await app.field('Schizophrenia').fill('1');
  await app.field('Bipolar').fill('3');
  await app.page.getByText('25% Schizophrenia, 75% Bipolar').waitFor();
  await app.page.getByRole('slider').focus();
  for (let step = 0; step < 32; step++) await app.page.keyboard.press('ArrowRight');
  await app.page.getByText('--rbr 0.57').waitFor();
  for (const [at, part] of (await drawn()).entries()) expect(part).not.toBe(before[at]);
  expect((await app.expectSameAsCommand()).tables[0].rbr).toBe(0.57);
});
