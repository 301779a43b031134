// Where `score` refuses a file or a cell, no export may give a number.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { saysMissing } from '../../src/data/missing-codes.js';
import { define, exportModel, readTable, score } from '../../src/index.js';
import { scratchFolder } from '../support/cli.js';
import { lines } from '../support/defined.js';
import { recalculate } from '../support/workbook.js';

const scratch = scratchFolder();
const { model } = define(lines('clot | yes | 2\nurea | > 7 mmol/L | 1 | 0 to 60'), {
  groups: ['A', 'B'],
  name: 'Rule',
});
const miscoded = 'yes/no coded 1 and 2';

/** As a cohort with 1 and 0 gives it. */
const numeric = structuredClone(model);
numeric.inputs[0] = { name: 'clot', observed: { min: 0, max: 1 }, observedWhole: true, plausible: { min: 0, max: 1 } };
numeric.indices[0].formula.terms[0] = { kind: 'perUnit', input: 'clot', weight: 2 };

function folderWith(format, own) {
  const cwd = mkdtempSync(join(scratch, 'run-'));
  writeFileSync(join(cwd, format), exportModel(own, format).content);
  return cwd;
}

function inR(script, own = model) {
  const run = spawnSync('Rscript', ['-e', `source("r"); ${script}`], { cwd: folderWith('r', own), encoding: 'utf8' });
  return run.stdout + run.stderr;
}

/** Each patient's score, or else their status. */
function inPspp(format, cells, labels, setting = '', own = model) {
  const cwd = folderWith('spss', own);
  const named = Object.entries(labels).map(([code, label]) => `${code} '${label}'`);
  writeFileSync(
    join(cwd, 'run.sps'),
    `DATA LIST LIST NOTABLE /clot (${format}) urea (F8.2).\nBEGIN DATA\n${cells.map((cell) => `${cell} 5\n`).join('')}END DATA.
${named.length > 0 ? `VALUE LABELS clot ${named.join(' ')}.` : ''}
${setting}
INSERT FILE='spss'.\nINSERT FILE='spss'.\nSAVE TRANSLATE /OUTFILE='out.csv' /TYPE=CSV /FIELDNAMES /CELLS=LABELS.\n`,
  );
  const run = spawnSync('pspp', ['run.sps'], { cwd, encoding: 'utf8' });
  expect(run.stdout + run.stderr).not.toMatch(/warning|error/);
  const { data, meta } = Papa.parse(readFileSync(join(cwd, 'out.csv'), 'utf8').trim(), { header: true });
  expect(meta.fields.filter((name) => name.startsWith('diffdx'))).toEqual([]);
  return data.map((row) => (row.Rule_raw.trim() === '' ? row.Rule_status : Number(row.Rule_raw)));
}

async function inWorkbook(patients, own = model) {
  const cells = patients.flatMap((row, at) => row.map((cell, j) => [`${'BC'[j]}${at + 2}`, `${cell}`]));
  const saved = recalculate(folderWith('xlsx', own), exportModel(own, 'xlsx').content, {
    2: Object.fromEntries(cells),
  });
  const { rows } = await readTable(saved, 'saved.xlsx', { sheet: 'Scores' });
  return rows.slice(0, patients.length).map(([, , , status, raw]) => (typeof raw === 'number' ? raw : status));
}

describe.each([
  ['1 and 2', [1, 2, 1], {}, null],
  ['1 and 2, with a label for 2 alone', [1, 2, 1], { 2: 'Yes' }, null],
  ['1 and 2, with labels', [1, 2, 1], { 1: 'No', 2: 'Yes' }, [0, 2, 0]],
  ['1 and 2, with a label for 1 alone', [1, 2, 1], { 1: 'No' }, [0, 'unreadable', 0]],
  ['0 and 1, with a stray 2', [1, 2, 0], {}, [2, 'unreadable', 0]],
])('a finding coded %s', (_, cells, labels, expected) => {
  const everyRow = expected ?? cells.map(() => miscoded);

  test('in score', () => {
    const valueLabels = new Map(Object.entries(labels).map(([code, label]) => [Number(code), label]));
    const table = { columns: [{ name: 'clot', valueLabels }, { name: 'urea' }], rows: cells.map((cell) => [cell, 5]) };
    const scores = () => score(model, table).results.map(({ raw, fault }) => raw ?? fault.kind);
    if (expected) expect(scores()).toEqual(expected);
    else expect(scores).toThrow('either could mean yes');
  });

  test('in R', () => {
    const named = Object.entries(labels).map(([code, label]) => `${label} = ${code}`);
    expect(
      inR(`d <- data.frame(clot = c(${cells}), urea = 5); attr(d$clot, "labels") <- c(${named})
with(diffdx_score(d), cat(ifelse(is.na(Rule_raw), Rule_status, Rule_raw)))`),
    ).toMatch(expected ? new RegExp(`^${expected.join(' ')}$`) : /column clot has 1 and 2/);
  });

  const isLabelled = Object.keys(labels).length > 0;
  test.each(isLabelled ? ['F8.2'] : ['F8.2', 'F1.0', 'A8'])('in PSPP, as %s', (format) => {
    expect(inPspp(format, cells, labels)).toEqual(everyRow);
  });

  if (!isLabelled)
    test('in the workbook', async () => {
      expect(await inWorkbook(cells.map((cell) => [cell, 5]))).toEqual(everyRow);
    });
});

test('where the cohort had 1 and 0, a column of 1 and 2 is refused everywhere, whatever its labels', async () => {
  const valueLabels = new Map([
    [1, 'No'],
    [2, 'Yes'],
  ]);
  const table = {
    columns: [{ name: 'clot', valueLabels }, { name: 'urea' }],
    rows: [
      [1, 5],
      [2, 5],
    ],
  };
  expect(() => score(numeric, table)).toThrow('either could mean yes');
  expect(
    inR('diffdx_score(data.frame(clot = structure(1:2, labels = c(No = 1, Yes = 2)), urea = 5))', numeric),
  ).toContain('has 1 and 2');
  const filter = 'COMPUTE chosen = clot = 1.\nFILTER BY chosen.';
  expect(inPspp('F1.0', [1, 2], { 1: 'No', 2: 'Yes' }, filter, numeric)).toEqual([miscoded, miscoded]);
  expect(inPspp('F1.0', [1, 2, 0], {}, '', numeric)).toEqual([2, 'out of range', 0]);
  expect(await inWorkbook(table.rows, numeric)).toEqual([miscoded, miscoded]);
});

test('the workbook does not read a cell that shows 800% as 8', async () => {
  expect(
    await inWorkbook([
      ['yes', 8],
      ['yes', '=800%'],
    ]),
  ).toEqual([3, 'unreadable']);
});

test.each([
  ['Refused', 'incomplete'],
  ["5 = Don't know / No answer", 'incomplete'],
  ['Refused dialysis', 2],
  ['5', 2],
])('in PSPP and R, a number with the label "%s" gives %s', (label, expected) => {
  expect(saysMissing(label)).toBe(expected === 'incomplete');
  expect(inPspp('F1.0', [1], {}, `VALUE LABELS urea 5 "${label}".`)).toEqual([expected]);
  expect(
    inR(`d <- data.frame(clot = 1, urea = 5); attr(d$urea, "labels") <- setNames(5, "${label}")
with(diffdx_score(d), cat(ifelse(is.na(Rule_raw), Rule_status, Rule_raw)))`),
  ).toBe(`${expected}`);
});

test('a row of units stops R, as one with the wrong unit stops score', async () => {
  const text = 'id,clot,urea\n,,mg/dL\na,yes,19\nb,no,12\n';
  const table = await readTable(new TextEncoder().encode(text), 'patients.csv');
  expect(() => score(model, table)).toThrow('mg/dL');
  expect(inR(`diffdx_score(read.csv(text = ${JSON.stringify(text)}))`)).toContain('seems to hold units');
});
