import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workbook } from '../../src/report/xlsx.js';
import { read } from '../read/support.js';
import { scratchFolder } from '../support/cli.js';

const cwd = scratchFolder();

test('LibreOffice reads our workbook with its text as text, and we read what it saves', async () => {
  const rows = [
    ['007', '=1+1', 0.125],
    ['<&>', '_x0041_ 漢', -3],
  ];
  writeFileSync(join(cwd, 'ours.xlsx'), workbook([{ name: 'a', headers: ['id', 'text', 'value'], rows }]));
  const args = [
    `-env:UserInstallation=file://${cwd}/profile`,
    '--headless',
    '--convert-to',
    'xlsx',
    '--outdir',
    'theirs',
  ];
  execFileSync('soffice', [...args, 'ours.xlsx'], { cwd, stdio: 'ignore' });
  expect((await read(readFileSync(join(cwd, 'theirs/ours.xlsx')))).rows).toEqual(rows);
});

test.each(['UNCOMPRESSED', 'COMPRESSED', 'ZCOMPRESSED'])('we read what PSPP saves %s in a code page', async (how) => {
  const syntax = `SET LOCALE='windows-1251'.
DATA LIST LIST /id (N3) dx (A12) score (F5.1) took (TIME8) w (F1).
BEGIN DATA
7 Депрессия -5 1:30:00 1
8 refused 1.5 0:00:05 2
9 unknown 3 0:00:00 1
END DATA.
MISSING VALUES dx ('refused', 'unknown') score (LO THRU -1, 3).
VALUE LABELS dx 'major' 'Большая'.
FORMATS id (N3).
WEIGHT BY w.
SAVE OUTFILE='${how}.sav' /${how}.
`;
  writeFileSync(join(cwd, 'make.sps'), syntax);
  execFileSync('pspp', ['--syntax-encoding=UTF-8', 'make.sps'], { cwd });
  const { rows, columns } = await read(readFileSync(join(cwd, `${how}.sav`)));
  expect(rows).toEqual([
    ['007', 'Депрессия', null, '01:30:00', 1],
    ['008', null, 1.5, '00:00:05', 2],
    ['009', null, null, '00:00:00', 1],
  ]);
  expect([...columns[1].valueLabels]).toEqual([['major', 'Большая']]);
  expect(columns.filter(({ stated }) => stated?.role === 'count').map(({ name }) => name)).toEqual(['w']);
});
