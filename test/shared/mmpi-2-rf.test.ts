import { expect, test } from 'vitest';
import { recoverModel } from '../../scripts/mmpi-2-rf/model.js';
import { indexRows, subindexRows } from '../../scripts/mmpi-2-rf/published.js';
import { countsBehind } from '../../src/define/recover.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { diffdxJson } from '../support/cli.js';

const { tables } = diffdxJson(['table', 'mmpi-2-rf']);
const rowAt = (name, crss) => tables.find(({ index }) => index === name).rows.find((row) => row.crss === crss);

test('the script gives the committed model', () => {
  expect(recoverModel()).toEqual(mmpi2rf);
});

test.each([
  ['SvB', 21],
  ['SvD', 18],
  ['BvD', 21],
])('the table of %s rounds to every printed figure that is not withheld', (name, count) => {
  expect(indexRows(name)).toHaveLength(count);
  for (const { raw, crss, probability, cut } of indexRows(name)) {
    const row = rowAt(name, crss);
    expect(row.raw).toBe(raw);
    // Ours is at the whole raw score, which is up to half a raw point from the cut.
    expect(Math.abs(row.probability - probability)).toBeLessThan(0.006);
    for (const [key, printed] of Object.entries(cut)) {
      if (printed === null || (name === 'SvB' && key !== 'sensitivity')) expect(row[key]).toBeNull();
      else expect(Math.abs(row[key] - printed)).toBeLessThan(0.00501);
    }
  }
});

test('the subindex tables have every raw score of Table 9', () => {
  const printed = ['SoB', 'BoS', 'SoD', 'DoS', 'BoD', 'DoB'].flatMap((name) =>
    subindexRows(name).map((row) => ({ name, ...row })),
  );
  expect(printed).toHaveLength(73);
  for (const { name, crss, raw } of printed) expect(rowAt(name, crss).raw).toBe(raw);
});

test("Table 6's cut statistics fit the 117 patients with depression, and no row fits the 77 with bipolar disorder", () => {
  for (const { cut } of indexRows('SvB')) {
    expect(countsBehind(cut, 51, 117)).not.toHaveLength(0);
    expect(countsBehind(cut, 51, 77)).toHaveLength(0);
  }
});
