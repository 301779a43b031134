import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { presentScales } from '../../src/analyses/scales/present.js';
import { exportModel } from '../../src/export/export.js';
import { derive } from '../../src/indices/derive.js';
import { parseModel } from '../../src/model/parse.js';
import { readTable } from '../../src/read/read.js';
import { render } from '../../src/report/files.js';
import { scales } from '../../src/scales/scales.js';
import { score } from '../../src/scoring/score.js';
import { validate } from '../../src/validate/validate.js';

const example = (name) => readTable(readFileSync(`data/synthetic-${name}.csv`), `synthetic-${name}.csv`);
const [instrument, items] = [await example('instrument'), await example('items')];
const sheet = [{ scale: 'S', items: 'q1:q3', answers: 'Never=0; Some=1; Often=2', gaps: 1 }];
const scoresOf = (data) => scales(sheet, data).scales[0].scores;

describe("a file's answers", () => {
  test.each([
    [9, /row 1, column "q2": q2 is 9, not 0 \(Never\), 1 \(Some\) or 2 \(Often\)\. If it means "missing"/],
    [1.5, /q2 is 1.5, not/],
    ['Rarely', /q2 is "Rarely", not/],
    [true, /q2 is "true", not/],
  ])('%j is refused, and not prorated', (q2, problem) => {
    expect(() => scoresOf([{ q1: 0, q2, q3: 1 }])).toThrow(problem);
  });

  test('a column that is absent is no gap', () => {
    expect(() => scoresOf([{ q1: 0, q2: 1, q33: 1 }])).toThrow(/some items of S, but not q3/);
  });

  test('value labels count for more than codes that differ from the key', () => {
    const valueLabels = new Map([
      [1, 'Never'],
      [3, 'Often'],
    ]);
    const columns = ['q1', 'q2', 'q3'].map((name) => ({ name, valueLabels }));
    expect(
      scoresOf({
        columns,
        rows: [
          [1, 3, 3],
          [1, 1, 1],
        ],
      }),
    ).toEqual([4, 0]);
    expect(() => scoresOf({ columns, rows: [[1, 2, 3]] })).toThrow(/q2 is "2"/);
  });

  test('a stated score must be that of the items, rounded, and stands alone only where no item is answered', () => {
    const row = (q1, q2, q3, S) => ({ q1, q2, q3, S });
    expect(
      scoresOf([
        row(1, 2, null, 5),
        row(1, 2, null, 4.5),
        row(0, 1, 1, null),
        row(null, null, null, 3),
        row(2, null, null, 2),
      ]),
    ).toEqual([4.5, 4.5, 2, 3, null]);
    expect(() => scoresOf([row(1, 2, null, 3)])).toThrow(/column "S": S is 3, but its items give 4.5/);
  });

  test('an item that does not vary is left out of alpha, and too few rows give none', () => {
    const rows = [
      [0, 0],
      [1, 2],
      [2, 1],
      [2, 2],
    ].map(([q1, q2]) => ({ q1, q2, q3: 1 }));
    const { alpha, items } = scales(sheet, rows).scales[0];
    // Each item's variance is 11/12, and their sum's is 3.
    expect(alpha.estimate).toBeCloseTo(2 * (1 - 11 / 6 / 3), 12);
    expect(items[2].itemTotal).toBeNull();
    expect(scales(sheet, rows.slice(0, 2)).scales[0].alpha).toBeNull();
  });
});

describe('a model derived through an instrument', async () => {
  const options = { diagnosis: 'diagnosis', instrument, resamples: 200 };
  const saved = await render('csv', presentScales(scales(instrument, items, { keep: ['diagnosis'] })));
  const totals = await readTable(new TextEncoder().encode(saved), 'synthetic-items.csv');
  const model = parseModel(JSON.stringify(derive(items, options).model));
  const raws = (data) => score(model, data).results.map(({ raw }) => raw);

  test('is the same from items as from the scores that scales saved, and holds no norms', () => {
    expect(derive(totals, options).model).toEqual(model);
    expect(model.inputs.every(({ itemKey }) => itemKey)).toBe(true);
    expect(JSON.stringify(model)).not.toContain('sex = F');
  });

  test('scores and validates items and scale scores alike', () => {
    expect(raws(items).filter((raw) => raw !== null).length).toBeGreaterThan(230);
    expect(raws(items)).toEqual(raws(totals));
    const [fromItems, fromTotals] = [items, totals].map((data) =>
      validate(model, data, { diagnosis: 'diagnosis', resamples: 200 }),
    );
    expect(fromItems.indices[0].auc).toEqual(fromTotals.indices[0].auc);
    const inputsOf = ({ characteristics }) => characteristics.columns.filter(({ kind }) => kind === 'measure');
    expect(inputsOf(fromItems)).toHaveLength(model.inputs.length);
    expect(inputsOf(fromItems)).toEqual(inputsOf(fromTotals));
    expect([fromItems.seemsReused, fromTotals.seemsReused]).toEqual([true, true]);
  });

  test('marks a prorated, incomplete or faulty patient, and scores the rest', () => {
    const first = Object.fromEntries(items.columns.map(({ name }, at) => [name, items.rows[0][at]]));
    const { results } = score(model, [
      first,
      { ...first, q11: '' },
      { ...first, q11: '', q12: '' },
      { ...first, q11: 9 },
      { ...first, DRIVE: 2 },
    ]);
    expect(results.map(({ status }) => status)).toEqual([
      'scored',
      'scored',
      'incomplete: DRIVE lacks 2 of its 6 items, and may lack 1.',
      'out of range: q11 is 9, not 1 (true) or 0 (false).',
      'unreadable: DRIVE is 2, but its items give 6.',
    ]);
    expect(results[1].caution).toContain('DRIVE is prorated for 1 unanswered item.');
  });

  test('refuses a whole file whose codes are shifted, though some rows look sound', () => {
    const coded = (code) => ({ LOW: 5, WORRY: 5, q11: 1, q12: 1, q13: 1, q14: 1, q15: 1, q16: code });
    expect(() => score(model, [coded(1), coded(2)])).toThrow(/row 2, column "q16": .*coded differently/);
    expect(score(model, [coded(1), coded(2), coded(0)]).counts.scored).toBe(2);
  });

  test.each([{ 'invalid if': '>= 6' }, {}])('checks a validity scale from its items (%j)', (rule) => {
    const key = [
      { scale: 'LOW', items: 'q1:q2', answers: 'Never=0; Sometimes=1; Often=2; Always=3' },
      { scale: 'YES', items: 'q11:q16', answers: 'true/false', gaps: 1, ...rule },
    ];
    const invalidIf = rule['invalid if'] ? undefined : ['YES>=6'];
    const screened = derive(items, { ...options, instrument: key, invalidIf }).model;
    const patient = (answer) => ({ q1: 1, q2: 1, q11: 1, q12: 1, q13: 1, q14: 1, q15: 1, q16: answer });
    expect(score(screened, [patient(1), patient(0)]).results.map(({ validity }) => validity)).toEqual([
      'invalid',
      'valid',
    ]);
  });

  test.each(['spss', 'r', 'redcap', 'fhir'])('says in its %s export that it takes scale scores', (format) => {
    expect(exportModel(model, format).content.replace(/\n[*#]? */g, ' ')).toContain('takes scale scores, not items');
  });
});
