import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { median } from '../../../src/numeric/summary.js';
import { diffdx, diffdxError, diffdxJson, scratchFolder } from '../../support/cli.js';

const folder = scratchFolder();
const example = ['latent', 'data/synthetic-serology.csv', '--independent', 'culture'];

test('any number of threads gives the same result, and the saved draws are those behind it', () => {
  const path = join(folder, 'draws.csv');
  const result = diffdxJson([...example, '--threads', '1']);
  expect(diffdxJson([...example, '--threads', '3', '--save-draws', path])).toEqual(result);
  const [header, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(rows).toHaveLength(4 * result.diagnostics.draws);
  const column = header.indexOf('Sensitivity of elisa');
  expect(median(rows.map((row) => Number(row[column])))).toBe(result.tests[4].sensitivity.estimate);
});

test('the summary names the model, and the report has interval and trace plots', () => {
  const path = join(folder, 'report.html');
  const { stdout } = diffdx([...example, '--draws', '250', '--out', path]);
  expect(stdout).toMatch(/The model is "both".*Prevalence under each model/s);
  expect(Math.max(...stdout.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
  expect(readFileSync(path, 'utf8')).toMatch(/Sensitivity of each test.*Each colour is a chain/s);
});

test('the draws never overwrite the input', () => {
  expect(diffdxError([...example, '--save-draws', example[1]])).toMatch(/never overwritten/);
});

test("the simulation shows the gold model's bias, and no failed fits", { tags: 'long' }, () => {
  const design = ['--mechanisms', 'positives', '--sd', '1', '--models', 'gold,positives', '--replicates', '6'];
  const [gold, right] = diffdxJson(['simulate', 'latent', ...design]).cells;
  expect(gold.cultureSensitivity.bias.value).toBeCloseTo(0.35, 12);
  expect(gold.serologySpecificity.coverage.value).toBe(0);
  expect(Math.abs(right.serologySpecificity.bias.value)).toBeLessThan(0.03);
  expect(right.failed).toMatchObject({ n: 6, count: 0 });
});
