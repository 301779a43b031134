import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { exportModel, mmpi2rf, score } from '../../src/index.js';

const cwd = mkdtempSync(join(tmpdir(), 'diffdx-r-'));
afterAll(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, 'svb.R'), exportModel(mmpi2rf, 'r', { index: 'SvB' }).content);
const inR = (code) =>
  execFileSync('Rscript', ['-e', `source("svb.R"); cat(tryCatch({ ${code} }, error = conditionMessage))`], {
    cwd,
    encoding: 'utf8',
  });

test('the R script takes the column marked as raw, as score does', () => {
  const { raw } = score(mmpi2rf, [{ RC6: 2, RC6_raw: 6, SFD: 0, ACT: 4 }], { index: 'SvB' }).results[0];
  expect(inR('diffdx_score(data.frame(RC6 = 2, RC6_raw = 6, SFD = 0, ACT = 4))$SvB_raw')).toBe(`${raw}`);
});

test('the R script refuses a column labelled as a T score, and TRUE on a scale', () => {
  const labelled = 'd <- data.frame(RC6 = 2, SFD = 0, ACT = 4); attr(d$RC6, "label") <- "Ideas (T)"; diffdx_score(d)';
  expect(inR(labelled)).toMatch(/RC6 is needed as a raw score, but its label says T score/);
  expect(inR('diffdx_score(data.frame(RC6 = TRUE, SFD = 0, ACT = 4))$SvB_status')).toBe('unreadable');
});
