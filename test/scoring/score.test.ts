import { describe, expect, test } from 'vitest';
import { crssLabel } from '../../src/crss/labels.js';
import { derive, parseModel, score, table } from '../../src/index.js';
import { cohort, quick } from '../support/cohort.js';

const rows = cohort({ sizes: { Alpha: 60, Beta: 60, Gamma: 60 }, predictors: 3 }).map((row, at) => ({
  ...row,
  lie: at % 10,
}));
const { model } = derive(rows, { ...quick, invalidIf: ['lie>=9'] });
const patient = { id: '007', x3: 20, x2: 18, x1: 25, lie: 2 };
const one = (changes, options = {}) =>
  score(model, [{ ...patient, ...changes }], { index: 'AvB', ...options }).results[0];

test('a reflected label has the letter of its side, and none at zero', () => {
  const letters = { target: 'S', contrast: 'B' };
  expect([15.2, -7.5, -0.4].map((crss) => crssLabel(crss, letters))).toEqual(['15S', '8B', '0']);
  expect([3.4, -3.6, -0.2].map((crss) => crssLabel(crss))).toEqual(['3', '-4', '0']);
});

test('columns match by name, in any order or letter case, and the id stays as typed', () => {
  const [shouted] = score(model, [{ LIE: '2', ' X1': '25', X2: '18', X3: '20', ID: '007' }], { index: 'avb' }).results;
  expect(shouted).toEqual(one({}));
  expect(shouted).toMatchObject({ id: '007', status: 'scored', validity: 'valid' });
});

test.each([
  [{ lie: 9 }, /^invalid: lie is 9/],
  [{ x1: null }, /^incomplete: x1 is empty/],
  [{ x1: '12a' }, /^unreadable: x1 is "12a"/],
  [{ x1: 999 }, /^unreadable: x1 is 999, far outside/],
  [{ x1: 1e200 }, /^out of range/],
])('%j gets a status and no score, and the next row is scored', (changes, status) => {
  const [bad, good] = score(model, [{ ...patient, ...changes }, patient], { index: 'AvB', rbr: 0.5 }).results;
  expect(bad).toMatchObject({
    status: expect.stringMatching(status),
    raw: null,
    crss: null,
    probability: null,
    subindices: [],
  });
  expect(good.status).toBe('scored');
});

test('an empty validity scale is said to be unchecked, and a far-off value gets a caution', () => {
  expect(one({ lie: null })).toMatchObject({ status: 'scored', validity: 'not checked' });
  expect(one({ x1: 43 }).caution).toMatch(/unlike|far outside/);
});

test('a missing column is an error that points to the likely slip', () => {
  expect(() => score(model, [{ x_1: 1, x2: 1, x3: 1 }], { index: 'AvB' })).toThrow(/needs x1.*If "x_1" is x1/);
});

describe('base rates', () => {
  test('with none, there is a likelihood ratio but no probability', () => {
    expect(one({})).toMatchObject({ likelihoodRatio: expect.any(Number), probability: null, rbr: null });
  });

  test("counts give each pair its own share, and Bayes' rule its probability", () => {
    const { results } = score(model, [patient], { baseRates: { alpha: 30, B: 45, Gamma: 120 } });
    expect(results.map(({ rbr }) => rbr)).toEqual([30 / 75, 30 / 150, 45 / 165]);
    for (const { rbr, likelihoodRatio: ratio, probability } of results)
      expect(probability).toBeCloseTo((rbr * ratio) / (rbr * ratio + 1 - rbr), 12);
  });

  test.each([
    [{ rbr: 0.3 }, /Choose AvB, AvG or BvG with `index`/],
    [{ index: 'AvB', rbr: 30 }, /between 0 and 1/],
    [{ baseRates: { Alpha: 1, Betta: 2 } }, /Did you mean "Beta"/],
    [{ baseRates: { Alpha: 1, Beta: 0 } }, /above 0/],
    [{ baseRates: { Alpha: 1 } }, /both groups/],
  ])('%j is refused', (options, message) => {
    expect(() => score(model, [patient], options)).toThrow(message);
  });

  test("a table uses the study's own and says so, and agrees with `score`", () => {
    const [own] = table(model, { index: 'AvB' }).tables;
    expect(own).toMatchObject({
      rbr: model.indices[0].evidence.studyRbr,
      rbrSource: expect.stringMatching(/study's own/),
    });
    const row = table(model, { index: 'AvB', rbr: [0.1, 0.3] }).tables[1].rows.find(({ label }) => label === '15A');
    const { weight } = model.indices[0].formula.terms.find(({ input }) => input === 'x1');
    const scored = one({ x1: patient.x1 + (row.raw - one({}).raw) / weight }, { rbr: 0.3 });
    expect(scored).toMatchObject({ label: '15A', probability: expect.closeTo(row.probability, 9) });
  });
});

describe('the model file', () => {
  const text = JSON.stringify(model);
  const edited = (edit) => {
    const copy = JSON.parse(text);
    edit(copy);
    return JSON.stringify(copy);
  };

  test('opens whole after saving', () => {
    expect(parseModel(text)).toEqual(model);
  });

  test.each([
    ['cut short', text.slice(0, 900), /damaged: it is cut short/],
    ['newer', edited((copy) => Object.assign(copy, { formatVersion: 99 })), /newer diffdx/],
    ['something else', 'id,x1\n1,2', /not a diffdx model/],
    ['null', 'null', /not a diffdx model/],
    ['without an anchor', edited((copy) => delete copy.indices[0].standard.anchor), /indices.0.standard.anchor/],
    [
      'with no dispersion',
      edited((copy) => Object.assign(copy.indices[1].standard, { dispersion: 0 })),
      /indices.1.standard.dispersion/,
    ],
    ['without an input', edited((copy) => copy.inputs.shift()), /unknown input "x1"/],
    ['with falling counts', edited((copy) => copy.indices[0].evidence.cuts.rows.reverse()), /impossible counts/],
  ])('a file that is %s is refused', (_, source, message) => {
    expect(() => parseModel(source, 'model.json')).toThrow(message);
  });
});

test('a value in too large a unit gets a caution, although zero is within a range of the cohort', () => {
  // With no plausible span, which would refuse the value outright.
  const inputs = model.inputs.map(({ plausible: _, ...input }) => ({ ...input, observed: { min: 10, max: 35 } }));
  const cautionAt = (x1) => score({ ...model, inputs }, [{ ...patient, x1 }], { index: 'AvB' }).results[0].caution;
  expect([0.025, 5, 0].map((x1) => cautionAt(x1).includes('units'))).toEqual([true, false, false]);
  expect([cautionAt(0.025), cautionAt(20)]).toEqual([expect.stringContaining('Check its units'), null]);
});

test('an index named in the wrong order is not taken for a slip for another pair', () => {
  expect(() => one({}, { index: 'GvB' })).toThrow('Choose from AvB, AvG or BvG.');
});
