import { describe, expect, test } from 'vitest';
import { presentDerive } from '../../src/analyses/derive/present.js';
import { presentValidate } from '../../src/analyses/validate/present.js';
import { withoutSmallCells } from '../../src/indices/cohort/characteristics.js';
import { derive } from '../../src/indices/derive.js';
import { unseenLogRatios } from '../../src/indices/performance/unseen-odds.js';
import { repeatsIn } from '../../src/indices/sampling/repeats.js';
import { mean, standardDeviation, sum } from '../../src/numeric/summary.js';
import { renderHtml } from '../../src/report/html.js';
import { renderText } from '../../src/report/text.js';
import { validate } from '../../src/validate/validate.js';
import { cohort, quick } from '../support/cohort.js';

describe('calibration in derive', () => {
  test.each(['auto', 'gaussian', 'logistic'])("the %s curve has not seen a patient's own fold", (probability) => {
    const patients = cohort({ sizes: { Alpha: 40, Beta: 40 } });
    const [rows, crss] = [Int32Array.from(patients.keys()), Float64Array.from(patients, ({ x1 }) => x1)];
    const folds = Uint8Array.from(rows, (row) => row % 5);
    const ratios = (isFlipped) => {
      const all = { rows, outcome: Uint8Array.from(rows, (row) => row < 40 !== isFlipped(row)) };
      const pair = { target: 'Alpha', contrast: 'Beta', all, validation: all, repeats: repeatsIn(all, rows) };
      const unseen = { source: 'out-of-fold', crss, byRepeat: [crss, crss] };
      return unseenLogRatios({ pair, unseen, crossValidation: { outOfFold: [{ folds }] } }, { probability }).logRatios;
    };
    const [before, after] = [ratios(() => false), ratios((row) => folds[row] === 2)];
    expect([...rows].map((row) => before[row] === after[row])).toEqual([...folds].map((fold) => fold === 2));
  });

  test.each(['cross', 'holdout'])('under %s it foretells the Brier score of new patients', (validation) => {
    const sizes = { Alpha: 500, Beta: 700 };
    const { indices, model } = derive(cohort({ sizes }), { ...quick, validation });
    const [fresh] = validate(model, cohort({ sizes, seed: 2 }), { diagnosis: 'dx', resamples: 200 }).indices;
    const { calibration, decisionCurve } = indices[0].probabilityCheck;
    expect(sum(calibration.bins.map(({ n }) => n))).toBe(sum(Object.values(indices[0].validation)));
    expect(calibration.brier.lower).toBeLessThan(fresh.calibration.brier.estimate);
    expect(calibration.brier.upper).toBeGreaterThan(fresh.calibration.brier.estimate);
    expect(decisionCurve[49].netBenefit).toBeCloseTo(fresh.decisionCurve[49].netBenefit, 1);
  });

  test('a group too small for a curve without one fold gets a reason', () => {
    const [{ probabilityCheck }] = derive(cohort({ sizes: { Alpha: 5, Beta: 40 }, effect: 4 }), quick).indices;
    expect(probabilityCheck).toMatchObject({ calibration: null, noCalibration: expect.stringContaining('too few') });
  });
});

const rows = cohort({ sizes: { Alpha: 90, Beta: 90, Gamma: 12 }, effect: 2 }).map((row, at) => ({
  ...row,
  dx: at === 1 ? null : at === 2 ? 'Alpha; Beta' : row.dx,
  // The predictors say nothing in men.
  x1: at % 30 === 5 ? null : at % 2 ? row.x1 : row.x3,
  x2: at % 2 ? row.x2 : row.x4,
  age: 20 + (at % 37),
  sex: at === 3 ? 'the mayor' : at % 2 ? 'female' : 'male',
  smoker: at === 4 || (at > 100 && at % 3 === 0) ? 'daily' : 'never so',
}));
const options = { ...quick, groups: ['Alpha', 'Beta'], by: 'sex', predictors: ['x*'], always: ['x1'] };
const derived = derive(rows, options);
const validated = validate(derived.model, rows, { diagnosis: 'dx', by: 'sex', resamples: 200 });
const reports = {
  cross: presentDerive(derived),
  holdout: presentDerive(derive(rows, { ...options, validation: 'holdout' })),
  'three groups': presentDerive(derive(rows, { ...options, groups: undefined, validation: 'holdout' })),
  validate: presentValidate(validated),
};

test('subgroups divide the checked patients, and the verdict names one that differs', () => {
  const [{ subgroups, validation }] = derived.indices;
  expect(sum(subgroups.map(({ positives }) => positives))).toBe(validation.target);
  expect(subgroups.map(({ name }) => name)).toEqual(['female', 'male', 'rare labels']);
  expect(renderText(reports.cross, 1000)).toMatch(/Its AUC is (lower in male|higher in female)/);
});

test("each predictor's gaps are counted by diagnosis", () => {
  expect(derived.gaps.slice(0, 2)).toEqual([
    { column: 'x1', missing: 6, byGroup: [3, 3] },
    { column: 'x2', missing: 0, byGroup: [0, 0] },
  ]);
});

describe('the table of patients', () => {
  const columnOf = (name) => derived.characteristics.columns.find(({ column }) => column === name);

  test('gives means and counts by diagnosis', () => {
    const ages = rows.filter(({ dx }) => dx?.includes('Beta')).map(({ age }) => age);
    expect(derived.characteristics.groups[1]).toEqual({ name: 'Beta', patients: 91 });
    expect(columnOf('age').summaries[1]).toEqual({
      mean: expect.closeTo(mean(ages), 10),
      sd: expect.closeTo(standardDeviation(ages), 10),
    });
    expect(columnOf('sex').levels.map(({ counts }) => counts[1])).toEqual([45, 46]);
  });

  test("counts a lone odd label with the gaps, so that it hides no common label's count", () => {
    expect(columnOf('sex').levels.map(({ counts }) => counts[0])).toEqual([43, 45]);
    expect(renderHtml(reports.cross)).toMatch(/sex: missing or rare<\/td><td[^>]*>1</);
  });

  test('singles nobody out, even by subtraction', () => {
    expect(columnOf('smoker').levels.map(({ counts }) => counts[0])).toEqual([null, null]);
    expect(withoutSmallCells([30, 1, 0, 9])).toEqual([30, null, 0, null]);
    expect(withoutSmallCells([30, 1, 1, 9])).toEqual([30, null, null, null]);
    expect(withoutSmallCells([30, 3, 4, 9])).toEqual([30, null, null, 9]);
    expect(withoutSmallCells([4, 0])).toEqual([null, null]);
    expect(JSON.stringify([derived, validated, reports])).not.toContain('mayor');
  });

  test('holds the columns that are asked for, and no id', () => {
    const { characteristics } = derive(rows, { ...options, describe: ['id', 'x6'] });
    expect(characteristics.columns.map(({ column }) => column)).toEqual(['id', 'x6']);
    expect(JSON.stringify(characteristics)).not.toContain('Alpha-');
  });
});

describe.each(Object.entries(reports))('the report of %s', (_, report) => {
  test('has a flow diagram whose numbers add up', () => {
    const { stages } = report.blocks.find(({ type }) => type === 'flow').flow;
    const total = (counts = []) => sum(counts.map(({ count }) => count));
    expect([stages.length, stages[0].count]).toEqual([3, rows.length]);
    for (const [at, { count, parts, excluded }] of stages.entries()) {
      if (at > 0) expect(count + total(excluded)).toBe(stages[at - 1].count);
      if (parts) expect(total(parts)).toBe(count);
    }
  });

  test('opens with the verdict, and has one meaning of "calibration" and no "HR"', () => {
    // These are the model's own patients, which validate says first.
    const opening = report.blocks.find(({ type, text }) => type !== 'heading' && !/^These seem to be/.test(text));
    expect(opening.title).toMatch(/^AvB|^The differential/);
    const misread = /calibration (rows?|samples?|patients|groups|means)|: calibration<\/td>|\bHR\b/gi;
    expect(
      renderHtml(report)
        .replaceAll(/ d="[^"]*"/g, '')
        .match(misread),
    ).toBeNull();
  });
});
