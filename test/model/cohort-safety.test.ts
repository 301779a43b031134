import { expect, test } from 'vitest';
import { presentDerive } from '../../src/analyses/derive/present.js';
import { toTable } from '../../src/data/table.js';
import { derive } from '../../src/indices/derive.js';
import { countCuts, countsAt, withoutTails } from '../../src/probability/cuts.js';
import { renderText } from '../../src/report/text.js';
import { score } from '../../src/scoring/score.js';
import { validate } from '../../src/validate/validate.js';
import { cohort, quick } from '../support/cohort.js';

const sizes = { Alpha: 90, Beta: 90 };
const rows = cohort({ sizes });
const { model } = derive(rows, quick);
const withCell = (at, x1) => rows.with(at, { ...rows[at], x1 });

test.each([
  [3, 260],
  [100, 2600],
  [101, 1e6],
  [102, -400],
])('a slip in row %d (%d) is named, and changes no probability much', (at, value) => {
  const result = derive(withCell(at, value), quick);
  expect(result.wildCells).toEqual([{ row: expect.any(Number), column: 'x1' }]);
  expect(renderText(presentDerive(result), 2000)).toMatch(/x1 in row \d+/);
  const [clean, slipped] = [model, result.model].map((own) => score(own, rows, { rbr: 0.5 }).results);
  const shifts = clean.map(({ probability }, row) => Math.abs(probability - slipped[row].probability));
  expect(shifts.toSorted((a, b) => a - b)[90]).toBeLessThan(0.05);
});

test('a value that the user says is real is used as it stands', () => {
  expect(derive({ ...toTable(withCell(3, 260)), keptCodes: [260] }, quick).wildCells).toEqual([]);
});

test("a model's span of an input does not depend on its most extreme patient", () => {
  const spanWith = (x1) => derive(withCell(3, x1), quick).model.inputs.find(({ name }) => name === 'x1').observed;
  expect(spanWith(41)).toEqual(spanWith(37));
  expect(spanWith(41).max).toBeLessThan(37);
});

const check = (data, options) => validate(model, data, { diagnosis: 'dx', resamples: 200, ...options });

test.each([
  ['sorted', rows.toSorted((a, b) => a.x2 - b.x2)],
  ['with columns added and dropped', rows.map(({ id: _, ...row }) => ({ ward: 'East', ...row }))],
  ['less a patient', rows.slice(1)],
  ['with one group replaced', [...rows.slice(0, 90), ...cohort({ sizes, seed: 5 }).slice(90)]],
])("the model's own patients are known when %s, and cannot localize it", (_, data) => {
  const { seemsReused, localized } = check(data, { index: model.indices[0].name });
  expect([seemsReused, localized.model]).toEqual([true, null]);
});

test('new patients in groups of the same sizes are not taken for the old', () => {
  for (let seed = 2; seed < 12; seed++) expect(check(cohort({ sizes, seed })).seemsReused).toBe(false);
});

test('no result quotes a rare label, a rare level or a remark in a cell', () => {
  const warded = rows.map((row, at) => ({
    ...row,
    ward: at === 7 ? 'SECRET ward' : ['East', 'West'][Number(at % 90 < 20 === at < 90)],
  }));
  const noted = [...warded, { ...warded[0], id: 'extra', dx: 'Alpha? SECRET born 1961' }];
  const derived = derive(noted, { ...quick, predictors: ['x1', 'x2', 'ward'] });
  expect(derived.flow.others).toEqual([{ name: 'rare labels', rows: 1 }]);
  const checked = validate(derived.model, noted.with(2, { ...noted[2], x1: 'SECRET note' }), {
    diagnosis: 'dx',
    resamples: 200,
  });
  expect(checked.indices[0].unscored.length).toBeGreaterThan(0);
  expect(JSON.stringify([derived, checked])).not.toContain('SECRET');
});

test("no result quotes the diagnosis or the ward of one patient's five visits", () => {
  const visits = [
    ...rows.map((row, at) => ({ ...row, ward: at % 2 ? 'East' : 'West' })),
    ...rows.slice(0, 5).map((row) => ({ ...row, id: 'extra', dx: 'SECRET disease', ward: 'East' })),
    ...rows.slice(5, 10).map((row) => ({ ...row, id: 'other', ward: 'SECRET ward' })),
  ];
  const derived = derive(visits, { ...quick, predictors: ['x1', 'x2', 'ward'] });
  expect(derived.flow.others).toEqual([{ name: 'rare labels', rows: 5 }]);
  expect(JSON.stringify([derived, check(visits)])).not.toContain('SECRET');
});

test('the saved cuts give the true counts, except where fewer than five patients lie beyond them', () => {
  const scores = {
    positives: Float64Array.of(3, 5, 6, 7, 9, 12, 13, 40),
    negatives: Float64Array.of(-30, -9, -8, -7, -4, -1, 4),
  };
  const all = [...scores.positives, ...scores.negatives];
  const whole = countCuts(scores, { step: 1 });
  const saved = withoutTails(whole);
  for (let cut = -35; cut <= 45; cut++) {
    const above = all.filter((own) => own >= cut).length;
    expect(countsAt(saved, cut)).toEqual(Math.min(above, all.length - above) < 5 ? null : countsAt(whole, cut));
  }
  expect(JSON.stringify(saved)).not.toMatch(/40|30/);
  const [top] = model.indices[0].evidence.cuts.rows;
  expect(top.targets + top.contrasts).toBeGreaterThanOrEqual(5);
});

test('a report names the row of an extreme number, and not the number', () => {
  const fresh = cohort({ sizes, seed: 2 });
  const result = check(fresh.with(4, { ...fresh[4], x1: 271.83 }).with(9, { ...fresh[9], x1: 51.37 }));
  const [{ unscored, extrapolated }] = result.indices;
  expect([unscored, extrapolated]).toMatchObject([
    [{ row: 5, status: expect.stringMatching(/x1 is far outside/) }],
    [{ row: 10, status: expect.stringMatching(/x1 is far outside/) }],
  ]);
  expect(JSON.stringify(result)).not.toMatch(/\b(271\.83|51\.37)\b/);
});

test('a remark in four rows is no diagnosis, and is not quoted', () => {
  const remarks = rows.slice(0, 4).map((row, at) => ({ ...row, id: `r${at}`, dx: 'SECRET letter' }));
  expect(JSON.stringify(derive([...rows, ...remarks], quick))).not.toContain('SECRET');
});

test('no outer bin or cut of a small clinic holds fewer than five patients', () => {
  for (let seed = 2; seed < 8; seed++) {
    const [{ histogram, cuts }] = check(cohort({ sizes: { Alpha: 12, Beta: 12 }, effect: 0.3, seed })).indices;
    const above = cuts.map(({ sensitivity, specificity }) =>
      Math.round(12 * (sensitivity.estimate + 1 - specificity.estimate)),
    );
    const outer = [histogram[0], histogram.at(-1)].map(({ target, contrast }) => target + contrast);
    expect(Math.min(...outer, ...above, ...above.map((count) => 24 - count))).toBeGreaterThanOrEqual(5);
  }
});

test('a model with only its least and greatest values knows its own patients by them', () => {
  const inputs = model.inputs.map(({ name }) => {
    const values = rows.map((row) => row[name]);
    return { name, observed: { min: Math.min(...values), max: Math.max(...values) } };
  });
  const old = { ...model, inputs, provenance: [] };
  const isReused = (data) => validate(old, data, { diagnosis: 'dx', resamples: 200 }).seemsReused;
  expect(isReused(rows.toReversed())).toBe(true);
  expect(isReused(cohort({ sizes, seed: 2 }))).toBeNull();
});
