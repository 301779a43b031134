import { expect, test } from 'vitest';
import { derive } from '../../src/indices/derive.js';
import { score } from '../../src/scoring/score.js';
import { cohort, quick } from '../support/cohort.js';

const rows = cohort({ sizes: { Alpha: 40, Beta: 40 }, predictors: 2 });

test('several rare signs together may be unusual, but are no mistake of entry', () => {
  const signs = ['s1', 's2', 's3'];
  const signed = rows.map((row, at) => ({
    ...row,
    ...Object.fromEntries(signs.map((name, own) => [name, Number(Math.floor(at / 4) === own)])),
  }));
  const { model } = derive(signed, { ...quick, lambda: 0.01 });
  expect(model.inputs.map(({ name }) => name)).toEqual(expect.arrayContaining(signs));
  const [result] = score(model, [{ x1: 25, x2: 20, s1: 1, s2: 1, s3: 1 }], { rbr: 0.5 }).results;
  expect(result).toMatchObject({ status: 'scored', atypical: true });
  expect(result.probability).toBeGreaterThan(0.5);
  expect(result.caution).not.toMatch(/units/);
});

const statusesAt = (values, cohortRows) =>
  score(
    derive(cohortRows, quick).model,
    values.map((x1) => ({ x1, x2: 20 })),
  ).results.map(({ fault }) => fault?.kind ?? 'scored');

test('an amount in too large a unit gets no score, though 0 is within 7 SDs of a group', () => {
  expect(statusesAt([0.2, 2, 9, 20], rows)).toEqual(['out of range', 'out of range', 'scored', 'scored']);
});

test('a scale may be 0 where that is within 4 SDs of a group, though no patient had it', () => {
  const nearer = rows.map((row) => ({ ...row, x1: Math.max(2, row.x1 - 9) }));
  expect(statusesAt([0, 1], nearer)).toEqual(['scored', 'scored']);
});

test('beside one extreme value, an ordinary one just outside a small cohort is no second mistake', () => {
  const { model } = derive(cohort({ sizes: { Alpha: 15, Beta: 15 }, predictors: 2, effect: 2 }), quick);
  const [x1, x2] = model.inputs.map(({ observed }) => observed);
  const patients = [x2.min - 0.5, x2.min - 12].map((low) => ({ x1: x1.max + 14, x2: low }));
  expect(score(model, patients).results).toMatchObject([
    { status: 'scored', atypical: true },
    { status: expect.stringMatching(/x1 and x2 are together far outside/) },
  ]);
});

test("a slip in one group does not make another group's low values a long tail, and so let other units in", () => {
  const spread = rows.map((row) => (row.dx === 'Beta' ? { ...row, x1: Math.max(0.5, row.x1 - 15) } : row));
  expect(statusesAt([25, 200], spread.with(0, { ...spread[0], x1: 60 }).with(1, { ...spread[1], x1: 46 }))).toEqual([
    'scored',
    'out of range',
  ]);
});
