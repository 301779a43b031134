// The FHIR export in LHC-Forms, the form filler of the US National Library of Medicine.
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportModel } from '../../src/export/export.js';
import { programOf } from '../../src/export/program.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { score } from '../../src/scoring/score.js';
import { launchChromium, openFile } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';
import { formulaModel, pointModel, randomProtocols } from '../support/exports.js';

const path = join(scratchFolder(), 'filler.html');
let browser: Awaited<ReturnType<typeof launchChromium>>;

beforeAll(async () => {
  const scripts = ['webcomponent/assets/lib/zone.min.js', 'webcomponent/lhc-forms.js', 'fhir/R4/lformsFHIR.min.js'].map(
    (name) => `<script src="${pathToFileURL(resolve('node_modules/lforms/dist/lforms', name))}"></script>`,
  );
  writeFileSync(path, `<!doctype html><meta charset="utf-8"><div id="form"></div>${scripts.join('')}`);
  browser = await launchChromium();
});
afterAll(() => browser.close());

const baseRates = { Schizophrenia: 30, Bipolar: 45 };

test.each([
  ['the built-in model, with base rates built in', () => mmpi2rf, true],
  ['a point score with a category, with base rates typed in', pointModel, false],
  ['a formula with bands and decimals', formulaModel, true],
])('%s gives what score gives', async (_, makeModel, areRatesBuiltIn) => {
  const whole = makeModel();
  const model = { ...whole, indices: whole.indices.slice(0, 1) };
  const questionnaire = JSON.parse(exportModel(model, 'fhir', areRatesBuiltIn ? { baseRates } : {}).content);
  const { entries, rates, steps } = programOf({ model, rates: [] });
  const { page, problems } = await openFile(browser, path);
  await page.evaluate((form) => LForms.Util.addFormToPage(form, 'form', { fhirVersion: 'R4' }), questionnaire);
  const box = (linkId) => page.locator(`input[id="${linkId}/1"]`);
  const type = async (linkId, text, isChoice = false) => {
    await box(linkId).fill('');
    if (!isChoice || !text) await box(linkId).fill(text);
    else {
      await box(linkId).click();
      await page.locator('#completionOptions li').filter({ hasText: text }).first().click();
    }
    await box(linkId).blur();
  };
  if (!areRatesBuiltIn) for (const { name, group } of rates) await type(name, String(baseRates[group]));

  // The second is the first with a gap, and the third must recover from that.
  const [first, , third] = randomProtocols(model, { typed: true, chosen: true }).slice(4);
  const statuses = [];
  for (const cells of [first, first.with(-1, ''), third]) {
    for (const [at, { key, levels }] of entries.entries()) await type(key, cells[at], !!levels);
    const row = Object.fromEntries(entries.map(({ name }, at) => [name, cells[at]]));
    const [{ status, raw, probability }] = score(model, [row], { baseRates }).results;
    const shown = (ending) =>
      box(steps.find(({ title }) => title?.startsWith(`${model.indices[0].name} ${ending}`)).name).inputValue();
    const number = async (ending) => Number.parseFloat(await shown(ending));
    const near = (value) => (value === null ? Number.NaN : expect.closeTo(value, 7));
    await expect
      .poll(async () => [await shown('status'), await number('raw'), await number('probability')], { timeout: 20_000 })
      .toEqual([status.split(':')[0], near(raw), near(probability)]);
    statuses.push(status.split(':')[0]);
  }
  expect(statuses).toEqual(expect.arrayContaining(['scored', 'incomplete']));
  await page.close();
  expect(problems).toEqual([]);
});
