import { describe, expect, it } from 'vitest';
import { formulaSpan, inputSpan, possibleTotals } from '../../src/model/span.js';

const band = (weight, limits, input = 'age') => ({ kind: 'band', input, weight, ...limits });
const level = (weight, name) => ({ kind: 'level', input: 'pain', weight, level: name });
const perUnit = (weight, input = 'age') => ({ kind: 'perUnit', input, weight });
const age = { name: 'age' };
const pain = { name: 'pain', levels: ['none', 'mild', 'severe'] };

describe('what one input adds', () => {
  it('counts one level at a time', () => {
    expect(inputSpan(pain, [level(1, 'mild'), level(3, 'severe')])).toEqual([0, 3]);
    expect(inputSpan(pain, [level(2, 'none'), level(1, 'mild'), level(3, 'severe')])).toEqual([1, 3]);
  });

  it('adds bands that overlap, and not those that exclude each other', () => {
    expect(inputSpan(age, [band(1, { atLeast: 65, below: 75 }), band(2, { atLeast: 75 })])).toEqual([0, 2]);
    expect(inputSpan(age, [band(1, { atLeast: 65 }), band(2, { atLeast: 75 })])).toEqual([0, 3]);
    expect(inputSpan(age, [band(1, { atMost: 65 }), band(2, { atLeast: 65 })])).toEqual([1, 3]);
  });

  it('leaves out values that the range or whole numbers forbid', () => {
    const terms = [band(1, { atMost: 64 }), band(2, { atLeast: 65 }), band(9, { above: 120 })];
    expect(inputSpan({ ...age, whole: true, range: { min: 18, max: 120 } }, terms)).toEqual([1, 2]);
  });

  it('follows a weight per unit to the ends of the range', () => {
    expect(inputSpan(age, [perUnit(-2)])).toEqual([-Infinity, Infinity]);
    expect(inputSpan({ ...age, range: { min: 0, max: 10 } }, [perUnit(-2), band(30, { above: 8 })])).toEqual([-16, 14]);
  });
});

describe('a formula', () => {
  const formula = { intercept: -1, terms: [band(1.5, { above: 60 }), level(0.1, 'mild'), level(0.2, 'severe')] };

  it('spans the sum of its inputs', () => {
    expect(formulaSpan([age, pain], formula)).toEqual([-1, 0.7]);
  });

  it('lists its totals where they are few', () => {
    expect(possibleTotals([age, pain], formula)).toEqual([-1, -0.9, -0.8, 0.5, 0.6, 0.7]);
    expect(possibleTotals([age, pain], formula, 5)).toBeUndefined();
    const item = { ...age, range: { min: 0, max: 3 } };
    expect(possibleTotals([{ ...item, whole: true }], { terms: [perUnit(2)] })).toEqual([0, 2, 4, 6]);
    expect(possibleTotals([item], { terms: [perUnit(2)] })).toBeUndefined();
  });
});
