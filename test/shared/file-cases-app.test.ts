// The clinics' files in the built app, one after another on one page. Each must give what the command gives.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { differences, useApp } from '../browser/app-support.js';
import { cliPath } from '../support/cli.js';
import { argumentsOf, fileCases, pathOf } from './file-cases.js';

const openApp = useApp();

/** Gives a field the value of its flag, whichever kind of control it has. */
async function answer(page, key, value) {
  const field = page.locator(`#field-${key}`);
  const tag = await field.evaluate((own) => {
    for (const fold of [own.closest('details'), own.querySelector('details')]) if (fold) fold.open = true;
    return own.classList.contains('slots') ? 'SLOTS' : own.tagName;
  });
  if (tag === 'SELECT') return field.selectOption(value);
  if (tag === 'SLOTS') return field.locator('select').first().selectOption(value);
  if (tag !== 'FIELDSET') return field.fill(value).then(() => field.blur());
  await field.getByRole('checkbox').first().waitFor();
  const ticked = field.getByRole('checkbox', { checked: true });
  while ((await ticked.count()) > 0) await ticked.first().dispatchEvent('click');
  for (const item of value.split(','))
    await field
      .locator('label', { has: page.getByText(item, { exact: true }) })
      .locator('input')
      .dispatchEvent('click');
}

async function expectAsCommand(app, one, name) {
  const { page, folder } = app;
  const { command, options, gives, says, stops, cohort } = one;
  const args = argumentsOf(one, folder, name);
  // The app inspects a file in any job.
  const job = command === 'inspect' ? 'roc' : command;
  await page.evaluate((hash) => location.assign(hash), `#${job}`);
  await page.locator('.job-title', { hasText: titles[job] }).waitFor();
  if (cohort) {
    await page.locator('.model-picker input[type=file]').setInputFiles(join(folder, 'model.json'));
    await page.locator('.model-picker .help', { hasText: 'model.json' }).waitFor();
  }
  await app.dropBytes(name, readFileSync(pathOf(one)));
  const printing = promisify(execFile)(process.execPath, [cliPath, ...args, '--json'], {
    cwd: folder,
    maxBuffer: 2 ** 28,
  })
    .then(({ stdout }) => JSON.parse(stdout))
    .catch(({ stderr }) => stderr);
  await page.locator('.file', { hasText: name }).waitFor();
  const fault = page.locator('.fault');
  const choices = page.getByRole('heading', { name: 'Choices' });
  await choices.or(fault).first().waitFor();
  if (command !== 'inspect' && (await choices.isVisible())) {
    for (const [key, value] of Object.entries(options)) await answer(page, key, value);
    await app.button('Run').click();
    await page.locator('.result:not([aria-busy=true]):not(:has(.stale)) .reported').or(fault).first().waitFor();
  }
  const printed = await printing;
  if (stops) {
    for (const text of [await fault.innerText(), printed]) expect(text).toMatch(stops);
    return;
  }
  expect(await fault.allInnerTexts()).toEqual([]);
  if (command === 'inspect') {
    const names = await page.locator('#field-outcome option').evaluateAll((all) => all.map(({ value }) => value));
    expect(names.slice(1)).toEqual(printed.columns.map((column) => column.name));
    return;
  }
  const own = JSON.parse(await app.save('Whole result (JSON)'));
  // The app ticks the groups that the command takes by default, and so lists them among its options.
  const found = differences(own, printed).filter((text) => options.groups || !text.includes('.options.groups:'));
  expect(found.slice(0, 5)).toEqual([]);
  gives?.(own);
  if (says) expect(await app.report.textContent()).toMatch(says);
}

const titles = {
  derive: 'Build indices',
  score: 'Score patients',
  validate: 'Check an index',
  roc: 'Compare markers',
  fallible: 'My reference is imperfect',
  latent: 'I have no gold standard',
};

test('each file gives in the app what it gives in the command', async () => {
  const app = await openApp();
  app.page.setDefaultTimeout(15_000);
  const failures = [];
  // Under a new name, a file inherits no answers from the last.
  for (const [at, one] of fileCases.entries())
    await expectAsCommand(app, one, `${at}-${basename(one.file)}`).catch((error) =>
      failures.push(`${one.command} ${one.file}: ${error.message} ${JSON.stringify(error.actual)}`),
    );
  expect(failures).toEqual([]);
}, 600_000);
