import { expect, test } from 'vitest';
import { createScorer, InputError, interpret, mmpi2rf, parseModel, score, table } from '../../src/index.js';
import { formulaModel } from '../support/exports.js';

const model = formulaModel();
const scored = (patient, index = 'SvD') => score(model, [patient], { index, rbr: 0.5 });

test.each([
  [{ pulse: 100, age: 50, clot: 'no' }, 2],
  [{ pulse: 101, age: 50, clot: 'no' }, 3.5],
  [{ pulse: 97, age: 25, clot: 'yes' }, 1],
  [{ pulse: 99, age: 75, clot: 'Yes' }, 4],
  [{ pulse: 96, age: 75, clot: 'no' }, 3],
])('bands, levels and weights per unit add up as by hand: %o', (patient, total) => {
  expect(scored(patient).results[0].raw).toBeCloseTo(total, 12);
  const [withCurve] = scored(patient, 'SvB').results;
  expect(withCurve.raw).toBeCloseTo(total - 3.2, 12);
  expect(withCurve.probability).toBeCloseTo(1 / (1 + Math.exp(3.2 - total)), 12);
});

test('a bare formula gives a score, and invents no CRSS, probability or cut', () => {
  const { results, indices } = scored({ pulse: 101, age: 50, clot: 'no' });
  expect(results[0]).toMatchObject({ status: 'scored', crss: null, label: null, probability: null });
  expect(interpret(results[0], indices[0]).summary).toBe('SvD is 3.5.');
  expect(table(model).tables[0].notes[0]).toContain('1.5 × (1 if pulse > 100) - 0.5 × (1 if pulse >= 97 and <= 99)');
});

test('a gap is not taken for "outside the band"', () => {
  expect(scored({ pulse: null, age: 50, clot: 'no' }).results[0].fault).toEqual({
    kind: 'incomplete',
    problem: 'pulse is empty.',
  });
});

test('the advice for a fault names its option as data, outside the status', () => {
  const { status, fault } = scored({ pulse: 100, age: 999, clot: 'no' }).results[0];
  expect(status).toBe("unreadable: age is 999, far outside the cohort's values.");
  expect(fault.advice).toContainEqual({ option: 'na', value: ['999'] });
});

test.each([
  { kind: 'band', input: 'age', weight: 1 },
  { kind: 'band', input: 'clot', above: 1, weight: 1 },
  { kind: 'level', input: 'clot', level: 'maybe', weight: 1 },
  { kind: 'perUnit', input: 'clot', weight: 1 },
])('a term that does not suit its input is refused: %o', (term) => {
  const indices = [{ ...model.indices[1], formula: { terms: [term] } }];
  expect(() => parseModel({ ...model, indices })).toThrow(/does not suit/);
});

test('a scorer refuses a part whose columns are in another order', () => {
  const scorer = createScorer(mmpi2rf, [{ RC6: 1, SFD: 2, ACT: 3 }], { index: 'SvB' });
  expect(() => scorer.score([{ ACT: 3, SFD: 2, RC6: 1 }])).toThrow(InputError);
});
