import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { afterAll, expect, test } from 'vitest';
import { probability } from '../../src/core/wording.js';
import { exportModel } from '../../src/export/export.js';
import { programOf } from '../../src/export/program.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { riskText } from '../../src/scoring/phrases.js';
import { launchChromium, openFile } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';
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
    send(menu ?? document.querySelectorAll('#differential input')[at], 'change');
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
  const results = scoreByCommand(folder, model, protocols, baseRates);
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
