import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scales } from '../../src/scales/scales.js';
import { largestGap } from '../roc/cases.js';
import { sharedTable } from '../support/shared.js';

const psych = JSON.parse(readFileSync('test/scales/reference/bfi.json', 'utf8')).scales;
const bfi = await sharedTable('data/bfi.csv');
const reversed = { A: 'A1', C: 'C4, C5', E: 'E1, E2', N: '', O: 'O2, O5' };
const sheet = (columns) =>
  psych.map(({ name }) => ({
    scale: name,
    items: `${name}1:${name}5`,
    answers: '1 to 6',
    reversed: reversed[name],
    ...columns,
  }));
const hash = (scores) =>
  createHash('md5')
    .update(scores.map((score) => score?.toFixed(6) ?? 'NA').join())
    .digest('hex');

test.each([
  ['means', { score: 'mean', gaps: 4 }],
  ['completeSums', {}],
  ['proratedSums', { gaps: '20%' }],
])("on bfi.csv, all 14,000 %s equal psych's to six decimals", (kind, columns) => {
  expect(scales(sheet(columns), bfi).scales.map(({ scores }) => hash(scores))).toEqual(
    psych.map((scale) => scale[kind]),
  );
});

test("on bfi.csv with its gaps, alpha, its interval and the item figures equal psych's to 1e-9", () => {
  for (const [at, { alpha, items, gaps }] of scales(sheet({}), bfi).scales.entries()) {
    const expected = psych[at];
    expect(gaps.filter(Boolean)).toHaveLength(expected.withGaps);
    expect(largestGap([alpha.estimate, alpha.lower, alpha.upper], [expected.alpha, ...expected.feldt])).toBeLessThan(
      1e-9,
    );
    for (const figure of ['itemTotal', 'alphaIfDropped', 'mean', 'sd'])
      expect(
        largestGap(
          items.map((item) => item[figure]),
          expected[figure],
        ),
      ).toBeLessThan(1e-9);
    expect(items.filter((item) => item.seemsBackwards)).toEqual([]);
  }
});

test('with no reversals in the key, the items that psych would reverse are pointed out, and no others', () => {
  const found = scales(sheet({ reversed: '' }), bfi).scales.map(({ items }) =>
    items.filter((item) => item.seemsBackwards).map(({ name }) => name),
  );
  expect(found).toEqual(psych.map(({ backwards }) => backwards));
});

test("reversing the items that are pointed out gives the CNP study's own hypomania scores", async () => {
  const [items, published] = [await sharedTable('data/cnp_items.csv'), await sharedTable('data/cnp_scales.csv')];
  const key = { scale: 'hypomania', items: 'chaphypo1:chaphypo48', answers: 'true/false' };
  const backwards = scales([key], items).scales[0].items.filter((item) => item.seemsBackwards);
  const { scores } = scales([{ ...key, reversed: backwards.map(({ name }) => name).join() }], items).scales[0];
  const column = published.columns.findIndex(({ name }) => name === 'chapman_hypomania');
  expect(scores.filter((score, row) => score === Number(published.rows[row][column]))).toHaveLength(271);
});
