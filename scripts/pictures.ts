// Follows docs/example.md in the built app, and saves the manual's pictures. Run with `npx tsx` after a build.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { launchChromium, openFile } from '../test/support/browser.js';

const baseRates = { Schizophrenia: '30', Depression: '120' };
const scores = { RC6: '8', COG: '3', 'PSYC-r': '9', SFD: '1', STW: '4' };
const validity = { CNS: '1', 'VRIN-r': '49', 'TRIN-r': '55T', 'F-r': '89', 'Fp-r': '64' };

const downloads = mkdtempSync(join(tmpdir(), 'diffdx-'));
const browser = await launchChromium();

async function open(path: string, width: number, height: number): Promise<Page> {
  return (await openFile(browser, resolve(path), { viewport: { width, height } })).page;
}

function button(page: Page, name: string): Locator {
  return page.getByRole('button', { name, exact: true });
}

async function chooseFile(app: Page, path: string): Promise<void> {
  await app.locator('input[type=file]:not([accept=".json"])').first().setInputFiles(path);
  await app.getByRole('heading', { name: 'Choices' }).waitFor();
}

async function run(app: Page): Promise<void> {
  await button(app, 'Run').click();
  await app.locator('.result:not([aria-busy=true]) .reported').waitFor({ timeout: 300_000 });
}

async function fill(calculator: Page | FrameLocator, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values))
    await calculator.getByRole('textbox', { name: new RegExp(`^${name}\\b`) }).fill(value);
}

async function build(app: Page): Promise<void> {
  await app.getByRole('link', { name: 'Build indices' }).click();
  await chooseFile(app, 'data/synthetic-cohort.csv');
  const diagnoses = app.getByRole('group', { name: 'Diagnoses to tell apart' });
  for (const box of await diagnoses.getByRole('checkbox').all()) await box.uncheck();
  for (const name of Object.keys(baseRates)) await diagnoses.getByRole('checkbox', { name }).check();
  await app.screenshot({ path: 'docs/example/file.png' });

  await app.getByLabel('Kind of score').selectOption('points');
  await run(app);
  await app.locator('.report .note').first().screenshot({ path: 'docs/example/verdict.png' });
  await app.locator('.report figure', { hasText: 'SvD: points' }).screenshot({ path: 'docs/example/points.png' });
}

async function check(app: Page): Promise<void> {
  await app.getByRole('link', { name: 'All jobs' }).click();
  await app.getByRole('link', { name: 'Check an index in my clinic' }).click();
  await app.locator('#model').selectOption({ index: 1 });
  await chooseFile(app, 'data/synthetic-clinic.csv');
  await run(app);
  await app.locator('.report .note').first().screenshot({ path: 'docs/example/check.png' });
}

async function exportCalculator(app: Page): Promise<string> {
  await button(app, 'Score one patient').click();
  await fill(app.frameLocator('iframe'), baseRates);
  await button(app, 'Export').click();
  const [download] = await Promise.all([
    app.waitForEvent('download'),
    button(app, 'Calculator for any browser').click(),
  ]);
  const path = join(downloads, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

try {
  const app = await open('dist/app.html', 1200, 990);
  await app.getByRole('link', { name: 'Build indices' }).waitFor();
  await app.screenshot({ path: 'docs/app.png' });
  await app.setViewportSize({ width: 1100, height: 880 });
  await build(app);
  await check(app);

  const calculator = await open(await exportCalculator(app), 1100, 800);
  await fill(calculator, { ...scores, ...validity });
  await calculator.screenshot({ path: 'docs/example/calculator.png', fullPage: true });
} finally {
  await browser.close();
  rmSync(downloads, { recursive: true });
}
