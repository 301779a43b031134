import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { exportModel } from '../../src/export/export.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { scratchFolder } from '../support/cli.js';

const scratch = scratchFolder();
const { content } = exportModel(mmpi2rf, 'spss', { index: 'SvB' });

// A TRIN-r of 80 or more makes a protocol invalid.
test.each([
  ['nothing', ''],
  ['a filter', 'FILTER BY chosen.'],
  ['a weight of 0', 'WEIGHT BY chosen.'],
  ['a split file', 'SPLIT FILE BY chosen.'],
  ['decimal commas', 'SET DECIMAL=COMMA.'],
  ['value labels', "VALUE LABELS TRIN_r 52 'Consistent' 95 '50'."],
])('with %s in force, PSPP scores the valid protocols and no other', (_, setting) => {
  const cwd = mkdtempSync(join(scratch, 'run-'));
  writeFileSync(join(cwd, 'score.sps'), content);
  writeFileSync(
    join(cwd, 'run.sps'),
    `DATA LIST LIST /id chosen TRIN_r CNS VRIN_r F_r Fp_r RC6 SFD ACT.
BEGIN DATA
7 0 95 1 48 65 51 9 1 2
3 0 52 1 48 65 51 9 1 2
5 1 73 1 48 65 51 9 1 2
END DATA.
${setting}
INSERT FILE='score.sps'.
SET DECIMAL=DOT.
SAVE TRANSLATE /OUTFILE='out.csv' /TYPE=CSV /FIELDNAMES /CELLS=LABELS.\n`,
  );
  const run = spawnSync('pspp', ['run.sps'], { cwd, encoding: 'utf8' });
  expect(run.stdout + run.stderr).not.toMatch(/warning|error/);
  const { data, meta } = Papa.parse(readFileSync(join(cwd, 'out.csv'), 'utf8').trim(), { header: true });
  const raw = String(44 * 9 - 18 - 81 * 2);
  expect(data.map((row) => [row.id, row.validity, row.SvB_raw.trim()])).toEqual([
    ['7', 'invalid', ''],
    ['3', 'valid', raw],
    ['5', 'valid', raw],
  ]);
  expect(meta.fields.filter((name) => name.startsWith('diffdx'))).toEqual([]);
  if (setting.startsWith('VALUE')) expect(data[1].TRIN_r).toBe('Consistent');
});
