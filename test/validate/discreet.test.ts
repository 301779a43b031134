import { expect, test } from 'vitest';
import { mmpi2rf, score } from '../../src/index.js';
import { resolveInstrument } from '../../src/model/instrument.js';
import { discreetFaults } from '../../src/validate/discreet.js';

const { scales } = resolveInstrument({ name: 'Mood', scales: [{ name: 'LOW', items: 'q1:q3', answers: '0 to 9' }] });
const formula = { terms: [{ kind: 'perUnit', input: 'LOW', weight: 1 }] };
const { name, target, contrast } = mmpi2rf.indices[0];
const model = { ...mmpi2rf, validity: [], inputs: scales, indices: [{ name, target, contrast, formula, notices: [] }] };
const reported = (patient) => discreetFaults(score(model, [patient]).results)[0];

test("a scale that its items contradict is reported without either of the patient's scores", () => {
  const { status, fault } = reported({ LOW: 17, q1: 8, q2: 8, q3: 7 });
  expect(status).toBe('unreadable: LOW does not agree with its items.');
  expect(fault.advice).toContain('Check the key');
});

test('a code for a missing value is quoted, so that it can be declared', () => {
  expect(reported({ LOW: 999 }).status).toContain('999');
});
