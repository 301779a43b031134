import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { cliPath, diffdx, diffdxJson, scratchFolder } from '../support/cli.js';

const cwd = scratchFolder();
const data = (name) => resolve(`data/synthetic-${name}.csv`);
const partOf = (file, part) => strFromU8(unzipSync(readFileSync(join(cwd, file)))[part]);
const roc = ['roc', data('markers'), '--outcome', 'diagnosis', '--positive', 'Dementia', '--markers', 'informant'];

test.each([
  [
    'derive',
    [data('cohort')],
    '--diagnosis diagnosis --groups Schizophrenia,Bipolar --predictors THD,ACT,RC9 --repeats 1',
    (result) => result.indices[0].auc,
  ],
  ['validate', ['mmpi-2-rf', data('clinic')], '--diagnosis diagnosis --index SvB', (result) => result.indices[0].auc],
  ['roc', [data('markers')], roc.slice(2).join(' '), (result) => result.markers[0].auc],
  [
    'verification',
    [data('biopsy')],
    '--test marker --disease biopsy --cut 4 --covariates scan',
    (result) => result.corrected.auc,
  ],
  [
    'fallible',
    [data('screening')],
    '--test screen --reference interview --reference-sensitivity 0.85 --reference-specificity 0.95 --sampling consecutive',
    (result) => result.knownGroup.sensitivity,
  ],
  ['latent', [data('serology')], '--independent culture', (result) => result.prevalence],
])(
  "%s's Word file has the JSON's figures, and names its file but no folder",
  { tags: 'long' },
  (name, files, flags, figureOf) => {
    const result = diffdxJson([name, ...files, ...flags.split(' '), '--out', `${name}.docx`], { cwd });
    const text = partOf(`${name}.docx`, 'word/document.xml').replace(/<[^>]*>/g, '');
    const { estimate, lower, upper } = figureOf(result);
    const shown = (value) => `(${[2, 3].map((digits) => `\\${value.toFixed(digits).slice(1)}`).join('|')})`;
    expect(text).toMatch(new RegExp(`${shown(estimate)} \\[${shown(lower)}, ${shown(upper)}\\]`));
    expect(text).toMatch(new RegExp(`diffdx ${name} (mmpi-2-rf )?synthetic-\\w+\\.csv --`));
    expect(text).not.toContain(resolve('data'));
  },
);

test('the command in a saved report gives the same result, and a workbook has it too', () => {
  const result = diffdxJson([...roc, '--seed', '5', '--out', 'roc.html'], { cwd });
  const [, words] = /<dd>diffdx (roc .*?)<\/dd>/.exec(readFileSync(join(cwd, 'roc.html'), 'utf8'));
  expect(JSON.parse(execSync(`"${process.execPath}" "${cliPath}" ${words} --json`, { cwd: 'data' }))).toEqual(result);
  diffdx([...roc, '--seed', '5', '--out', 'roc.xlsx', '--figures', 'figures'], { cwd });
  expect(
    Object.values(unzipSync(readFileSync(join(cwd, 'roc.xlsx'))))
      .map((part) => strFromU8(part))
      .join(),
  ).toContain(words);
  expect(readdirSync(join(cwd, 'figures'))).toEqual(
    expect.arrayContaining(['informant-cuts.png', 'informant-cuts.svg']),
  );
});
