import { describe, expect, test } from 'vitest';
import {
  fallible,
  InputError,
  latent,
  presentFallible,
  presentLatent,
  presentVerification,
  randomStream,
  renderText,
  simulateFallible,
  simulateLatent,
  simulateVerification,
  verification,
} from '../../src/index.js';

const rows = ['111', '111', '110', '101', '011', '000', '000', '001', '010', '100'].map(([a, b, c]) => ({ a, b, c }));
const stated = { referenceSensitivity: 0.85, referenceSpecificity: 0.9, prevalence: 0.3 };
const counts = { bothPositive: 70, onlyTestPositive: 40, onlyReferencePositive: 30, bothNegative: 160, ...stated };
const columns = { test: 'a', disease: 'b' };

const analyses = {
  fallible: [fallible, { test: 'a', reference: 'b', ...stated }],
  latent: [latent, { draws: 100 }],
  verification: [verification, columns],
};

describe.each(Object.entries(analyses))('%s', (_, [analyse, options]) => {
  test.each([[undefined], [null], ['a.csv'], [7], [{}], [[]], [[null]], [[1, 2]]])('refuses %j as data', (data) => {
    expect(() => analyse(data, options)).toThrow(InputError);
  });

  test.each([['a'], [7], [true], [['a']], [{ ...options, seed: '1' }]])('refuses %j as options', (given) => {
    expect(() => analyse(rows, given)).toThrow(InputError);
  });
});

test('an analysis that needs options refuses to go without', () => {
  expect(() => fallible(rows)).toThrow('`referenceSensitivity` is needed');
  expect(() => verification(rows, null)).toThrow('`test` is needed');
});

test.each([[0], [''], [false]])('fallible does not take %j for "no data"', (data) => {
  expect(() => fallible(data, counts)).toThrow('The data must be');
});

const simulations = { simulateFallible, simulateLatent, simulateVerification };

describe.each(Object.entries(simulations))('%s', (_, simulate) => {
  test.each([[7], ['quick'], [{ replicates: '1' }], [{ people: 'many' }]])('refuses %j as options', (options) => {
    expect(() => simulate(options)).toThrow(InputError);
  });
});

describe.each([
  ['latent', (run) => latent(rows, { draws: 100 }, run)],
  ['verification', (run) => verification(rows, columns, run)],
  ...Object.entries(simulations).map(([name, simulate]) => [name, (run) => simulate({ replicates: 1 }, run)]),
])('%s', (_, call) => {
  test.each([[{ onProgress: true }], ['progress'], [() => {}]])('refuses %o after the options', (run) => {
    expect(() => call(run)).toThrow(InputError);
  });
});

test('null may stand for the last argument', () => {
  expect(verification(rows, columns, null)).toEqual(verification(rows, columns));
});

test("a presenter refuses anything but its own analysis's result", () => {
  for (const present of [presentFallible, presentLatent, presentVerification])
    for (const value of [undefined, null, 'result', {}, rows]) expect(() => present(value)).toThrow(InputError);
  const result = fallible(null, counts);
  expect(() => presentLatent(result)).toThrow('Pass what latent returns');
  expect(renderText(presentFallible(JSON.parse(JSON.stringify(result))))).toContain('True sensitivity .63 to .85');
});

test.each([[[]], [[null]], [['1']], [[Number.NaN]], [[1, undefined]], [[1, {}]]])(
  'randomStream refuses %j',
  (given) => {
    expect(() => randomStream(...given)).toThrow(InputError);
  },
);
