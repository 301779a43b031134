import { expect, test } from 'vitest';
import { fallibleOptions } from '../../src/accuracy/fallible/options.js';
import { verificationOptions } from '../../src/accuracy/verification/options.js';
import { valueFromText } from '../../src/core/option-text.js';
import { option } from '../../src/core/options.js';
import { listOf, wholeNumber } from '../../src/core/values.js';
import { numberFromText } from '../../src/data/number-text.js';
import { readOptions } from '../../src/read/options.js';
import { rocOptions } from '../../src/roc/options.js';
import { tableOptions } from '../../src/scoring/lookup.js';

const options = {
  cuts: verificationOptions.cut,
  markerCut: rocOptions.cut,
  count: Object.values(fallibleOptions).find(({ label }) => label === 'Both negative'),
  prevalence: rocOptions.prevalence,
  baseRates: tableOptions.baseRates,
  rbr: tableOptions.rbr,
  keepCodes: readOptions.keepCodes,
  people: option('numbers', listOf(wholeNumber(2, 1e6)), { label: 'People', help: '' }),
};
const read = (key, ...texts) => valueFromText(key, options[key], texts);

test.each([
  ['prevalence', '0,15', 0.15],
  ['prevalence', '12,5 %', 0.125],
  ['count', '2 000', 2000],
  ['count', '1.000.000', 1e6],
  ['cuts', '2.125', [2.125]],
  ['cuts', '4, 6', [4, 6]],
  ['cuts', '"4, 6"', [4, 6]],
  ['cuts', '2,5; 3,5', [2.5, 3.5]],
  ['cuts', '2,5,7', [2, 5, 7]],
  ['cuts', '35%', [35]],
  ['rbr', '0,3', [0.3]],
  ['rbr', '0.1,0.3', [0.1, 0.3]],
  ['people', '200,800', [200, 800]],
  ['keepCodes', '99,999', [99, 999]],
  ['markerCut', 'crp=2,5,ef=35%', { crp: 2.5, ef: 35 }],
  ['markerCut', '"crp=2,5"', { crp: 2.5 }],
  ['baseRates', 'A=0,3,B=0,7', { A: 0.3, B: 0.7 }],
])('%s typed as %s is %j', (key, text, value) => {
  expect(read(key, text)).toEqual(value);
});

test.each([
  ['cuts', '2,5', 'one number or two. Write 2.5, or "2, 5"'],
  ['cuts', '1, 2,5', 'one number or two'],
  ['cuts', '1.500', 'Write 1.5 or 1500'],
  ['count', '2.000', 'Write 2 or 2000'],
  ['count', '2,000', 'Write 2 or 2000'],
  ['people', '2,000', 'Write 2 or 2000'],
  ['baseRates', 'A=1.234,B=300', 'Write 1.2340 or 1234'],
  ['baseRates', 'A=1,200,B=300', 'Write 1.2 or 1200'],
])('%s typed as %s gets a question', (key, text, question) => {
  expect(() => read(key, text)).toThrow(question);
});

test("whatever a file's cell means with either decimal mark, it means when typed", () => {
  for (const text of ['1.5', '1,5', '−2', '１２', '1 234,5', '1’234.5', '1.234,5', '1e3', '.5', '+3'])
    expect(read('count', text), text).toBe(numberFromText(text, 'either'));
});
