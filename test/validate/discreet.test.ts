import { expect, test } from 'vitest';
import { toTable } from '../../src/data/table.js';
import { mmpi2rf, score } from '../../src/index.js';
import { resolveInstrument } from '../../src/model/instrument.js';
import { protocolReader } from '../../src/scoring/protocol.js';
import { discreetly, wordedFault } from '../../src/validate/discreet.js';

const { scales } = resolveInstrument({ name: 'Mood', scales: [{ name: 'LOW', items: 'q1:q3', answers: '0 to 9' }] });
const formula = { terms: [{ kind: 'perUnit', input: 'LOW', weight: 1 }] };
const { name, target, contrast } = mmpi2rf.indices[0];
const model = { ...mmpi2rf, validity: [], inputs: scales, indices: [{ name, target, contrast, formula, notices: [] }] };

function reported(patient, owners = [0]) {
  const table = toTable([patient]);
  const [fault] = protocolReader(model, model.indices, table).read(table, 0).values;
  return discreetly(owners.map((owner, row) => wordedFault(row, owner, fault)))[0];
}

test("a scale that its items contradict is reported without either of the patient's scores", () => {
  const { status, fault } = reported({ LOW: 17, q1: 8, q2: 8, q3: 7 });
  expect(status).toBe('unreadable: LOW does not agree with its items.');
  expect(fault.advice).toContain('Check the key');
});

test('a code for a missing value is quoted, so that it can be declared', () => {
  expect(reported({ LOW: 999 }).status).toContain('999');
});

test.each([
  { LOW: 137 },
  { LOW: '137 kg' },
  { LOW: 'Smith 137' },
  { LOW: '1,137' },
  { LOW: 1.137 },
  { q1: 137, q2: 1, q3: 1 },
])('the content of %o is in the scores, and not in a report', (patient) => {
  const [{ fault }] = score(model, [patient]).results;
  expect(fault.problem).toContain('137');
  expect(fault).not.toHaveProperty('discreet');
  expect(JSON.stringify(reported(patient))).not.toContain('137');
});

test('a value is quoted where five patients share it, but not five visits', () => {
  expect(reported({ LOW: 137 }, [0, 1, 2, 3, 4]).status).toContain('137');
  expect(reported({ LOW: 137 }, [0, 0, 0, 0, 0]).status).not.toContain('137');
});
