import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { correctIndex } from '../../../src/accuracy/verification/corrected-index.js';
import { diffdx, diffdxError, diffdxJson, scratchFolder } from '../../support/cli.js';

const folder = scratchFolder();
const file = join(folder, 'clinic.csv');
const [header, ...lines] = readFileSync('data/synthetic-clinic.csv', 'utf8').trim().split('\n');
const at = header.split(',').indexOf('diagnosis');
// Each patient twice, once with no diagnosis: the right answer is that of the whole file.
writeFileSync(file, [header, ...lines, ...lines.map((line) => line.split(',').with(at, '').join(','))].join('\n'));
const command = (path, ...more) => ['validate', 'mmpi-2-rf', path, '--diagnosis', 'diagnosis', ...more];

test('validate --partly-verified recovers the AUC, and gives no uncorrected figure', () => {
  const whole = diffdxJson(command('data/synthetic-clinic.csv')).indices;
  for (const [place, index] of diffdxJson(command(file, '--partly-verified')).indices.entries()) {
    expect(index.auc.estimate).toBeCloseTo(whole[place].auc.estimate, 2);
    expect(index).toMatchObject({ calibration: null, crssMeans: [], cuts: [], decisionCurve: [], histogram: [] });
  }
});

test('without the option, many empty diagnoses are pointed out', () => {
  expect(diffdx(command(file)).stdout).toContain('--partly-verified');
});

test('a file with no empty diagnosis is not called corrected', () => {
  expect(diffdx(command('data/synthetic-clinic.csv', '--partly-verified')).stdout).toContain('nothing was corrected');
});

test('what it cannot correct is refused, and no model is saved', () => {
  const model = join(folder, 'local.json');
  expect(diffdxError(command(file, '--partly-verified', '--localize', model))).toContain('would be biased');
  expect(existsSync(model)).toBe(false);
  expect(diffdxError(command(file, '--partly-verified', '--by', 'site'))).toContain('does not take --by');
});

test('patients with a third diagnosis stand for their share of the unverified', () => {
  const many = (score, counts) =>
    Object.entries(counts).flatMap(([standing, count]) => Array(count).fill({ score, standing }));
  const patients = [
    ...many(0, { target: 2, contrast: 8, other: 10, unverified: 80 }),
    ...many(1, { target: 30, contrast: 10, other: 5 }),
  ];
  const { cuts, rbr } = correctIndex(patients, [{ crss: 0, label: '0', score: 1 }], String);
  // The low scorers hold 10 with the target and 40 with the contrast.
  expect([cuts[0].sensitivity.estimate, cuts[0].specificity.estimate, rbr.estimate]).toEqual(
    [0.75, 0.8, 4 / 9].map((x) => expect.closeTo(x, 10)),
  );
});
