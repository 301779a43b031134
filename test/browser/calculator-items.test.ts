import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { exportModel } from '../../src/export/export.js';
import { derive } from '../../src/indices/derive.js';
import { readTable } from '../../src/read/read.js';
import { score } from '../../src/scoring/score.js';
import { launchChromium, openFile } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';

const browser = await launchChromium();
afterAll(() => browser.close());
const path = join(scratchFolder(), 'calculator.html');
const example = (name) => readTable(readFileSync(`data/synthetic-${name}.csv`), `synthetic-${name}.csv`);

test('the calculator takes items for one scale and scores for others, and refuses a score that its items contradict', async () => {
  const options = { diagnosis: 'diagnosis', instrument: await example('instrument'), resamples: 200 };
  const { model } = derive(await example('items'), options);
  writeFileSync(path, exportModel(model, 'html').content);
  const { page, problems } = await openFile(browser, path);
  const field = (name) => page.locator('.field', { has: page.getByText(name, { exact: true }) });
  const result = () => page.locator('#result').innerText();

  for (const { name } of model.inputs.filter(({ name }) => name !== 'DRIVE'))
    await field(name).locator('input').fill('6');
  await page.getByText('Or enter the answers').click();
  for (const item of [11, 12, 13, 15]) await field(`q${item}`).locator('select').selectOption('1 (true)');
  expect(await result()).toContain('DRIVE lacks 2 of its 6 items');
  await field('q16').locator('select').selectOption('0 (false)');

  // Four of the five answers are the keyed ones: 6 × 4 / 5.
  expect(await field('DRIVE').innerText()).toContain('from the items: 4.8');
  expect(await result()).toContain(score(model, [{ LOW: 6, WORRY: 6, DRIVE: 4.8 }]).results[0].label);
  expect(await result()).toContain('DRIVE is prorated for 1 unanswered item');

  await field('DRIVE').locator('input').fill('4');
  expect(await result()).toContain('DRIVE is 4, but its items give 4.8');
  await page.getByText('Next patient').click();
  expect(await field('q11').locator('select').inputValue()).toBe('');
  expect(problems).toEqual([]);
});
