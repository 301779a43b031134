import { expect, test } from 'vitest';
import { toTable } from '../../src/data/table.js';
import { roc } from '../../src/index.js';
import { screenCohort } from '../../src/indices/cohort/screening.js';
import { resolveInstrument } from '../../src/model/instrument.js';

test('a code for a missing value on a validity scale stops the run, with the way to declare it', () => {
  expect(() => screenCohort(toTable([{ 'F-r': 60 }, { 'F-r': 999 }]), resolveInstrument('mmpi-2-rf'))).toThrow(
    /row 2.*999.*`na: \["999"\]`/,
  );
});

test.each(['z<=-2', 'z ≤ −2'])('the rule %s is understood', (rule) => {
  expect(screenCohort(toTable([{ z: -2 }, { z: 1 }]), undefined, [rule]).valid).toEqual([false, true]);
});

test('ids that differ only in letter case are one patient in roc, as in derive', () => {
  const rows = ['p1', 'P1', 'p2', 'p3'].map((patient_id, x) => ({ patient_id, x, ill: x % 2 }));
  expect(roc(rows, { outcome: 'ill', markers: ['x'], count: 'none', resamples: 200 }).repeatedIds).toBe(1);
});
