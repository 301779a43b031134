import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read } from '../read/support.js';
import { diffdx, diffdxError, diffdxJson, scratchFolder } from '../support/cli.js';

const folder = scratchFolder();
const input = 'Cohort\nname;dx;x;y\nAnn;Bipolar;1,5;1\nBen;bipolar;NA;999\nCyd;Mania;12a;2\n';

test('inspect shows the dialect, the header row, and each column with what is wrong in it', () => {
  const { reading, decimalMark, rows, columns } = diffdxJson(['inspect', '-'], { input });
  expect([reading.delimiter, reading.headerRow, decimalMark, rows]).toEqual([';', 2, ',', 3]);
  expect(columns).toMatchObject([
    { type: 'text', distinct: 3, values: null },
    { type: 'text', merged: ['"Bipolar" and "bipolar"'] },
    { type: 'number', missing: 1, range: { min: 1.5, max: 1.5 }, problem: expect.stringMatching(/^row 5.*"12a"/) },
    {
      problem: expect.stringContaining('holds 999'),
      advice: expect.arrayContaining([{ option: 'na', value: ['999'] }]),
    },
  ]);
  expect(diffdx(['inspect', '-'], { input }).stdout).toMatch(/--na\s+999/);
});

test('rows that are left out are named on standard error', () => {
  expect(diffdx(['inspect', '-', '--json'], { input }).stderr).toContain('standard input: Left out row 1');
});

test('--out saves a workbook, and the format of an input does not depend on its name', async () => {
  const [path, out] = [join(folder, 'misnamed.xlsx'), join(folder, 'columns.xlsx')];
  writeFileSync(path, input);
  expect(diffdx(['inspect', path, '--out', out]).status).toBe(0);
  expect((await read(readFileSync(out))).rows[2]).toEqual(['x', 'measure', 'numbers', 1, '1.5']);
});

test('a missing file and a folder are named as such', () => {
  expect(diffdxError(['inspect', join(folder, 'none.csv')])).toContain('no such file');
  expect(diffdxError(['inspect', folder])).toContain('is a folder');
});
