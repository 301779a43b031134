import { expect, test } from 'vitest';
import { presentRoc } from '../../src/analyses/roc/present.js';
import { renderHtml } from '../../src/report/html.js';
import { renderText } from '../../src/report/text.js';
import { accuracyOf } from '../../src/roc/accuracy.js';
import { roc } from '../../src/roc/roc.js';
import { diffdx, diffdxError, diffdxJson } from '../support/cli.js';
import { nonFinite } from '../support/finite.js';
import { lehmer, rowsOf, shapes } from './cases.js';

const rows = (high, low) => [...high.map((a) => ({ y: 1, a })), ...low.map((a) => ({ y: 0, a }))];
const run = (data, options = {}) => roc(data, { outcome: 'y', markers: ['a'], resamples: 200, ...options });
const marker = (data, options) => run(data, options).markers[0];
const smooth = rowsOf(shapes.smooth);
const mirrored = smooth.map((row) => ({ ...row, a: -row.a }));

test('a marker that runs the other way is reported as it is, with the mend', () => {
  const result = run(mirrored);
  expect(result.markers[0].auc.estimate).toBeCloseTo(1 - marker(smooth).auc.estimate, 12);
  expect(renderText(presentRoc(result), 500)).toMatch(/runs the other way.*`lower`/);
});

test("with lower, a mirrored marker has the same figures, and cuts in the marker's own units", () => {
  const [up, down] = [marker(smooth, { cut: { a: 1.2 } }), marker(mirrored, { lower: ['a'], cut: { a: -1.2 } })];
  expect(down.auc).toEqual(up.auc);
  expect(down.best).toEqual({ ...up.best, cut: -up.best.cut, range: [-up.best.range[1], -up.best.range[0]] });
  expect(down.stated).toEqual({ ...up.stated, cut: -1.2 });
  for (const { cut, truePositives } of down.cuts)
    expect(truePositives).toBe(mirrored.filter(({ y, a }) => y && a <= cut).length);
});

test('a tie for the best cut goes to the most sensitive, and the others are listed', () => {
  expect(marker(rows([2, 4, 6], [1, 3, 5])).best).toMatchObject({ cut: 2, tied: [4, 6] });
});

test('a required rate that is met exactly counts as met', () => {
  const data = rows([1, 2, 3, 11, 12, 13, 14, 15, 16, 17], [0, 4, 5, 6]);
  expect(marker(data, { sensitivity: 0.7 }).best.cut).toBe(11);
  expect(marker(data, { sensitivity: 1 }).best.cut).toBe(1);
});

test('there is no best cut where none meets the requirement or beats chance', () => {
  expect(marker(rows([1, 2, 3], [0, 3]), { specificity: 0.9 }).best).toBeNull();
  expect(marker(rows([1, 1], [1, 1])).best).toBeNull();
});

test('on pure noise, the correction takes off most of the Youden index that the best cut seems to have', () => {
  const draws = lehmer();
  const bests = Array.from({ length: 100 }, () => marker(rows(draws(40), draws(40))).best).filter(Boolean);
  const total = (get) => bests.reduce((sum, best) => sum + get(best), 0);
  expect(total((best) => best.corrected.youden)).toBeLessThan(total((best) => best.youden) / 2);
});

test("predictive values follow Bayes' rule at a stated prevalence, and the table otherwise", () => {
  const calls = { truePositives: 90, falseNegatives: 10, falsePositives: 40, trueNegatives: 160 };
  const stated = accuracyOf(calls, { level: 0.95, prevalence: 0.1 });
  expect(stated.ppv.estimate).toBeCloseTo(0.09 / (0.09 + 0.18), 12);
  expect(stated.npv.estimate).toBeCloseTo(0.72 / (0.72 + 0.01), 12);
  const error = Math.sqrt(1 / 90 - 1 / 100 + 1 / 40 - 1 / 200);
  expect(stated.positiveLikelihoodRatio.upper).toBeCloseTo(4.5 * Math.exp(1.959964 * error), 5);
  expect(accuracyOf(calls, { level: 0.95 }).ppv.estimate).toBeCloseTo(90 / 130, 12);
});

test('with no false positives the likelihood ratio is null, and the PPV of 1 has a lower limit', () => {
  const calls = { truePositives: 5, falseNegatives: 5, falsePositives: 0, trueNegatives: 10 };
  const { positiveLikelihoodRatio, ppv } = accuracyOf(calls, { level: 0.95, prevalence: 0.1 });
  expect([positiveLikelihoodRatio, ppv.estimate, ppv.lower < 0.5]).toEqual([null, 1, true]);
});

test('each marker uses its own complete rows, and a comparison the rows that have both', () => {
  const gaps = smooth.map((row, at) => ({ y: at < 3 ? '' : row.y, a: row.a, b: at % 10 === 5 ? 'NA' : row.b }));
  const result = run(gaps, { markers: ['a', 'b'] });
  const complete = run(
    gaps.filter(({ y, b }) => y !== '' && b !== 'NA'),
    { markers: ['a', 'b'] },
  );
  expect([result.rows.noOutcome, ...result.markers.map(({ missing }) => missing)]).toEqual([3, 0, 15]);
  expect(result.comparisons).toEqual(complete.comparisons);
  expect(result.markers[0].auc).toEqual(marker(smooth.slice(3)).auc);
});

test('a long table of cuts is thinned and says so, while the best cut is still sought among all', () => {
  const result = run(smooth, { maxCuts: 10 });
  expect(result.markers[0].cuts).toHaveLength(10);
  expect(result.markers[0].best).toEqual(marker(smooth).best);
  expect(renderHtml(presentRoc(result))).toContain('10 cuts for 150 distinct values');
});

test.each([
  ['one patient in each group', [1], [0]],
  ['a constant', [2, 2, 2], [2, 2]],
  ['perfect separation', [5, 6, 7], [1, 2]],
  ['perfect reversal', [1, 2], [5, 6, 7]],
])('%s gives a finite result and report', (_, high, low) => {
  const data = rows(high, low).map((row, at) => ({ ...row, b: at, site: at % 2 ? 'x' : null }));
  const result = run(data, {
    markers: ['a', 'b'],
    by: 'site',
    prevalence: 0.2,
    cut: { a: 99, b: -9 },
    partialSensitivity: [0.9],
  });
  expect(nonFinite([result, renderHtml(presentRoc(result))])).toEqual([]);
});

test.each([
  [{ markers: ['aa1'] }, /no column "aa1"/],
  [{ lower: ['b'] }, /not among `markers`/],
  [{ cut: { b: 1 } }, /not among `markers`/],
  [{ markers: ['y'] }, /its own marker/],
  [{ sensitivity: 0.9, specificity: 0.9 }, /not both/],
  [{ partialSpecificity: [1] }, /two ends of a range/],
  [{ by: 'b' }, /150 values/],
])('refuses %j', (options, message) => {
  expect(() => run(smooth, options)).toThrow(message);
});

test('refuses an outcome with one value, a marker that one group lacks, and a value that would overflow', () => {
  expect(() => run(rows([1, 1e308], [0]))).toThrow(/row 2.*too large/);
  expect(() => run(rows([1, 2], []))).toThrow(/No row is negative/);
  expect(() => run(rows([1, 2], [null]))).toThrow(/empty in every row whose outcome is "0"/);
});

test('the command gives the same bytes on any number of threads, and asks which label is positive', () => {
  const args = ['roc', 'data/synthetic-markers.csv', '--outcome', 'diagnosis', '--markers', 'ptau,informant'];
  const named = [...args, '--positive', 'dementia', '--resamples', '50000'];
  expect(diffdxJson([...named, '--threads', '1'])).toEqual(diffdxJson([...named, '--threads', '2']));
  expect(diffdx([...args, '--positive', 'Dementia']).stdout).toMatch(/better\s+than chance/);
  expect(diffdxError(args)).toContain('--positive');
});

test('rows that repeat an id are counted, as the intervals take them for other patients', () => {
  const visits = Array.from({ length: 40 }, (_, at) => ({ id: at >> 1, ill: at < 20 ? 1 : 0, x: (7 * at) % 13 }));
  const result = roc(visits, { outcome: 'ill', markers: ['x'], resamples: 200 });
  expect(JSON.stringify(presentRoc(result))).toContain('20 rows repeat an earlier id');
});
