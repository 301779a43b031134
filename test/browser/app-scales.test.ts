import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useApp } from './app-support.js';

const openApp = useApp();
const key = readFileSync('data/synthetic-instrument.csv', 'utf8');

async function attach(app, text) {
  const path = join(app.folder, 'my key.csv');
  writeFileSync(path, text);
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    app.button('Open a sheet or description of your own').click(),
  ]);
  await chooser.setFiles(path);
  await expect.poll(() => app.field('Instrument').inputValue()).toBe('my key.csv');
}

test("scores a questionnaire from a sheet, names the sheet's faulty row, and gives the command's numbers", async () => {
  const app = await openApp();
  await app.choose('Score a questionnaire');
  await app.drop('data/synthetic-items.csv');
  await attach(app, key.replace('q3; q6', 'q3; q66'));
  await app.button('Run').click();
  expect(await app.page.locator('.fault').innerText()).toMatch(/my key.csv, row 2.*"q66" is not among/s);

  await attach(app, key.replace('q3; q6', 'q3'));
  await app.page.locator('.fault').waitFor({ state: 'detached' });
  await app.run();
  expect(await app.report.innerText()).toContain('In LOW, q6 runs against the other items.');
  expect(String(await app.save('Tables (CSV)'))).toMatch(/^id,LOW,LOW z,LOW T,WORRY,DRIVE/);
  await app.expectSameAsCommand();
});

test('builds indices from items', async () => {
  const app = await openApp();
  await app.choose('Build indices');
  await app.drop('data/synthetic-items.csv');
  await attach(app, key);
  await app.run();
  const { model } = await app.expectSameAsCommand();
  expect(model.inputs.find(({ name }) => name === 'DRIVE').itemKey.gaps).toBe(1);
});
