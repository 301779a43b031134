import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();
const lines = [
  ['RC6', '2-4', '1', '', '0 to 17'],
  ['RC6', '≥4', '2,5'],
  ['PSYC-r', '> 6', '1½'],
  ['MLS', 'under 5', '1'],
  ['site', 'inpatient', '0'],
  ['site', 'outpatient', '0'],
  ['SFD', '<3', '1'],
];

test('a score is typed with no file, checked in a clinic against a derived index, and saved as a calculator', async () => {
  const app = await openApp();
  const { page } = app;
  await app.choose('Build indices');
  const cohort = Papa.parse(readFileSync('data/synthetic-cohort.csv', 'utf8'), { header: true }).data;
  const pair = cohort.filter(({ diagnosis }) => diagnosis === 'Schizophrenia' || diagnosis === 'Depression');
  await app.dropBytes('synthetic-cohort.csv', Papa.unparse(pair, { columns: ['diagnosis', 'RC6', 'EID', 'MLS'] }));
  await app.run();
  await app.downloaded(() => app.button('Save the model').click());
  await page.goBack();
  await app.choose('Enter a published score');
  const cell = (row, column) => page.locator(`#line-${row}-${column}`);
  for (const [row, cells] of lines.entries()) for (const [at, text] of cells.entries()) await cell(row, at).fill(text);
  for (const [at, [totals, risk]] of [
    ['< 3', '10%'],
    ['3 or more', '60%'],
  ].entries()) {
    await app.button('Add a published risk').click();
    await cell(7 + at, 1).fill(totals);
    await cell(7 + at, 2).fill(risk);
  }
  await app.field('Groups').fill('Schizophrenia, Depression');
  await app.button('Run').click();
  expect(await page.locator('.fault').innerText()).toContain('Row 2, column "condition": This overlaps row 1');
  expect(await cell(1, 1).getAttribute('aria-invalid')).toBe('true');
  await cell(1, 1).fill('≥5');
  await app.run();
  expect(await app.report.innerText()).toContain('The score runs from 0 to 6.');
  expect(String(await app.save('Calculator for any browser', 'Export'))).toContain('"weight":2.5');

  await app.downloaded(() => app.button('Save the model').click());
  await app.button('Check it in my clinic').click();
  await page.getByText('What you need').waitFor();
  await app.drop('data/synthetic-clinic.csv');
  const against = app.group('Compare with');
  await against.getByText(/^Choose from/).click();
  await against.getByLabel(/synthetic-cohort\.csv/).check();
  await against.getByLabel('RC6').check();
  await app.run();
  expect(await app.report.innerText()).toMatch(
    /better than chance.*Its published risks.*SvD against \w+ \(model.json\)/s,
  );
  const { comparisons } = await app.expectSameAsCommand();
  expect(comparisons[0].scores.map(({ name }) => name)).toEqual([
    'SvD',
    expect.stringContaining('(model.json)'),
    'RC6',
  ]);
});

test('a sheet and a lookup table give the same model as in the command', async () => {
  const app = await openApp();
  await app.choose('Enter a published score');
  await app.drop('data/synthetic-score-sheet.csv');
  await app.page.getByText('The first rows').waitFor();
  await app.field('Groups').fill('Schizophrenia,Depression');
  await app.page.getByText('More options').click();
  await app.field('Group sizes').fill('Schizophrenia=40,Depression=60');
  writeFileSync(join(app.folder, 'cuts.csv'), 'score,sensitivity,specificity\n4.5,.50,.90\n2,.95,.40\n');
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.page.getByText('Choose a table').click(),
  ]);
  await chooser.setFiles(join(app.folder, 'cuts.csv'));
  await app.run();
  const { model } = await app.expectSameAsCommand();
  expect(model.indices[0].evidence.cuts.rows[0]).toEqual({ score: 4.5, targets: 20, contrasts: 6 });
});

test('on a phone, each box of a line has its own heading and lies within the window', async () => {
  const { page, choose } = await openApp({ width: 390, height: 720 });
  await choose('Enter a published score');
  const line = page.locator('.sheet tbody tr').last();
  expect(await line.innerText()).toMatch(/Predictor\s+Condition\s+Points\s+Unit\s+Possible range/);
  for (const input of await line.locator('input').all()) {
    const { x, width } = await input.boundingBox();
    expect([width > 80, x + width <= 390]).toEqual([true, true]);
  }
});
