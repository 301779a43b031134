import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { define, derive, exportModel, mmpi2rf, presentScore, renderText, score } from '../../src/index.js';
import { sum } from '../../src/numeric/summary.js';
import { cohort, quick } from '../support/cohort.js';
import { fourCards, sixDiagnoses } from '../support/differential.js';

/** A typed-in model with one input for each pair, whose value is the pair's log likelihood ratio. */
function modelOf(names) {
  const pairs = names.flatMap((target, at) =>
    names.slice(at + 1).map((contrast) => ({ target, contrast, name: target + contrast })),
  );
  const evidence = {
    source: 'a made-up study',
    likelihood: { kind: 'quadratic', constant: 0, linear: 1, square: 0 },
    notices: [],
  };
  return {
    ...mmpi2rf,
    differential: undefined,
    groups: names.map((name) => ({ name, letter: name })),
    validity: [],
    inputs: pairs.map(({ name }) => ({ name, range: { min: -30, max: 30 } })),
    indices: pairs.map((pair) => ({
      ...pair,
      formula: { terms: [{ kind: 'perUnit', input: pair.name, weight: 1 }] },
      evidence,
      notices: [],
    })),
  };
}

const rank = (model, patient, options) => score(model, [patient], options).differentials[0];
const byName = ({ diagnoses }) => Object.fromEntries(diagnoses.map(({ name, probability }) => [name, probability]));
const nearly = (figures) =>
  Object.fromEntries(Object.entries(figures).map(([name, p]) => [name, expect.closeTo(p, 10)]));
const three = modelOf(['A', 'B', 'C']);

test('the probabilities are the closed form, worked by hand', () => {
  // The odds are A:B 2, A:C 1 and B:C 3/4, so the weights are 1/2.5, 1/(13/3) and 1/2.75.
  const found = rank(
    three,
    { AB: Math.log(4), AC: Math.log(4), BC: Math.log(1.5) },
    { baseRates: { A: 1, B: 2, C: 4 } },
  );
  const weights = { A: 2 / 5, B: 3 / 13, C: 4 / 11 };
  const total = sum(Object.values(weights));
  expect(byName(found)).toEqual(nearly({ A: weights.A / total, B: weights.B / total, C: weights.C / total }));
  expect(found.diagnoses.map(({ name }) => name)).toEqual(['A', 'C', 'B']);
  expect(found.deciding).toMatchObject({ index: 'AC', likelihoodRatio: expect.closeTo(4, 10) });
});

describe('for any evidence and base rates', () => {
  const names = ['A', 'B', 'C', 'D', 'E'];
  const model = modelOf(names);
  const record = (keys, value) =>
    fc.record(Object.fromEntries(keys.map((key) => [key, value])), { noNullPrototype: true });
  const tenths = fc.integer({ min: -300, max: 300 }).map((value) => value / 10);
  const patients = record(
    model.inputs.map(({ name }) => name),
    tenths,
  );
  const rates = record(names, fc.integer({ min: 1, max: 5000 }));
  const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 60 });

  test('the probabilities sum to 1, and fall down the ranks', () =>
    holds(patients, rates, (patient, baseRates) => {
      const found = rank(model, patient, { baseRates }).diagnoses.map(({ probability }) => probability);
      expect(sum(found)).toBeCloseTo(1, 12);
      expect(found.every((p, at) => p > 0 && (at === 0 || p <= found[at - 1] * (1 + 1e-6)))).toBe(true);
    }));

  test("two diagnoses give the pair's own figure", () =>
    holds(patients, rates, fc.constantFrom(...model.indices), (patient, baseRates, { name, target, contrast }) => {
      const setAside = names.filter((group) => group !== target && group !== contrast);
      const [{ probability: p }] = score(model, [patient], { baseRates, index: name }).results;
      expect(byName(rank(model, patient, { baseRates, setAside }))).toEqual(nearly({ [target]: p, [contrast]: 1 - p }));
    }));

  test('raising a base rate never lowers that diagnosis', () =>
    holds(
      patients,
      rates,
      fc.constantFrom(...names),
      fc.integer({ min: 1, max: 5000 }),
      (patient, baseRates, name, more) => {
        const [before, after] = [0, more].map(
          (added) =>
            byName(rank(model, patient, { baseRates: { ...baseRates, [name]: baseRates[name] + added } }))[name],
        );
        expect(after).toBeGreaterThanOrEqual(before * (1 - 1e-12));
      },
    ));

  test('the order of the groups changes nothing', () =>
    holds(patients, rates, fc.shuffledSubarray(names, { minLength: 5 }), (patient, baseRates, order) => {
      const mirrored = Object.entries(patient).map(([[first, second], value]) => [second + first, -value]);
      const [own, other] = [
        rank(model, patient, { baseRates }),
        rank(modelOf(order), { ...patient, ...Object.fromEntries(mirrored) }, { baseRates }),
      ];
      expect(byName(other)).toEqual(nearly(byName(own)));
      expect(Object.keys(byName(other))).toEqual(Object.keys(byName(own)));
    }));

  test("pairs that agree with each other give Bayes' rule", () =>
    holds(record(names, fc.integer({ min: -9, max: 9 })), rates, (logs, baseRates) => {
      const patient = Object.fromEntries(
        model.indices.map(({ name, target, contrast }) => [name, logs[target] - logs[contrast]]),
      );
      const joint = names.map((name) => baseRates[name] * Math.exp(logs[name]));
      const posterior = Object.fromEntries(names.map((name, at) => [name, joint[at] / sum(joint)]));
      expect(byName(rank(model, patient, { baseRates }))).toEqual(nearly(posterior));
    }));
});

test('deriving with the groups in another order gives the same differential and the same accuracy', () => {
  const rows = cohort({ sizes: { Alpha: 40, Beta: 50, Gamma: 45 }, predictors: 4 });
  const baseRates = { Alpha: 1, Beta: 2, Gamma: 3 };
  const [own, other] = [
    ['Alpha', 'Beta', 'Gamma'],
    ['Gamma', 'Alpha', 'Beta'],
  ].map((groups) => derive(rows, { ...quick, groups }));
  const [first, second] = [own, other].map(({ model }) => score(model, rows, { baseRates }).differentials.map(byName));
  first.forEach((figures, at) => {
    for (const [name, p] of Object.entries(figures)) expect(second[at][name]).toBeCloseTo(p, 3);
  });
  expect(other.differential.accuracy).toEqual(own.differential.accuracy);
  expect(other.differential.logLoss.estimate).toBeCloseTo(own.differential.logLoss.estimate, 3);
});

test('without a base rate for each diagnosis, there is an order and no probability', () => {
  for (const baseRates of [undefined, { A: 1, B: 99 }]) {
    const result = score(three, [{ AB: 1, AC: -1, BC: -2 }], { baseRates });
    expect(result.differentials[0].diagnoses).toEqual(['C', 'A', 'B'].map((name) => ({ name, probability: null })));
    expect(renderText(presentScore(result), 500)).toContain(
      `Probabilities need a base rate for each${baseRates ? ', and there is none for C' : ':'}`,
    );
  }
});

test('a gap bars the differential, unless it concerns only a diagnosis that is set aside', () => {
  const patient = { AB: 1, AC: null, BC: 0 };
  expect(rank(three, patient)).toMatchObject({ status: 'incomplete: AC is empty.', diagnoses: [], deciding: null });
  expect(rank(three, patient, { setAside: ['c'] }).diagnoses.map(({ name }) => name)).toEqual(['A', 'B']);
});

test('a pair with no index is left to the base rates, and the report says so', () => {
  const model = { ...three, indices: three.indices.slice(1) };
  const result = score(model, [{ AC: 25, BC: 25 }], { baseRates: { A: 1, B: 3, C: 9 } });
  expect(byName(result.differentials[0])).toMatchObject(nearly({ A: 0.25, B: 0.75 }));
  expect(renderText(presentScore(result), 500)).toMatch(
    /No index tells B from A.*No index gives evidence to tell A from B/s,
  );
});

test.each([
  [three, { setAside: ['D'] }, /no group "D"/],
  [three, { setAside: ['A', 'B'] }, /at least two/],
  [three, { setAside: ['A'], index: 'BC' }, /one pair was chosen/],
  [{ ...three, differential: { kind: 'withheld' } }, { setAside: ['A'] }, /this model gives none/],
])('diagnoses that cannot be set aside are refused (%#)', (model, options, cause) => {
  expect(() => score(model, [{ AB: 1, AC: 1, BC: 1 }], options)).toThrow(cause);
});

test('the built-in model, and one chosen pair, give no joint figure in score or in an export', () => {
  const result = score(mmpi2rf, [{ RC6: 6, SFD: 0, ACT: 4 }], { baseRates: { S: 1, B: 1, D: 1 } });
  expect(result.differentials).toBeUndefined();
  expect(renderText(presentScore(result), 500)).toContain('never tested together');
  expect(score(three, [{ AB: 1 }], { index: 'AB' }).differentials).toBeUndefined();
  const ranks = (model, options) => exportModel(model, 'r', options).content.includes('differential_status');
  expect([ranks(mmpi2rf), ranks(three, { index: 'AB' }), ranks(three)]).toEqual([false, false, true]);
});

test('a typed sheet of equations is joined where it covers every pair, and not where it may hold unrelated scores', () => {
  const sheet = ['A,B', 'A,C', 'B,C'].flatMap((groups, at) =>
    [
      [`x${at}`, 1],
      ['(intercept)', 0],
      ['(base rate)', 0.5],
    ].map(([predictor, points]) => ({ index: `score${at}`, groups, predictor, points })),
  );
  const [patient, baseRates] = [
    { x0: 1, x1: 2, x2: -1 },
    { A: 1, B: 2, C: 4 },
  ];
  const result = score(define(sheet).model, [patient], { baseRates });
  expect(byName(result.differentials[0])).toEqual(nearly(byName(rank(three, { AB: 1, AC: 2, BC: -1 }, { baseRates }))));
  expect(result.differential.notices).toEqual(['The indices have not been checked together on patients.']);
  expect(score(define(sheet.slice(3)).model, [patient], { baseRates }).differentials).toBeUndefined();
});

test('point scores are joined too', () => {
  const [patient, baseRates] = [
    { x1: 20, x2: 20, x3: 32, x4: 20 },
    { Alpha: 1, Beta: 1, Gamma: 1, Delta: 1 },
  ];
  const { diagnoses, deciding } = rank(fourCards(), patient, { baseRates });
  expect([diagnoses[0].name, deciding.label, deciding.towardsFirst[0].input]).toEqual(['Gamma', null, 'x3']);
});

describe('with six derived diagnoses', () => {
  const { model, baseRates } = sixDiagnoses();
  const usual = { x1: 20, x2: 20, x3: 20, x4: 20, x5: 20, x6: 20 };
  const text = (patient, options) => renderText(presentScore(score(model, [patient], { baseRates, ...options })));

  test("one patient fits a screen of 24 lines, and the pairs' tables come on request", () => {
    const patient = { ...usual, x2: 29 };
    expect(text(patient).trimEnd().split('\n').length).toBeLessThanOrEqual(24);
    expect(text(patient)).not.toMatch(/versus|typical|unlike|consistent/);
    expect(text(patient, { pairs: true }).match(/versus/g)).toHaveLength(15);
    expect(score(model, [patient]).results).toHaveLength(15);
  });

  test('each scale pulls towards the diagnosis that it marks', () => {
    const { diagnoses, deciding } = rank(model, { ...usual, x2: 32, x5: 27 });
    expect(diagnoses.slice(0, 2).map(({ name }) => name)).toEqual(['Beta', 'Epsilon']);
    expect([deciding.towardsFirst[0].input, deciding.towardsSecond[0].input]).toEqual(['x2', 'x5']);
  });

  test('a patient unlike every group has the caution at the head of the result', () => {
    const patient = { x1: 28, x2: 28, x3: 28, x4: 28, x5: 12, x6: 12 };
    expect(rank(model, patient)).toMatchObject({ status: 'scored', atypical: true });
    expect(text(patient)).toMatch(/! Row \d\n {2}Caution: These values are unlike those of any of these groups/);
    expect(renderText(presentScore(score(model, Array(4).fill(patient))))).toMatch(
      /\d .* unlike any of these groups\n/,
    );
  });

  test('a patient who is like only a diagnosis that is set aside is unlike the others', () => {
    const patient = { ...usual, x1: 35 };
    expect([rank(model, patient).atypical, rank(model, patient, { setAside: ['Alpha'] }).atypical]).toEqual([
      false,
      true,
    ]);
  });

  test.each([0, 0.3])('a row of %d gets no differential, with or without a limit on its distance', (value) => {
    const inputs = model.inputs.map(({ plausible: _, groups: __, ...input }) => input);
    for (const own of [model, { ...model, inputs }])
      expect(rank(own, Object.fromEntries(Object.keys(usual).map((name) => [name, value]))).fault.kind).toBe(
        'out of range',
      );
  });
});
