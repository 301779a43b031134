import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();

const markerRows = (count, cell = (row) => (row * 7) % 23) =>
  Array.from({ length: count }, (_, row) => `${1 + (row % 2)},${cell(row)}`).join('\n');

test('asks which of 1 and 2 is positive, beside that field and in its words', async () => {
  const app = await openApp();
  await app.choose('Compare markers');
  await app.dropBytes('coded.csv', `status,score\n${markerRows(40)}`);
  await app.group('Positive value').waitFor();
  await app.button('Run').click();
  const message = await app.group('Positive value').getByRole('alert').innerText();
  expect(message).toContain('Say which is positive');
  expect(message).not.toContain('--');
  expect(await app.page.locator(':focus').getAttribute('id')).toBe('field-positive-0');
});

test('shows the cell at fault, and reads the file again once its code is declared', async () => {
  const app = await openApp();
  await app.choose('Compare markers');
  await app.dropBytes('coded.csv', `status,score\n${markerRows(40, (row) => (row === 11 ? -999 : row % 9))}`);
  await app.group('Positive value').getByLabel('status').selectOption('2');
  await app.button('Run').click();
  const fault = app.page.locator('.field', { hasText: 'Missing-value codes' }).getByRole('alert');
  expect(await fault.locator('tr:has(mark)').innerText()).toMatch(/^13\s+2\s+-999$/);
  await app.page.keyboard.type('-999');
  await app.page.keyboard.press('Enter');
  await app.finished();
  await app.expectSameAsCommand();
});

test('says why a file or a model cannot be read', async () => {
  const app = await openApp();
  await app.choose('Score patients');
  await app.dropBytes('old.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'));
  await app.page.getByRole('alert').getByText('Save it as .xlsx').waitFor();
  await app.dropBytes('other.json', '{}');
  await app.page.getByRole('alert').getByText('not a diffdx model').waitFor();
});

test('marks a ragged row and scores the rest, as the command does', async () => {
  const app = await openApp();
  const lines = readFileSync('data/synthetic-patients.csv', 'utf8').trim().split('\n');
  lines[2] = lines[2].replace(',', ',7,');
  await app.choose('Score patients');
  await app.dropBytes('ragged.csv', lines.join('\n'));
  await app.field('Index').selectOption('SvB');
  await app.run();
  const { results } = await app.expectSameAsCommand();
  expect(results.slice(0, 3).map(({ status }) => status === 'scored')).toEqual([true, false, true]);
});

test('keeps odd names as text, in the page and in the shell', async () => {
  const app = await openApp();
  await app.choose('Compare markers');
  const names = ['<b>bold</b>', 'cost, in $US', 'the "nurse\'s" score!', '__proto__', '-dash'];
  const header = ['outcome', ...names].map((name) => `"${name.replaceAll('"', '""')}"`).join(',');
  const rows = markerRows(40, (row) => names.map((_, at) => (row * (at + 3)) % 17));
  await app.dropBytes("Zoë's data (1).csv", `${header}\n${rows}`);
  await app.group('Positive value').getByLabel('outcome').selectOption('1');
  await app.run();
  expect(await app.page.locator('main b').count()).toBe(0);
  expect(await app.page.locator('.command code').count()).toBe(3);
  expect((await app.expectSameAsCommand()).markers.map(({ name }) => name)).toEqual(names);
});

test("lets none of an example's made-up figures reach the user's own file", async () => {
  const app = await openApp();
  await app.button('Run an example: Score patients').click();
  await app.finished();
  expect(await app.field('Bipolar').inputValue()).toBe('45');
  await app.drop('data/synthetic-clinic.csv');
  await app.page.getByText('The first rows').waitFor();
  expect(await app.field('Bipolar').inputValue()).toBe('');
});

test('cancels a run by ending its workers, and can run again', async () => {
  const app = await openApp();
  await app.choose('Build indices');
  await app.drop('test/browser/app-files/synthetic-cohort.sav');
  await app.page.getByText('More options').click();
  await app.field('Cross-validation repeats').fill('1000');
  await app.button('Run').click();
  await app.page.locator('.run-bar').getByText('Cross-validating').waitFor();
  await expect.poll(() => app.page.workers().length, { timeout: 30_000 }).toBeGreaterThan(1);
  await app.button('Cancel').click();
  await expect.poll(() => app.page.workers().length, { timeout: 30_000 }).toBe(0);
  await app.field('Cross-validation repeats').fill('1');
  await app.run();
});

test('scores 100,000 rows, draws only the first, and saves them all', async () => {
  const app = await openApp();
  const [header, ...rows] = readFileSync('data/synthetic-patients.csv', 'utf8').trim().split('\n');
  await app.choose('Score patients');
  await app.dropBytes(
    'many.csv',
    [header, ...Array.from({ length: 100_000 }, (_, at) => rows[at % rows.length])].join('\n'),
  );
  await app.field('Index').selectOption('SvB');
  await app.run();
  expect(await app.report.locator('tr').count()).toBeLessThan(1000);
  expect(
    String(await app.save('Tables (CSV)'))
      .trim()
      .split('\n'),
  ).toHaveLength(100_001);
});

test('a wrong column is marked at its own field, and the mark goes with the mend', async () => {
  const app = await openApp();
  await app.choose('Check an index in my clinic');
  await app.drop('data/synthetic-clinic.csv');
  await app.field('Diagnosis column').selectOption('site');
  await app.button('Run').click();
  await app.page.locator('.field:has(#field-diagnosis)').getByRole('alert').waitFor();
  await app.field('Diagnosis column').selectOption('diagnosis');
  await app.page.getByRole('alert').waitFor({ state: 'detached' });
});
