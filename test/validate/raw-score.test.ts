import { describe, expect, test } from 'vitest';
import { derive, mmpi2rf, presentValidate, renderText, score, table, validate } from '../../src/index.js';

const band = (input, weight, atLeast) => ({ kind: 'band', input, weight, atLeast });
const modelOf = (terms, inputs) => ({
  ...mmpi2rf,
  notices: [],
  validity: [],
  inputs,
  indices: [{ name: 'Rule', target: 'Schizophrenia', contrast: 'Bipolar', formula: { terms }, notices: [] }],
});
const points = modelOf([band('a', 1.5, 1), band('b', 1, 1)], [{ name: 'a' }, { name: 'b' }]);

// The totals are 2.5, 1.5, 1 and 0.
const counts = { Schizophrenia: [20, 10, 6, 4], Bipolar: [3, 7, 20, 30] };
const clinic = Object.entries(counts).flatMap(([dx, own]) =>
  own.flatMap((n, at) => Array(n).fill({ dx, a: Number(at < 2), b: Number(at % 2 === 0) })),
);

describe('an index with no CRSS and no evidence', () => {
  const result = validate(points, clinic, { diagnosis: 'dx', resamples: 200 });

  test('has a table of its totals, and nothing else in it', () => {
    const { rows } = table(points).tables[0];
    expect(rows.map(({ raw }) => raw)).toEqual([2.5, 1.5, 1, 0]);
    for (const { raw, ...rest } of rows) expect(new Set(Object.values(rest))).toEqual(new Set([null]));
  });

  test('is validated on its raw score', () => {
    const [{ auc, cuts, crssMeans, rawMeans, calibration }] = result.indices;
    expect(auc.estimate).toBeCloseTo((20 * 58.5 + 10 * 53.5 + 6 * 40 + 4 * 15) / 2400, 12);
    expect(cuts.map((cut) => [cut.raw, cut.crss, cut.sensitivity.estimate])).toEqual([
      [2.5, null, 0.5],
      [1.5, null, 0.75],
      [1, null, 0.9],
    ]);
    expect([crssMeans, calibration, rawMeans[0].mean]).toEqual([[], null, 71 / 40]);
    expect(renderText(presentValidate(result))).not.toContain('CRSS');
  });

  test('gains probabilities and cut statistics from a clinic', () => {
    const { model } = result.localized;
    const row = table(model, { rbr: 0.3 }).tables[0].rows[1];
    expect(row).toMatchObject({ raw: 1.5, crss: null, sensitivity: 0.75, specificity: 1 - 10 / 60 });
    // R: prop.test(30, 40, correct = FALSE)
    expect(row.sensitivityLower).toBeCloseTo(0.59806, 5);
    expect(row.sensitivityUpper).toBeCloseTo(0.85813, 5);
    expect(score(model, [{ a: 1, b: 0 }], { rbr: 0.3 }).results[0].probability).toBe(row.probability);
  });

  test('is corrected for patients with no diagnosis', () => {
    const partly = [...clinic, ...Array(30).fill({ dx: null, a: 0, b: 0 })];
    const [{ corrected }] = validate(points, partly, { diagnosis: 'dx', partlyVerified: true }).indices;
    expect(corrected.cuts.map(({ raw }) => raw)).toEqual([2.5, 1.5, 1]);
  });
});

describe('tables follow the patients', () => {
  const patients = Array.from({ length: 400 }, (_, at) => ({
    dx: at % 2 ? 'Schizophrenia' : 'Bipolar',
    a: 10 * (at % 2) + (13 * ((at * 37) % 401)) / 401,
    b: at % 7,
  }));

  test('a weighted sum gets a round grid, with exact counts', () => {
    const sum = modelOf([{ kind: 'perUnit', input: 'a', weight: 0.37 }], [{ name: 'a' }]);
    expect(table(sum).tables[0].rows).toEqual([]);
    const { rows } = table(validate(sum, patients, { diagnosis: 'dx', resamples: 200 }).localized.model).tables[0];
    // The sums run from 0 to 8.5, and the few highest and lowest are withheld.
    expect(rows.map(({ raw }) => raw).slice(0, 3)).toEqual([9.5, 9, 8.5]);
    const known = rows.filter(({ sensitivity }) => sensitivity !== null);
    expect([known[0].raw, known.at(-1).raw]).toEqual([8, 0.5]);
    for (const { raw, sensitivity } of known)
      expect(sensitivity).toBe(patients.filter(({ a }, at) => at % 2 && 0.37 * a >= raw).length / 200);
  });

  test('a derived index lists no CRSS far beyond theirs, and the built-in model gains no intervals', () => {
    const { rows } = derive(patients, { diagnosis: 'dx', resamples: 200 }).tables[0];
    // Neither group reaches beyond 23.
    expect([rows[0].crss, rows.at(-1).crss]).toEqual([30, -30]);
    const known = rows.filter(({ specificity }) => specificity !== null);
    expect(known.map(({ crss }) => crss)).toEqual(expect.arrayContaining([15, 10, 5, 0, -5, -10, -15]));
    expect(known.every((row) => row.specificityLower <= row.specificity && row.specificityUpper > 0)).toBe(true);
    expect(table(mmpi2rf).tables[1].rows.map((row) => row.sensitivityLower)).not.toContainEqual(expect.any(Number));
  });
});
