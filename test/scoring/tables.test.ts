import { expect, test } from 'vitest';
import { presentTable } from '../../src/analyses/lookup/present.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { resolveInstrument } from '../../src/model/instrument.js';
import { tablesOf } from '../../src/report/report.js';
import { renderText } from '../../src/report/text.js';
import { lookupTables } from '../../src/scoring/lookup.js';

test('tables at many base rates fit the page, show every rate and are saved once', () => {
  const report = presentTable(lookupTables(mmpi2rf, { index: 'SvD', rbr: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7] }));
  const text = renderText(report);
  expect(Math.max(...text.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(100);
  for (let tenths = 1; tenths <= 7; tenths++)
    for (const header of ['Pr(S)', 'PPV', 'NPV', 'Hits']) expect(text.split(`${header} .${tenths}`)).toHaveLength(2);
  expect(tablesOf(report)[0].data.rows).toHaveLength(7 * 18);
});

test('the published indices have cut statistics at the printed cuts, and none between them', () => {
  const [{ rows }] = lookupTables(mmpi2rf, { index: 'BvD', step: 1 }).tables;
  for (const { crss, sensitivity, probability } of rows) {
    expect(sensitivity !== null).toBe(crss % 5 === 0);
    expect(probability).not.toBeNull();
  }
});

test('a table gives the sum behind its raw score', () => {
  expect(lookupTables(mmpi2rf, { index: 'SvB' }).tables[0].notes[0]).toContain('SvB = 44 × RC6 - 18 × SFD - 81 × ACT');
});

test("the built-in model has the instrument's ranges and validity rules", () => {
  const { scales, validity } = resolveInstrument('mmpi-2-rf');
  expect(scales).toEqual(expect.arrayContaining(mmpi2rf.inputs));
  expect(mmpi2rf.validity).toEqual(validity);
});

test('an instrument whose range runs backwards is refused', () => {
  const scales = [{ name: 'mood', range: { min: 9, max: 0 } }];
  expect(() => resolveInstrument({ name: 'Mine', scales })).toThrow('"mood" has its min above its max');
});
