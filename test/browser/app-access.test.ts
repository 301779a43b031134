import axe from 'axe-core';
import { expect, test } from 'vitest';
import { jobs } from '../../src/app/jobs.js';
import { readOptions } from '../../src/read/options.js';
import { useApp } from './app-support.js';

const openApp = useApp();
const phone = { width: 360, height: 740 };

/** With every fold open. The cells of a report's long tables are all alike, and checking each would take minutes. */
async function expectAccessible(page) {
  const found = await page.evaluate(`${axe.source};
    for (const fold of document.querySelectorAll('main details')) fold.open = true;
    for (const row of document.querySelectorAll('.report tbody tr:nth-child(n + 3)')) row.remove();
    axe.run({ iframes: false, resultTypes: ['violations'] }).then(({ violations }) => violations)`);
  const serious = found.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** A report names a field by its label between curly quotes, or by its key if the job lacks it. */
const fieldNames = [readOptions, ...jobs.map(({ analysis }) => analysis.options)].flatMap((set) =>
  Object.entries(set).flatMap(([key, { label }]) => [key, label]),
);

async function expectNamedFieldsShown({ page, report }) {
  const quoted = [...(await report.textContent()).matchAll(/“([^”:]+)[^”]*”/g)];
  const links = report.locator('a[href^="#field-"]');
  expect(await links.allTextContents()).toEqual(
    quoted.filter(([, name]) => fieldNames.includes(name)).map(([whole]) => whole),
  );
  for (const link of await links.all()) {
    await link.dispatchEvent('click');
    expect(await page.locator('.field :focus').isVisible()).toBe(true);
  }
}

test('runs each example in one click, and every result is accessible and fits a phone', async () => {
  const app = await openApp(phone);
  await expectAccessible(app.page);
  const examples = app.page.getByRole('button', { name: 'Run an example' });
  const count = jobs.filter(({ example }) => example).length;
  expect(await examples.count()).toBe(count);
  for (let at = 0; at < count; at++) {
    await examples.nth(at).click();
    await app.finished();
    expect(await app.report.innerText()).not.toMatch(/\s--[a-z]/);
    await expectNamedFieldsShown(app);
    await expectAccessible(app.page);
    await app.page.getByRole('link', { name: 'All jobs' }).click();
  }
});

test('the empty, read, faulty, lookup and calculator screens are accessible', async () => {
  const app = await openApp();
  await app.choose('Compare markers');
  await expectAccessible(app.page);
  await app.dropBytes('typo.csv', 'outcome,score\n1,4\n0,3\n1,5x\n0,2\n1,6\n');
  await app.group('Markers').waitFor();
  await app.button('Run').click();
  await app.page.locator('.fault mark').waitFor();
  await expectAccessible(app.page);
  await app.page.goBack();
  await app.choose('Lookup tables');
  await app.button('Save').click();
  await expectAccessible(app.page);
  await app.page.goBack();
  await app.choose('Score one patient');
  await expectAccessible(app.page);
});

test('goes from the first screen to a saved report by keyboard alone', async () => {
  const app = await openApp();
  const { keyboard } = app.page;
  const tabTo = async (target) => {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(40);
      await keyboard.press('Tab');
    }
  };
  const pressOn = async (target, key) => {
    await tabTo(target);
    await keyboard.press(key);
  };
  await pressOn(app.page.getByRole('link', { name: 'Compare markers' }), 'Enter');
  const [chooser] = await Promise.all([
    app.page.waitForEvent('filechooser'),
    pressOn(app.button('Choose a file'), 'Enter'),
  ]);
  await chooser.setFiles('data/synthetic-markers.csv');
  await pressOn(app.group('Positive value').getByRole('combobox'), 'ArrowDown');
  await pressOn(app.group('Markers where lower means positive').getByLabel('memory'), 'Space');
  await pressOn(app.button('Run'), 'Enter');
  await app.finished();
  expect(await app.page.locator('.command code').innerText()).toMatch(/diagnosis=Dementia.* --lower memory/);
  await pressOn(app.button('Save'), 'Enter');
  expect(String(await app.downloaded(() => pressOn(app.button('Report (web page)'), 'Enter')))).toContain('ptau');
});
