import { expect, test } from 'vitest';
import { simulateVerification } from '../../../src/index.js';
import { diffdx } from '../../support/cli.js';

test("the default design has the chances of the paper's Table 2", () => {
  const { conditions } = simulateVerification({ replicates: 1, resamples: 200 });
  const published = [
    [0.6, 0.9, 1.5, 2.5, 4.1, 6.5, 10.3, 15.9, 23.8, 34.0],
    [3.0, 4.9, 7.8, 12.2, 18.7, 27.5, 38.5, 50.7, 62.9, 73.7],
    [16.0, 23.9, 34.2, 46.1, 58.5, 69.9, 79.3, 86.3, 91.2, 94.5],
    [6.4, 7.0, 7.7, 8.5, 9.3, 10.2, 11.1, 12.1, 13.2, 14.4],
    [0, 0, 0.1, 7.6, 92.4, 99.9, 100, 100, 100, 100],
  ];
  const errors = conditions.flatMap(({ chances }, at) =>
    chances.map((chance, decile) => Math.abs(100 * chance - published[at][decile])),
  );
  expect(Math.max(...errors)).toBeLessThan(0.5);
});

test('with 10% verified, most studies have no false negative and only the default interval covers', {
  tags: 'long',
}, () => {
  const [{ falseNegatives, bootstrap, corrected }] = simulateVerification({
    verified: [0.1],
    replicates: 150,
    resamples: 200,
  }).conditions;
  expect(Math.abs(falseNegatives[0].value - 0.83)).toBeLessThan(3 * falseNegatives[0].error);
  expect(bootstrap.coverage.value).toBeLessThan(0.87);
  expect(corrected.auc.coverage.value).toBeGreaterThan(0.93);
});

test('verifying more test-negatives narrows the interval, about the true values', { tags: 'long' }, () => {
  const design = { people: [1000], normalCases: [0.3], negativeDeciles: 7, verifyNegatives: [0.2, 1] };
  const [few, all] = simulateVerification({ ...design, replicates: 100, resamples: 200 }).conditions.map(
    ({ corrected }) => corrected,
  );
  expect(all.sensitivity.width.value).toBeLessThan(few.sensitivity.width.value);
  for (const { bias } of [all.auc, all.sensitivity]) expect(Math.abs(bias.value)).toBeLessThan(3 * bias.error);
});

test('the command says so when no study can be analysed', () => {
  const { stdout } = diffdx(
    'simulate verification --replicates 3 --people 50 --verify-negatives 0 --verify-positives 0'.split(' '),
  );
  expect(stdout).toContain('No study could be analysed');
});
