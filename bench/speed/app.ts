// Each job of the app, from Run to its report, against the command that the page shows. Needs a build and Chromium.
// APP_JOBS is a pattern that picks some of the lines, such as "roc|latent".
import { copyFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { significant } from '../../src/core/wording.js';
import { launchChromium, openFile } from '../../test/support/browser.js';
import { repeated } from '../studies/repeated.js';
import { type Comparison, scratch, timeProcess } from '../support.js';

interface Case {
  job: string;
  size: string;
  csv?: string;
  /** By the field's label. A list is ticked in its order. */
  choices?: Record<string, string | string[]>;
}

const mostTimesSlower = 1.5;

function onFile(job: string, file: string, sizes: number[], choices?: Case['choices'], kind = ''): Case[] {
  return sizes.map((rows) => ({
    job,
    size: `${kind}${rows.toLocaleString('en')} rows`,
    csv: repeated(`data/synthetic-${file}.csv`, rows),
    choices,
  }));
}

function cases(): Case[] {
  const three = { 'Diagnoses to tell apart': ['Schizophrenia', 'Bipolar', 'Depression'] };
  const two = { 'Diagnoses to tell apart': ['Schizophrenia', 'Bipolar'] };
  const kind = (title: string) => ({ ...two, 'Kind of score': title });
  const rates = { Schizophrenia: '30', Bipolar: '45', Depression: '120' };
  const expected = { 'Expected AUC': '0.8', Prevalence: '0.3' };
  const sheet = (lines: number): Case => ({
    job: 'define',
    size: `${lines} lines`,
    csv: ['predictor,condition,points', ...Array.from({ length: lines }, (_, at) => `x${at},> ${at},1.5`)].join('\n'),
    choices: { Groups: 'Schizophrenia,Depression' },
  });
  return [
    ...onFile('derive', 'cohort', [3945], three, 'three pairs, '),
    ...onFile('derive', 'clinic', [580, 10_000], two),
    ...onFile('derive', 'clinic', [580, 5000], kind('A short point score, to add up by hand'), 'points, '),
    ...onFile('derive', 'clinic', [580, 5000], kind('The most accurate, for a calculator'), 'elastic net, '),
    ...[5, 200].map(sheet),
    ...onFile('score', 'cohort', [6, 100_000], rates),
    ...onFile('validate', 'clinic', [580, 100_000]),
    ...onFile('scales', 'items', [240, 100_000], { Instrument: 'synthetic-instrument.csv' }),
    ...['10', '1'].map((Step) => ({ job: 'table', size: `a step of ${Step}`, choices: { Step } })),
    ...onFile('roc', 'markers', [240, 100_000], { diagnosis: 'Dementia' }),
    ...onFile('fallible', 'screening', [600, 100_000], {
      "Reference's sensitivity": '0.85',
      "Reference's specificity": '0.95',
      'True prevalence': '0.3',
    }),
    ...onFile('verification', 'biopsy', [2000, 100_000], { Cuts: '4' }),
    ...onFile('latent', 'serology', [500, 100_000]),
    ...['5', '200'].map((count) => ({
      job: 'plan-derive',
      size: `${count} predictors`,
      choices: { ...expected, 'Candidate predictors': count },
    })),
    ...['0.05', '0.005'].flatMap((margin) => [
      { job: 'plan-validate', size: `within ${margin}`, choices: { ...expected, 'Margin for the AUC': margin } },
      {
        job: 'plan-accuracy',
        size: `within ${margin}`,
        choices: { 'Expected sensitivity': '0.85', Prevalence: '0.3', Margin: margin },
      },
    ]),
  ];
}

async function choose(page: Page, label: string, answer: string | string[]): Promise<void> {
  const name = new RegExp(`^${label}( required)?$`);
  if (Array.isArray(answer)) {
    const group = page.getByRole('group', { name });
    await group.getByText('Start again').click();
    for (const one of answer) await group.getByLabel(one).check();
  } else if (answer.endsWith('.csv')) {
    copyFileSync(`data/${answer}`, join(scratch, answer));
    await page.locator('.field input[type=file]').setInputFiles(join(scratch, answer));
    await page.locator('option', { hasText: answer }).waitFor({ state: 'attached' });
  } else {
    const field = page.getByRole('textbox', { name }).or(page.getByRole('combobox', { name }));
    await ((await field.evaluate(({ tagName }) => tagName)) === 'SELECT'
      ? field.selectOption(answer)
      : field.fill(answer));
  }
}

/** The page keeps the time, from the last thing that the user did to the frame after the work ends. */
const stopwatch = `var began, longest = 0, lap;
  for (const type of ['input', 'change', 'submit']) addEventListener(type, () => { began = performance.now(); lap = undefined; }, true);
  var wasBusy = false;
  new MutationObserver(() => {
    const isBusy = document.querySelector('progress, [aria-busy=true]') !== null;
    if (wasBusy && !isBusy) requestAnimationFrame(() => setTimeout(() => { lap = (performance.now() - began) / 1000; }));
    wasBusy = isBusy;
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
  new PerformanceObserver((list) => { for (const { duration } of list.getEntries()) longest = Math.max(longest, duration); })
    .observe({ type: 'long-animation-frame' });`;

async function secondsAfter(page: Page, act?: Promise<unknown>): Promise<number> {
  await act;
  while (!(await page.evaluate('lap'))) await page.waitForTimeout(100);
  const [fault] = await page.locator('.fault').allInnerTexts();
  if (fault) throw new Error(fault);
  return page.evaluate('lap');
}

async function timed(page: Page, { job, size, csv, choices = {} }: Case): Promise<Comparison> {
  await page.locator(`a[href="#${job}"]`).click();
  await page.evaluate(stopwatch);
  if (csv) writeFileSync(join(scratch, 'input.csv'), csv);
  const reading =
    csv && (await secondsAfter(page, page.locator('.file input').setInputFiles(join(scratch, 'input.csv'))));
  // A lookup table has no Run, and follows each choice.
  const isLive = job === 'table';
  if (isLive) await page.locator('.reported').waitFor();
  for (const [label, answer] of Object.entries(choices)) await choose(page, label, answer);
  const seconds = await secondsAfter(page, isLive ? undefined : page.locator('[type=submit]').click());
  const pause = (await page.evaluate<number>('longest')) / 1000;

  // Without --out, as Run saves no files either.
  const flags = (await page.locator('.command code').first().textContent())!.replace(/^diffdx | --out \S+$/g, '');
  const line = `cd "${scratch}" && exec "${process.execPath}" "${resolve('dist/cli.cjs')}" ${flags}`;
  const { stdout, ...theirs } = timeProcess('sh', ['-c', line], seconds < 1 ? 3 : 1);
  const onPage = (await page.locator('.reported .report').textContent())!;
  const figures = [...new Set(stdout.match(/\d*\.\d+|\d{2,}/g))];
  const missing = figures.filter((figure) => !onPage.includes(figure));
  const found = missing.length > 0 ? `${missing.slice(0, 3).join(', ')} not` : `all ${figures.length} printed figures`;
  const read = reading ? `; read in ${significant(reading, 2)} s before Run` : '';
  return {
    work: `The app: ${job}, ${size}`,
    peer: 'The command',
    theirs,
    ours: { seconds },
    target: 1 / mostTimesSlower,
    agreement: {
      holds: figures.length > 0 && missing.length === 0,
      detail: `${found} on the page${read}; longest pause ${significant(pause, 2)} s`,
    },
  };
}

export async function* compare(): AsyncIterable<Comparison> {
  const wanted = new RegExp(process.env.APP_JOBS ?? '');
  const browser = await launchChromium();
  try {
    for (const one of cases().filter(({ job, size }) => wanted.test(`${job}, ${size}`))) {
      const { page } = await openFile(browser, 'dist/app.html');
      yield await timed(page, one);
      await page.close();
    }
  } finally {
    await browser.close();
  }
}
