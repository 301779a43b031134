import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { diffdxJson, scratchFolder } from '../support/cli.js';

const cwd = scratchFolder();
const data = (name) => resolve(`data/synthetic-${name}.csv`);
const awkward = '</w:t>&{PAGE}=1+1';

/** A figure as the Results give it, in two decimals or three. */
function told({ estimate, from, to, lower, upper }) {
  const shown = (value) =>
    `(${[2, 3].map((digits) => value.toFixed(digits).replace(/^0/, '').replace('.', '\\.')).join('|')})`;
  const point = estimate === null ? `between ${shown(from)} and ${shown(to)}` : shown(estimate);
  return new RegExp(`${point} \\(95% Cr?I ${shown(lower)} to ${shown(upper)}\\)`);
}

const runs = {
  derive: [
    [
      data('cohort'),
      '--diagnosis diagnosis --groups Schizophrenia,Bipolar,Depression --predictors THD,ACT,RC9,RCd --repeats 1',
    ],
    ({ indices }) => indices.map(({ crossValidatedAuc }) => told(crossValidatedAuc)),
  ],
  validate: [
    ['mmpi-2-rf', data('clinic'), '--diagnosis diagnosis'],
    ({ indices }) => indices.map(({ auc }) => told(auc)),
  ],
  roc: [
    ['markers.csv', '--outcome diagnosis --positive Dementia --markers', `${awkward},informant`],
    ({ markers }) => [awkward, ...markers.flatMap(({ auc, best }) => [auc, best.corrected.sensitivity].map(told))],
  ],
  fallible: [
    [
      data('screening'),
      '--test screen --reference interview --reference-sensitivity 0.85 --reference-specificity 0.95 --sampling consecutive',
    ],
    ({ boundsTestValidation: { sensitivity, specificity } }) => [sensitivity, specificity].map(told),
  ],
  verification: [
    [data('biopsy'), '--test marker --disease biopsy --cut 4'],
    ({ corrected, naive }) => [corrected.auc, naive.auc].map(told),
  ],
  latent: [
    [data('serology'), '--independent culture --model independent'],
    ({ prevalence, tests }) => [prevalence, ...tests.map(({ sensitivity }) => sensitivity)].map(told),
  ],
  scales: [[data('instrument'), data('items')], ({ scales }) => scales.map(({ alpha }) => told(alpha))],
  plan: [['derive', '--auc 0.8 --prevalence 0.3 --predictors 20'], ({ patients }) => [`at least ${patients} patients`]],
};

const results = {};
beforeAll(() => {
  writeFileSync(join(cwd, 'markers.csv'), readFileSync(data('markers'), 'utf8').replace('ptau', awkward));
  for (const [name, [args]] of Object.entries(runs)) {
    const words = args.flatMap((arg) => (arg.startsWith('--') ? arg.split(' ') : arg));
    results[name] = diffdxJson([name, ...words, '--out', `${name}.docx`], { cwd });
  }
  const files = Object.keys(runs).map((name) => `${name}.docx`);
  const args = [`-env:UserInstallation=file://${cwd}/profile`, '--headless', '--convert-to', 'pdf'];
  execFileSync('soffice', [...args, ...files], { cwd, stdio: 'ignore' });
}, 300_000);

const poppler = (tool, ...args) => execFileSync(tool, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 27 });

test.each(Object.keys(runs))(
  "LibreOffice prints %s's Word file with the JSON's figures, inside the margins of A4",
  (name) => {
    const text = poppler('pdftotext', '-raw', `${name}.pdf`, '-').replace(/\s+/g, ' ');
    for (const figure of runs[name][1](results[name])) expect(text).toMatch(figure);
    expect(text).not.toMatch(/undefined|NaN|\[object/);
    // The word processor works out each caption's number, which must be the one that the text cites.
    for (const [, cited] of text.matchAll(/[(;] ?((?:Table|Figure) \d+)[;)]/g)) expect(text).toContain(`${cited}. `);

    // In points: A4 is 595 wide, with margins of 57.
    const ends = [...poppler('pdftotext', '-bbox', `${name}.pdf`, '-').matchAll(/xMax="([\d.]+)"/g)];
    expect(ends.reduce((most, [, x]) => Math.max(most, Number(x)), 0)).toBeLessThan(540);
    const images = poppler('pdfimages', '-list', `${name}.pdf`)
      .split('\n')
      .map((line) => line.trim().split(/\s+/));
    const sizes = images
      .filter((cells) => cells[2] === 'image')
      .map((cells) => [cells[3] / cells[12], cells[4] / cells[13]]);
    expect(sizes.length > 0).toBe(name !== 'scales');
    for (const [width, height] of sizes) expect([72 * width < 483, 72 * height < 728]).toEqual([true, true]);
  },
);
