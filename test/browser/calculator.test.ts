import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { afterAll, expect, test } from 'vitest';
import { probability } from '../../src/core/wording.js';
import { calculatorPage } from '../../src/export/calculator.js';
import { calculatorChange } from '../../src/export/calculator-state.js';
import { exportModel } from '../../src/export/export.js';
import { programOf } from '../../src/export/program.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { riskText } from '../../src/scoring/phrases.js';
import { score } from '../../src/scoring/score.js';
import { launchChromium, openFile } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';
import { sixDiagnoses } from '../support/differential.js';
import { awkwardModel, exportCases, randomProtocols, scoreByCommand, wideModel } from '../support/exports.js';

const scratch = scratchFolder();
const browser = await launchChromium();
afterAll(() => browser.close());

async function open(model, pageOptions, options) {
  const folder = mkdtempSync(join(scratch, 'page-'));
  writeFileSync(join(folder, 'calculator.html'), exportModel(model, 'html', options).content);
  return { folder, ...(await openFile(browser, join(folder, 'calculator.html'), pageOptions)) };
}

/** Runs in the page: enters each patient on each differential, and reads what is shown. */
function enterAll({ patients, indices }) {
  const send = (control, type) => control.dispatchEvent(new Event(type, { bubbles: true }));
  const shown = patients.map(() => []);
  for (let at = 0; at < indices; at++) {
    const menu = document.querySelector('#differential select');
    if (menu) menu.value = at;
    send(menu ?? document.querySelector(`#differential input[value="${at}"]`), 'change');
    patients.forEach((patient, row) => {
      const cells = new Map(patient);
      const controls = [...document.querySelectorAll('#fields input, #fields select')];
      for (const control of controls) {
        const name = control.labels[0].querySelector('b').textContent;
        const cell = cells.get(`${control.id.startsWith('rate')}${name}`) ?? '';
        if (control.options)
          control.selectedIndex = [...control.options].findIndex(
            ({ text }) => text.toLowerCase() === cell.toLowerCase(),
          );
        else control.value = cell;
      }
      send(controls[0], 'input');
      const figures = [...document.querySelectorAll('dd')].map(({ textContent }) => textContent);
      shown[row].push({ figures, text: document.querySelector('#result').textContent });
    });
  }
  return shown.flat();
}

async function fillAll(page, model, baseRates) {
  const names = programOf({ model, rates: [] }).entries.map(({ name }) => `false${name.replace('\n', ' ')}`);
  const rates = Object.entries(baseRates).map(([name, rate]) => [`true${name}`, String(rate)]);
  return (protocols) => {
    const patients = protocols.map((cells) => [...cells.map((cell, at) => [names[at], cell]), ...rates]);
    return page.evaluate(enterAll, { patients, indices: model.indices.length });
  };
}

test.each(exportCases())('the page agrees with score on %s', async (_, model, baseRates) => {
  const { page, problems, folder } = await open(model);
  const protocols = randomProtocols(model, { chosen: true });
  const shown = await (await fillAll(page, model, baseRates))(protocols);
  const { results } = scoreByCommand(folder, model, protocols, baseRates);
  expect(shown).toHaveLength(results.length);
  results.forEach(({ status, label, raw, probability: p, publishedRisk: risk, subindices, validity }, at) => {
    const { figures, text } = shown[at];
    expect(text).not.toMatch(/--na|--keep|NaN|undefined/);
    expect(figures.length > 0).toBe(status === 'scored');
    if (status !== 'scored') return;
    const rounded = String(Math.round(100 * raw) / 100);
    const leading = [
      ...(label === null ? [rounded] : [label, `raw ${rounded}`]),
      ...(risk === undefined
        ? [p === null ? '–' : probability(p)]
        : [riskText(risk), "in the source's population", ...(p === null ? [] : [probability(p)])]),
    ];
    expect(figures.slice(0, leading.length)).toEqual(leading);
    expect(figures.slice(figures.length - 2 * subindices.length).filter((_, j) => j % 2 === 0)).toEqual(
      subindices.map((own) => own.label ?? '–'),
    );
    expect(text.includes('Validity was not checked')).toBe(Boolean(validity?.startsWith('not checked')));
  });
  expect(await page.locator('img').count()).toBe(0);
  expect(problems).toEqual([]);
});

test('it starts blank, works by keyboard alone, and stores nothing', async () => {
  const { page } = await open(mmpi2rf);
  const values = () =>
    page.locator('#fields input').evaluateAll((all) =>
      all
        .map(({ value }) => value)
        .join(' ')
        .trim(),
    );
  expect(await values()).toBe('');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowUp');
  for (const text of ['0', '50', '57T', '60', '60', '6', '0', '4', '40%', '60%']) {
    await page.keyboard.press('Tab');
    await page.keyboard.type(text);
  }
  // Table 6 has 10S and .52 at a raw score of -60.
  expect(await page.getByRole('status').textContent()).toMatch(/^SvB is 10S.* \.5[23] for Schizophrenia/);
  expect(await page.locator('#result svg[role=img]').count()).toBe(2);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  expect(await values()).toBe('40% 60%');
  expect(
    await page.evaluate(() => [localStorage.length, sessionStorage.length, document.cookie, location.hash]),
  ).toEqual([0, 0, '', '']);
  await page.reload();
  expect(await values()).toBe('');
});

test('a wrong entry is explained beside its field, and gives no result', async () => {
  const { page } = await open(mmpi2rf, {}, { baseRates: { SCZ: 30, BD: 45 } });
  const field = (name) => page.getByRole('textbox', { name: new RegExp(`^${name}`) });
  for (const [name, text] of [
    ['RC6', '70'],
    ['SFD', '0'],
    ['ACT', '4'],
  ])
    await field(name).fill(text);
  expect(await page.locator('.fault:not(:empty)').textContent()).toContain('probably a T score');
  expect(await page.locator('dd').count()).toBe(0);
  await field('RC6').fill('6');
  expect(await page.locator('#result').textContent()).toContain('.40 Schizophrenia to .60 Bipolar');
  await field('Schizophrenia').fill('30%');
  expect(await page.locator('.fault:not(:empty)').textContent()).toContain('as percentages, or none');
  expect(await page.locator('#result').textContent()).toContain('needs local base rates');
});

test('its policy lets it fetch nothing', async () => {
  const { page } = await open(mmpi2rf);
  expect(
    await page.evaluate(() =>
      fetch('data:,x').then(
        () => 'fetched',
        () => 'blocked',
      ),
    ),
  ).toBe('blocked');
});

test.each([
  ['the built-in model', mmpi2rf],
  ['awkward names', awkwardModel()],
  ['120 inputs', wideModel()],
])('with %s it passes axe, fits a phone and prints on one page', async (_, model) => {
  const { page } = await open(model);
  const baseRates = Object.fromEntries(model.groups.map(({ name }) => [name, 20]));
  await (await fillAll(page, model, baseRates))([randomProtocols(model)[0]]);
  expect(await page.locator('#result svg[role=img]').count()).toBe(2);
  await page.evaluate(axe.source);
  for (const width of [1280, 320]) {
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  for (const format of ['A4', 'Letter'])
    expect((await page.pdf({ format })).toString('latin1').match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
});

const six = sixDiagnoses();
const phone = { viewport: { width: 390, height: 720 } };
const textbox = (page, name) => page.getByRole('textbox', { name, exact: true });
const barsOf = (page) =>
  page
    .locator('.bars tbody tr')
    .evaluateAll((rows) => rows.map(({ cells }) => [cells[0].textContent, cells[2].textContent]));
const expectedBars = (patient, options) =>
  score(six.model, [patient], { baseRates: six.baseRates, ...options }).differentials[0].diagnoses.map((own) => [
    own.name,
    probability(own.probability),
  ]);

async function enter(page, values) {
  for (const [name, value] of Object.entries(values)) await textbox(page, name).fill(String(value));
}

const inputsOf = (row) => Object.fromEntries(six.model.inputs.map(({ name }) => [name, row[name]]));

test('it takes each input once, and draws the differential that score gives, on a phone and on one page', async () => {
  const { page, problems } = await open(six.model, phone);
  const patient = inputsOf(six.rows[3]);
  expect(await page.locator('#fields .input input').count()).toBe(six.model.inputs.length);
  await enter(page, patient);
  expect(await page.locator('.ranks li').allTextContents()).toEqual(
    score(six.model, [patient]).differentials[0].diagnoses.map(({ name }) => name),
  );
  expect(await page.locator('.bars').count()).toBe(0);
  await enter(page, six.baseRates);
  expect(await barsOf(page)).toEqual(expectedBars(patient));
  const [[first]] = await barsOf(page);
  await page.getByRole('checkbox', { name: first }).check();
  expect(await barsOf(page)).toEqual(expectedBars(patient, { setAside: [first] }));

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect((await page.pdf({ format: 'Letter' })).toString('latin1').match(/\/Type\s*\/Page\b/g)).toHaveLength(1);

  for (const box of await page.getByRole('checkbox').all()) await box.check();
  expect(await page.getByRole('status').textContent()).toContain('nothing to rank');
  await page.getByRole('button', { name: 'Next patient' }).click();
  expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(0);
  expect(problems).toEqual([]);
});

test("the result bar is in a phone's window, with unchecked validity and doubtful units", async () => {
  const inputs = mmpi2rf.inputs.map(({ range: _, ...input }) => ({ ...input, observed: { min: 0, max: 5 } }));
  const { page } = await open({ ...mmpi2rf, inputs }, phone);
  for (const [name, text] of Object.entries({ RC6: '12', SFD: '0', ACT: '4' }))
    await page.getByRole('textbox', { name: new RegExp(`^${name}`) }).fill(text);
  const bar = page.getByRole('status');
  expect(await bar.textContent()).toMatch(/^Validity was not checked\. Caution: RC6 is 12.* Check its units\. SvB is/);
  for (const top of [0, 400, 1e5]) {
    await page.evaluate((y) => window.scrollTo(0, y), top);
    const { y, height } = await bar.boundingBox();
    expect([y >= 0, Math.floor(y + height) <= 720]).toEqual([true, true]);
  }
});

test('in a frame it starts from a kept state, and reports each change', async () => {
  const patient = inputsOf(six.rows[0]);
  const typed = (values) => Object.entries(values).map(([name, value]) => [name, String(value)]);
  const state = {
    index: null,
    values: typed(patient),
    rates: typed(six.baseRates),
    setAside: ['Beta'],
    reference: 'A',
  };
  const page = await browser.newPage();
  await page.evaluate(
    ([srcdoc, type]) => {
      const frame = Object.assign(document.createElement('iframe'), { srcdoc, width: 900, height: 600 });
      frame.addEventListener(type, ({ detail }) => Object.assign(globalThis, { reported: detail }));
      document.body.append(frame);
    },
    [calculatorPage({ model: six.model, rates: [] }, state), calculatorChange],
  );
  const frame = page.frameLocator('iframe');
  await frame.locator('.bars').waitFor();
  expect(await barsOf(frame)).toEqual(expectedBars(patient, { setAside: ['Beta'] }));
  await frame.getByLabel('Name or reference').fill('B');
  expect(await page.evaluate(() => globalThis.reported)).toEqual({ ...state, reference: 'B' });
  await frame.getByRole('combobox', { name: 'Differential' }).selectOption('2');
  expect(await page.evaluate(() => globalThis.reported.index)).toBe(six.model.indices[2].name);
  await frame.getByRole('button', { name: 'Next patient' }).click();
  expect(await page.evaluate(() => globalThis.reported)).toMatchObject({
    values: [],
    rates: state.rates,
    setAside: [],
  });
});
