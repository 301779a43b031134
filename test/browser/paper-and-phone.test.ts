import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { derive, exportModel, mmpi2rf, presentTable, renderHtml, table } from '../../src/index.js';
import { launchChromium, openFile } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';
import { cohort } from '../support/cohort.js';

const path = join(scratchFolder(), 'page.html');
const rows = cohort({ sizes: { Schizophrenia: 90, Bipolar: 90 }, predictors: 8 });
const { model } = derive(rows, { diagnosis: 'dx', method: 'points', repeats: 1, resamples: 200 });

const browser = await launchChromium();
afterAll(() => browser.close());

test.each([
  ['the published indices', mmpi2rf, {}],
  ['four base rates', mmpi2rf, { index: 'SvD', rbr: [0.1, 0.3, 0.5, 0.7] }],
  ['a point score', model, { rbr: 0.2 }],
  ['a point score at three base rates', model, { rbr: [0.1, 0.25, 0.5] }],
])('a phone shows the lookup probabilities of %s without scrolling', async (_, own, options) => {
  writeFileSync(path, renderHtml(presentTable(table(own, options))));
  const { page } = await openFile(browser, path, { viewport: { width: 390, height: 720 } });
  const room = await page
    .locator('th', { hasText: /^Pr\(/ })
    .evaluateAll((cells) =>
      cells.map((cell) => cell.closest('.scroll').getBoundingClientRect().right - cell.getBoundingClientRect().right),
    );
  expect(room.length).toBeGreaterThan(1);
  expect(Math.min(...room)).toBeGreaterThanOrEqual(0);
});

test.each(['A4', 'Letter'])('a score card prints on one %s page', async (format) => {
  writeFileSync(path, exportModel(model, 'card').content);
  // A4 less the card's margins.
  const { page, problems } = await openFile(browser, path, { viewport: { width: 710, height: 900 } });
  await page.emulateMedia({ media: 'print' });
  expect((await page.locator('.totals').boundingBox()).width).toBeLessThanOrEqual(710);
  const pdf = (await page.pdf({ format })).toString('latin1');
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
  expect(problems).toEqual([]);
});
