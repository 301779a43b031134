// The pages in Firefox, which Playwright cannot drive. Each job runs once; the details are tested in Chromium.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { jobs } from '../../src/app/jobs.js';
import { cliPath, diffdx, diffdxJson, scratchFolder } from '../support/cli.js';
import { differences } from './app-support.js';

const folder = scratchFolder();
const problems = [];
let browser: Awaited<ReturnType<typeof puppeteer.launch>>;
let page: Awaited<ReturnType<typeof browser.newPage>>;

/** Runs in every page and frame. What the policy blocks, there or in a worker, becomes an error; a download is kept. */
function watch() {
  const complain = () =>
    addEventListener('securitypolicyviolation', ({ blockedURI, lineNumber, columnNumber }) => {
      throw new Error(`The policy blocked ${blockedURI} at ${lineNumber}:${columnNumber}`);
    });
  complain();
  const { createObjectURL } = URL;
  window.Blob = new Proxy(Blob, {
    construct: (Own, [parts, options]) =>
      new Own(options?.type === 'text/javascript' ? [`(${complain})();`, ...parts] : parts, options),
  });
  URL.createObjectURL = (blob) => {
    if (blob.type !== 'text/javascript') window.saved = blob;
    return createObjectURL(blob);
  };
  HTMLAnchorElement.prototype.click = () => {};
}

beforeAll(async () => {
  cpSync('data', folder, { recursive: true });
  const executablePath =
    process.env.FIREFOX ?? execSync('command -v firefox-esr || command -v firefox').toString().trim();
  browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  page = await browser.newPage();
  page.setDefaultTimeout(150_000);
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  await page.evaluateOnNewDocument(watch);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(pathToFileURL(resolve('dist/app.html')).href);
});
afterEach(() => expect(problems.splice(0)).toEqual([]));
afterAll(() => browser.close());

const press = (text) => page.locator(`::-p-xpath(//button[normalize-space() = "${text}"])`).click();
const textOf = (selector, frame = page) => frame.$eval(selector, ({ textContent }) => textContent);

async function open(route, title) {
  await page.waitForSelector('h1');
  await page.evaluate((hash) => location.assign(`#${hash}`), route);
  await page.waitForFunction((wanted) => document.title.startsWith(wanted), {}, title);
}

async function finished() {
  await page.waitForSelector('.result:not([aria-busy=true]) .reported, .fault');
  expect(await page.$$eval('.fault', (faults) => faults.map(({ textContent }) => textContent))).toEqual([]);
}

async function save(label, menu = 'Save') {
  await page.evaluate(() => delete window.saved);
  await press(menu);
  await press(label);
  await page.waitForFunction(() => window.saved || document.querySelector('.fault'));
  return Buffer.from(await page.evaluate(async () => (await window.saved.bytes()).toBase64()), 'base64');
}

async function expectSameAsCommand() {
  const own = JSON.parse(await save('Whole result (JSON)'));
  const script = `diffdx() { "${process.execPath}" "${cliPath}" "$@"; }; ${await textOf('.command code')} --json`;
  const printed = execFileSync('sh', ['-c', script], { cwd: folder, stdio: 'pipe', maxBuffer: 2 ** 28 });
  expect(differences(own, JSON.parse(printed)).slice(0, 5)).toEqual([]);
}

// A smaller cohort than derive's example is run below.
const withExamples = jobs.filter(({ name, example }) => example && name !== 'derive');

test.each(withExamples.map(({ name, title }) => [name, title]))(
  "the example of %s gives the command's numbers",
  async (name, title) => {
    await open(`${name}/example`, title);
    await finished();
    await expectSameAsCommand();
  },
);

test('builds an index from an SPSS file, and saves it for Word and Excel', async () => {
  await open('derive', 'Build indices');
  cpSync('test/browser/app-files/synthetic-cohort.sav', join(folder, 'cohort.sav'));
  await (await page.$('.file input')).uploadFile(join(folder, 'cohort.sav'));
  await page.waitForSelector('#field-diagnosis, .fault');
  await press('Run');
  await finished();
  await expectSameAsCommand();
  const pictures = Object.entries(unzipSync(await save('Report (Word)'))).filter(([name]) => name.endsWith('.png'));
  // A blank picture would be far smaller.
  expect(Math.min(...pictures.map(([, bytes]) => bytes.length))).toBeGreaterThan(15_000);
  expect(pictures.length).toBeGreaterThan(0);
  expect(unzipSync(await save('Excel workbook', 'Export'))).toHaveProperty(['xl/workbook.xml']);
  await save('Everything (zip)');
});

async function expectScores(frame) {
  const [names, values] = readFileSync('data/synthetic-patients.csv', 'utf8')
    .split('\n')
    .map((line) => line.split(','));
  await frame.waitForSelector('#fields input');
  for (const field of await frame.$$('#fields .field'))
    await (await field.$('input')).type(values[names.indexOf(await textOf('b', field))] ?? '1');
  const [scored] = diffdxJson(['score', 'mmpi-2-rf', 'data/synthetic-patients.csv']).results;
  expect(await textOf('#result', frame)).toContain(scored.label);
}

test('the calculator scores inside the app, and its base rates reach the lookup table', async () => {
  await open('calculator', 'Score one patient');
  await expectScores(await (await page.waitForSelector('iframe')).contentFrame());
  await open('table', 'Lookup tables');
  await finished();
  expect(await textOf('.slider output')).toBe('50% Schizophrenia, 50% Bipolar');
});

test('the exported calculator scores', async () => {
  diffdx(['export', 'mmpi-2-rf', '--out', join(folder, 'calculator.html')]);
  await page.goto(pathToFileURL(join(folder, 'calculator.html')).href);
  await expectScores(page);
});
