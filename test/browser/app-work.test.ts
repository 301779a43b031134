import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cellOptions } from '../../src/accuracy/fallible/options.js';
import { diffdx } from '../support/cli.js';
import { useApp } from './app-support.js';

const openApp = useApp();

const home = (app) => app.page.getByRole('link', { name: 'All jobs' }).click();
const goTo = async (app, title) => {
  await home(app);
  await app.choose(title);
};
const isClosingWarned = (app) =>
  app.page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test("keeps the typed patient, and the clinic's base rates in every job and export", async () => {
  const app = await openApp();
  await app.choose('Score one patient');
  const calculator = app.page.frameLocator('iframe');
  const typed = () => calculator.locator('#entry input').evaluateAll((inputs) => inputs.map(({ value }) => value));
  await calculator.locator('#input-0').fill('7');
  await calculator.getByLabel('Name or reference').fill('A. N. Other');
  await calculator.locator('#rate-0').fill('10');
  await calculator.locator('#rate-1').fill('30');
  const before = await typed();

  await goTo(app, 'Lookup tables');
  await app.page.getByText('25% Schizophrenia, 75% Bipolar').waitFor();
  await app.field('Depression').fill('60');
  const exported = async (...flags) => {
    const path = join(app.folder, `${flags.length}.R`);
    diffdx(['export', 'mmpi-2-rf', ...flags, '--out', path]);
    expect(String(await app.save('R script', 'Export'))).toBe(readFileSync(path, 'utf8'));
  };
  await exported('--base-rates', 'Schizophrenia=10,Bipolar=30,Depression=60');
  await app.page.getByRole('slider').press('ArrowRight');
  await app.page.getByText('--rbr 0.26').waitFor();
  expect(await app.field('Depression').inputValue()).toBe('60');
  await exported('--index', 'SvB', '--rbr', '0.26');

  await goTo(app, 'Score one patient');
  await calculator.locator('#input-0').waitFor();
  expect(await typed()).toEqual(before);

  await home(app);
  await app.button('Run an example: Score patients').click();
  await app.finished();
  expect(await app.field('Bipolar').inputValue()).toBe('45');
  await exported();
  await app.drop('data/synthetic-patients.csv');
  await app.page.getByText('The first rows').waitFor();
  await app.run();
  expect((await app.expectSameAsCommand()).results[0].rbr).toBe(0.25);
});

test('keeps a report, and can save it, whatever is typed, dropped, cancelled or shown after it', async () => {
  const app = await openApp();
  await app.choose('Check an index in my clinic');
  await app.drop('data/synthetic-clinic.csv');
  await app.field('Index').selectOption('SvB');
  await app.run();
  const [text, saved] = [await app.report.innerText(), await app.save('Whole result (JSON)')];
  const model = await app.downloaded(() => app.button('Save the localized model').click());
  const expectKept = async () => {
    await app.page.getByText('This report is out of date').waitFor();
    expect(await app.report.innerText()).toBe(text);
    expect(await app.save('Whole result (JSON)')).toEqual(saved);
  };

  await app.page.getByText('Sheet, missing-value codes and more').click();
  await app.field('Header row').fill('x');
  await app.page.getByRole('alert').waitFor();
  await expectKept();
  await app.field('Header row').fill('');
  await app.page.getByText('More options').click();
  await app.page.getByText('This report is out of date').waitFor({ state: 'detached' });

  await app.field('Random seed').fill('1x');
  await app.button('Run').click();
  await app.page.getByRole('alert').waitFor();
  await expectKept();

  await app.field('Random seed').fill('2');
  await app.page.evaluate(async () => {
    document.querySelector('form').requestSubmit();
    await new Promise((next) => setTimeout(next));
    document.querySelector('.run-bar [type=button]').click();
  });
  await app.page.getByText('The run was stopped.').waitFor();
  await app.dropBytes('local.json', model);
  await app.page.locator('.model-picker .help', { hasText: 'local.json' }).waitFor();
  await home(app);
  await app.button('Run an example: Check an index in my clinic').click();
  await app.page.getByRole('link', { name: 'Go to your own data' }).click();
  await expectKept();
  expect(await app.field('Random seed').inputValue()).toBe('2');
});

test('warns of closing until a report on your own data is saved or printed, or typed lines are run and saved', async () => {
  const app = await openApp();
  await app.button('Run an example: Score patients').click();
  await app.finished();
  expect(await isClosingWarned(app)).toBe(false);
  await app.drop('data/synthetic-patients.csv');
  await app.page.getByText('The first rows').waitFor();
  await app.run();
  expect(await isClosingWarned(app)).toBe(true);
  await home(app);
  await app.page.getByRole('link', { name: 'Your report' }).click();
  await app.save('Tables (CSV)');
  expect(await isClosingWarned(app)).toBe(false);
  await app.run();
  expect(await isClosingWarned(app)).toBe(true);
  await app.page.pdf();
  expect(await isClosingWarned(app)).toBe(false);

  await goTo(app, 'Enter a published score');
  for (const [at, text] of ['age', '> 40', '1,5'].entries()) await app.page.locator(`#line-0-${at}`).fill(text);
  expect(await isClosingWarned(app)).toBe(true);
  await app.field('Groups').fill('Ill, Well');
  await app.run();
  await app.save('Everything (zip)');
  expect(await isClosingWarned(app)).toBe(false);
  await app.downloaded(() => app.button('the sheet of your lines').click());
  const line = await app.page.locator('.command code').innerText();
  const sheet = join(app.folder, line.split(' ')[2]);
  expect(diffdx(['define', sheet, '--groups', 'Ill, Well']).stdout).toMatch(/age +> 40 +1.5/);
});

test("mixes no patient with another model's, and keeps an example's base rates from the clinic's", async () => {
  const app = await openApp();
  const calculator = app.page.frameLocator('iframe');
  const [score, rate] = [calculator.getByRole('textbox', { name: /^RC6/ }), calculator.locator('#rate-0')];
  const useModel = async (index, heading) => {
    await app.page.locator('#model').selectOption({ index });
    await calculator
      .getByRole('heading', { name: heading, level: 1, includeHidden: true })
      .waitFor({ state: 'attached' });
  };
  await app.choose('Score one patient');
  await score.fill('7');
  await rate.fill('10');
  await home(app);
  await app.button('Run an example: Enter a published score').click();
  await app.button('Score one patient').click();
  expect([await score.inputValue(), await rate.inputValue()]).toEqual(['', '']);
  await score.fill('3');
  await rate.fill('99');
  await useModel(0, 'MMPI-2-RF');
  expect([await score.inputValue(), await rate.inputValue()]).toEqual(['7', '10']);
  await calculator.getByRole('button', { name: 'Next patient' }).click();
  await useModel(1, 'Score for');
  expect([await score.inputValue(), await rate.inputValue()]).toEqual(['', '99']);
});

test('two workers serve any number of runs, and neither uses a file that was removed', async () => {
  const app = await openApp();
  let workers = 0;
  app.page.on('worker', () => workers++);
  await app.choose('Enter a published score');
  await app.drop('data/synthetic-score-sheet.csv');
  await app.page.getByText('The first rows').waitFor();
  const before = workers;
  for (const name of ['One', 'Two', 'Three', 'Four']) {
    await app.field('Groups').fill(`${name},Well`);
    await app.run();
    expect(JSON.parse(await app.save('Whole result (JSON)')).model.groups[0].name).toBe(name);
  }
  expect(workers - before).toBe(1);

  await goTo(app, 'My reference is imperfect');
  await app.drop('data/synthetic-screening.csv');
  await app.page.getByText('The first rows').waitFor();
  await app.field("Reference's sensitivity").fill('0.85');
  await app.field("Reference's specificity").fill('0.95');
  await app.field('True prevalence').fill('0.3');
  await app.run();
  await app.button('Remove').click();
  for (const [at, { label }] of Object.values(cellOptions).entries())
    await app.field(label).fill(String([60, 20, 20, 100][at]));
  for (const prevalence of ['0.3', '0.4']) {
    await app.field('True prevalence').fill(prevalence);
    await app.run();
    await app.expectSameAsCommand();
  }
});

test('lets a run go on past a keystroke, names its models, and warns of closing only while one is unsaved', async () => {
  const app = await openApp();
  await app.choose('Build indices');
  await app.drop('test/browser/app-files/synthetic-cohort.sav');
  await app.page.getByText('Sheet, missing-value codes and more').click();
  await app.page.getByText('More options').click();
  await app.field('Cross-validation repeats').fill('1');
  await app.button('Run').click();
  await app.page.locator('.run-bar progress[value]').waitFor();
  await app.field('Missing-value codes').fill('refused');
  await app.finished();
  await app.page.getByText('This report is out of date').waitFor();
  await app.field('Missing-value codes').fill('');

  await app.field('Most predictors').fill('2');
  await app.run();
  expect(await isClosingWarned(app)).toBe(true);
  await app.save('Everything (zip)');
  expect(await isClosingWarned(app)).toBe(false);
  const model = await app.downloaded(() => app.button('Save the model').click());

  await home(app);
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.button('Open a saved model').click()]);
  await chooser.setFiles({ name: 'ours.json', mimeType: 'application/json', buffer: model });
  await app.page.getByText('Opened ours.json').waitFor();
  await app.choose('Lookup tables');
  const names = await app.page.locator('#model option').allInnerTexts();
  expect(names.slice(1)).toEqual([
    expect.stringMatching(/^Index of \d+ predictors for Depression and Schizophrenia, from synthetic-cohort.sav$/),
    'Index of 2 predictors for Depression and Schizophrenia, from synthetic-cohort.sav',
    'Index of 2 predictors for Depression and Schizophrenia, from ours.json',
  ]);
  expect(await app.page.locator('#model').inputValue()).toBe('3');
});
