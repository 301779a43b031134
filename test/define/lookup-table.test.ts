import { expect, test } from 'vitest';
import { define, score } from '../../src/index.js';
import { lines } from '../support/defined.js';

const groups = ['Embolism', 'Other'];
const points = 'x|yes|1\ny|yes|2';
const lookup = [0.1, 0.3, 0.6, 0.8].map((probability, raw) => ({ raw, probability }));
const atTotalOfOne = (sheet, options, rbr) =>
  score(define(lines(sheet), { groups, ...options }).model, [{ x: 1, y: 0 }], { rbr }).results[0].probability;

test("a table's own base rate says what its probabilities were printed for, whatever the source's sample", () => {
  const printed = lookup.map((row) => ({ ...row, 'base rate': '50%' }));
  expect(atTotalOfOne(points, { lookup: printed, sizes: { Embolism: 10, Other: 90 } }, 0.5)).toBeCloseTo(0.3, 9);
});

test("a table's base rate that is the sample's, rounded, gives way to the exact one", () => {
  const printed = lookup.map((row) => ({ ...row, rbr: '.33' }));
  expect(atTotalOfOne(points, { lookup: printed, sizes: { Embolism: 10, Other: 20 } }, 1 / 3)).toBeCloseTo(0.3, 9);
});

test('probabilities printed by raw score stay with their raw scores where the sheet gives a CRSS', () => {
  const sheet = `${points}\n(anchor)||1.5\n(dispersion)||0.1`;
  expect(atTotalOfOne(sheet, { lookup, sourceRate: 0.4 }, 0.4)).toBeCloseTo(0.3, 9);
});

test('cuts printed by raw score are not taken for cuts of the CRSS', () => {
  const cuts = [{ raw: 2, sensitivity: '50%', specificity: '90%' }];
  const sheet = lines(`${points}\n(anchor)||1.5\n(dispersion)||0.1`);
  expect(() => define(sheet, { groups, lookup: cuts, sizes: { Embolism: 40, Other: 60 } })).toThrow('column "CRSS"');
});
