import { expect, test } from 'vitest';
import { holm } from '../../src/numeric/holm.js';
import { wilsonInterval } from '../../src/numeric/wilson.js';
import { roc } from '../../src/roc/roc.js';
import { largestGap, rowsOf, shapes } from './cases.js';
import reference from './reference/proc.json';

const base = { outcome: 'y', markers: ['a'], resamples: 200 };

test.each(Object.keys(shapes))(
  'AUC, DeLong limits, p values and partial AUCs equal pROC to 1e-8: %s',
  { tags: 'long' },
  (name) => {
    const expected = reference[name];
    const { markers, comparisons } = roc(rowsOf(shapes[name]), {
      ...base,
      markers: ['a', 'b'],
      by: 'part',
      partialSpecificity: [0.8],
      partialSensitivity: [0.95, 0.63],
    });
    const [{ auc, delong, partial, subgroups, best, distinctValues }] = markers;
    const [{ p, difference }] = comparisons;
    const pairs = [
      [
        [auc.estimate, p, subgroups[0].comparison.p],
        [expected.auc, expected.pairedP, expected.unpairedP],
      ],
      [[delong.lower, delong.upper], expected.delong],
      [[difference.lower, difference.upper], expected.pairedLimits],
      [[partial[0].area, partial[0].standardized], expected.partialSpecificity],
      [[partial[1].area, partial[1].standardized], expected.partialSensitivity],
      [[best.sensitivity.estimate, best.specificity.estimate], expected.youden],
    ];
    for (const [found, wanted] of pairs) expect(largestGap(found, wanted)).toBeLessThan(1e-8);
    expect(distinctValues).toBe(expected.cuts);
  },
);

test.each(['smooth', 'heavyTies', 'closeScores'])('required rates and other levels equal pROC: %s', (name) => {
  const run = (options) => roc(rowsOf(shapes[name]), { ...base, ...options }).markers[0];
  const { delong } = run({ level: 0.9 });
  expect(largestGap([delong.lower, delong.upper], reference[name].delong90)).toBeLessThan(1e-8);
  expect(run({ sensitivity: 0.9 }).best.specificity.estimate).toBeCloseTo(reference[name].specificityAt90, 10);
  expect(run({ specificity: 0.8 }).best.sensitivity.estimate).toBeCloseTo(reference[name].sensitivityAt80, 10);
});

test("Wilson's interval and Holm's adjustment equal R's", () => {
  const { lower, upper } = wilsonInterval(26, 41);
  expect(largestGap([lower, upper], reference.wilson)).toBeLessThan(1e-12);
  expect(largestGap(holm([0.04, 0.01, 0.03, 0.6, 0.011, null]), reference.holm)).toBeLessThan(1e-12);
});
