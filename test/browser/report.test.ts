import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { renderHtml } from '../../src/report/html.js';
import { launchChromium, openFile } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';
import { everyBlock } from '../support/report.js';

const path = join(scratchFolder(), 'report.html');

test('details unfold on a click, and print in full within the width of A4', async () => {
  writeFileSync(path, renderHtml(everyBlock));
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  // A4 less margins of 15 mm.
  const { page, problems } = await openFile(browser, path, { viewport: { width: 680, height: 900 } });
  const isShown = () => page.getByText('Folded words.').isVisible();
  for (const expected of [false, true]) {
    expect(await isShown()).toBe(expected);
    await page.locator('summary').click();
  }
  await page.emulateMedia({ media: 'print' });
  expect(await isShown()).toBe(true);
  const { x, width } = await page.locator('table').boundingBox();
  expect(x + width).toBeLessThanOrEqual(680);
  expect(problems).toEqual([]);
});
