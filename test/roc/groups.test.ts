import { expect, test } from 'vitest';
import { presentRoc, renderHtml, roc } from '../../src/index.js';

const rowsOf = (dx, x) => dx.map((value, at) => ({ dx: value, x: x[at] }));
const run = (rows, options?) => roc(rows, { outcome: 'dx', markers: ['x'], resamples: 200, ...options });
const aucOf = (rows, options?) => run(rows, options).markers[0].auc.estimate;

const three = rowsOf(['Cancer', 'Cancer', 'Cyst', 'Cyst', 'Normal', 'Normal'], [6, 3, 5, 4, 2, 1]);

test('one group is compared with the rest, or with named others', () => {
  // Counted by hand, as the pairs that the positives win.
  expect(aucOf(three, { positive: 'Cancer' })).toBe(6 / 8);
  expect(aucOf(three, { positive: 'Cancer', negative: ['Cyst'] })).toBe(2 / 4);
  for (const positive of ['Cancer,Cyst', ['cancer', 'cyst'], 'dx=Cancer,Cyst'])
    expect(aucOf(three, { positive })).toBe(1);
  expect(run(three, { positive: 'Cancer', negative: ['Cyst'] }).rows).toMatchObject({ negatives: 2, noOutcome: 2 });
  expect(run(three, { positive: 'Cancer' }).outcome).toMatchObject({ negative: 'the rest', rest: [] });
});

test('groups that are unclear are refused', () => {
  expect(() => run(three)).toThrow('more than two values');
  expect(() => run(three, { positive: 'Cancr' })).toThrow('Did you mean "Cancer"?');
  expect(() => run(three, { positive: 'Cyst', negative: ['Cyst'] })).toThrow('both positive and negative');
  expect(() => run([...three, { dx: 'Cyst; Cancer', x: 9 }], { positive: 'Cancer' })).toThrow(
    '"Cyst; Cancer" would count',
  );
  expect(() => run([...three, { dx: 'Cancre', x: 9 }], { positive: 'Cancer' })).toThrow('"Cancre" would count');
  expect(() => run(rowsOf(['yes', 'no', 'maybe'], [1, 2, 3]), { positive: 'yes' })).toThrow('"maybe" would count');
});

test('a label may hold an equals sign, and 1/0 can be reversed', () => {
  expect(aucOf(rowsOf(['1=Mild', '2=Severe'], [1, 2]), { positive: '2=Severe' })).toBe(1);
  expect(aucOf(rowsOf([0, 1], [1, 2]), { positive: 'dx=0' })).toBe(0);
});

test('"Detected" is positive, and a hint picks neither of two unknown words', () => {
  expect(aucOf(rowsOf(['Not detected', 'Detected'], [1, 2]))).toBe(1);
  expect(() => run(rowsOf(['Well', 'Ill'], [1, 2]))).toThrow('dx=VALUE');
});

test('a yes/no test has its sensitivity and specificity, whichever value of the outcome is positive', () => {
  const rows = rowsOf(['ja', 'ja', 'ja', 'ja', 'nein', 'nein'], ['pos', 'pos', 'pos', 'neg', 'pos', 'neg']);
  const rates = (data, options?) => {
    const { sensitivity, specificity } = run(data, options).markers[0].stated;
    return [sensitivity.estimate, specificity.estimate];
  };
  expect(rates(rows)).toEqual([3 / 4, 1 / 2]);
  expect(rates(rows, { positive: 'nein' })).toEqual([1 / 2, 1 / 4]);
  expect(rates(rows, { lower: ['x'] })).toEqual([1 / 4, 1 / 2]);
  const inWords = rows.map(({ dx, x }) => ({ dx, x: x === 'pos' ? 'cloudy' : 'clear' }));
  expect(rates(inWords, { positive: 'x=cloudy' })).toEqual([3 / 4, 1 / 2]);
  expect(renderHtml(presentRoc(run(rows)))).toContain('has sensitivity .75');
});

test('words are ranked in the given order, or in one that is beyond doubt', () => {
  const rows = rowsOf([1, 1, 0, 0], ['dense', 'hazy', 'hazy', 'clear']);
  expect(() => run(rows)).toThrow('`order`');
  expect(aucOf(rows, { order: ['clear', 'hazy', 'dense'] })).toBe(3.5 / 4);
  expect(() => run(rows, { order: ['clear', 'hazy'] })).toThrow('"dense" is not in');
  expect(aucOf(rowsOf([1, 1, 0, 0], ['Always', 'Often', 'Often', 'Never']))).toBe(3.5 / 4);
});

test('values beyond a limit rank at the ends', () => {
  expect(aucOf(rowsOf([1, 1, 0, 0], ['>50', 5, 50, '<5']))).toBe(3 / 4);
});
