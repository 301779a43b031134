import { describe, expect, test } from 'vitest';
import { settleOptions } from '../../src/core/options.js';
import { groupLetters } from '../../src/crss/letters.js';
import { toTable } from '../../src/data/table.js';
import { derive, InputError, presentDerive, renderHtml, score } from '../../src/index.js';
import { prepareCohort } from '../../src/indices/cohort/cohort.js';
import { readDiagnoses } from '../../src/indices/cohort/diagnoses.js';
import { deriveOptions } from '../../src/indices/options.js';
import { withHoldOut } from '../../src/indices/sampling/hold-out.js';
import { cohort, quick, withSplit } from '../support/cohort.js';
import { nonFinite } from '../support/finite.js';

const rows = cohort();
const adding = (extra) => rows.map((row, at) => ({ ...row, ...extra(row, at) }));

/** Derives, and checks that neither the result nor its report holds a NaN. */
function run(data, options = {}) {
  const result = derive(data, { ...quick, ...options });
  const html = renderHtml(presentDerive(result));
  expect(nonFinite({ result, html })).toEqual([]);
  return { ...result, html, reasons: Object.fromEntries(result.leftOut.map(({ column, reason }) => [column, reason])) };
}

function refusal(data, options = {}) {
  try {
    derive(data, { ...quick, ...options });
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  }
  return 'not refused';
}

describe('diagnoses', () => {
  test.each([
    ['SCZ; BD', ['BD', 'SCZ']],
    ['scz, bd ', ['BD', 'SCZ']],
    ['SCZ/BD', ['BD', 'SCZ']],
    ['r/o BD', []],
    ['Rule out BD, SCZ', []],
    ['BD (r/o)', []],
    ['SCZ; R/O BD', ['SCZ']],
    ['SCZ, r/o BD', ['SCZ']],
    ['SCZ (rule-out BD)', ['SCZ']],
    ['SCZ, BD (ruled out)', ['SCZ']],
    ['BD, type I', ['BD, type I']],
    ['Anxiety disorder/other', ['Anxiety disorder/other']],
    ['NA', []],
  ])('%j is read as %j', (cell, expected) => {
    const { levels, ofRow } = readDiagnoses(toTable([cell, 'SCZ', 'SCZ', 'BD', 'BD'].map((dx) => ({ dx }))), 0);
    expect(ofRow[0].map((code) => levels[code].name)).toEqual(expected);
  });

  test('a patient with both diagnoses is left out of that pair only, and every row is accounted for', () => {
    const three = cohort({ sizes: { Alpha: 60, Beta: 60, Gamma: 60 } });
    const cells = ['Alpha; Beta', 'Alpha; Beta', 'r/o Beta', '', 'Other', 'Alpha'];
    const extra = cells.map((dx, at) => ({ ...three[at], id: `extra ${at}`, dx, x6: at === 5 ? 60 : 20 }));
    const { indices, flow } = run([...three, ...extra], {
      groups: ['Beta', 'alpha', 'Gamma'],
      invalidIf: ['x6 >= 60'],
    });
    const size = ({ calibration }) => calibration.target + calibration.contrast;
    expect(indices.map((index) => [index.name, size(index), index.excluded.bothDiagnoses])).toEqual([
      ['BvA', 120, 2],
      ['BvG', 122, 0],
      ['AvG', 122, 0],
    ]);
    expect(flow).toMatchObject({
      rows: 186,
      invalid: 1,
      noDiagnosis: 1,
      onlyRuledOut: 1,
      otherDiagnoses: 1,
      analysed: 182,
      calibration: 182,
      validation: 182,
    });
  });

  test('groups that share an initial all get a second letter', () => {
    expect(groupLetters(['Schizophrenia', 'Schizoaffective', 'bipolar'])).toEqual(['Sp', 'Sa', 'B']);
    expect(groupLetters(['Type A', 'Type B'])).toEqual(['A', 'B']);
    expect(groupLetters(['1', '2'])).toEqual(['A', 'B']);
    expect(new Set(groupLetters(Array.from({ length: 26 }, (_, at) => `F${at}`))).size).toBe(26);
  });
});

describe('the split', () => {
  const settings = settleOptions(deriveOptions, { ...quick, validation: 'holdout' });
  const prepared = (data) => withHoldOut(prepareCohort(toTable(data), settings), settings);

  test('holds out 30% of each diagnosis', () => {
    expect(run(rows, { validation: 'holdout' }).groups).toMatchObject([
      { calibration: 56, validation: 24 },
      { calibration: 70, validation: 30 },
    ]);
  });

  test("keeps one patient's rows on one side", () => {
    const { validates } = prepared([...rows, ...rows]);
    expect(validates.slice(rows.length)).toEqual(validates.slice(0, rows.length));
  });

  test('repeated rows of noise cannot be recognised across folds', () => {
    const noise = cohort({ sizes: { Alpha: 20, Beta: 20 }, predictors: 40, effect: 0 });
    const areaWith = (data) => {
      const { indices, skipped } = run(data);
      return [...indices, ...skipped][0].crossValidatedAuc.estimate;
    };
    const copies = [...noise, ...noise, ...noise];
    expect(areaWith(copies)).toBeLessThan(0.7);
    expect(areaWith(copies.map(({ id, ...rest }) => rest))).toBeGreaterThan(0.85);
  });

  test('a stated split may not divide a patient, or hold another word', () => {
    const split = withSplit(rows);
    expect(refusal([...split, { ...split[0], part: 'calibration' }], { splitColumn: 'part' })).toMatch(
      /row 181.*Row 1 has the same id/,
    );
    expect(refusal(split.with(4, { ...split[4], part: 'train' }), { splitColumn: 'part' })).toMatch(
      /row 5, column "part".*"train"/,
    );
  });

  test('with no validation rows, there are weights but no AUC and no probabilities', () => {
    const { indices, model } = run(
      adding((_, at) => ({ part: 'Calibration', fold: at % 4 })),
      { splitColumn: 'part', foldColumn: 'fold' },
    );
    expect(indices[0]).toMatchObject({ auc: null, likelihood: { kind: 'none' }, penaltyCurve: { folds: 4 } });
    expect(score(model, rows.slice(0, 1)).indices[0].notices).toEqual(['AvB has not been validated.']);
  });
});

describe('predictors', () => {
  test('ids, dates, text and columns that say nothing are left out, and listed', () => {
    const { reasons, predictors } = run(
      adding((row, at) => ({
        seq: 1000 + 3 * at,
        SiteID: at % 3,
        EID: at % 9,
        seen: `2020-01-${10 + (at % 18)}`,
        drug: row.dx,
        flat: 4,
        z: row.x1,
        sparse: at % 4 ? null : at % 7,
      })),
    );
    expect(reasons).toMatchObject({
      id: 'the id',
      seq: 'an id',
      SiteID: 'a site',
      seen: 'a date',
      drug: expect.stringMatching(/^text/),
      flat: 'constant',
      z: 'the same as x1',
      sparse: 'over half empty',
    });
    expect(predictors.map(({ name }) => name)).toEqual(['x1', 'x2', 'x3', 'x4', 'x5', 'x6', 'EID']);
  });

  test('a scale or a flag is not taken for the id, and a long code is not taken for a scale', () => {
    const data = rows.map(({ dx, x1, x2 }, at) => ({
      dx,
      x1,
      patient: at % 2,
      Pt: Math.round(x2),
      case: at % 3,
      chart: 1_000_003 + ((at * 7_654_321) % 8_000_000),
    }));
    const { flow, predictors, reasons } = run(data);
    expect(flow).toMatchObject({ idColumn: 'chart', patients: 180 });
    expect(predictors.map(({ name }) => name)).toEqual(['x1', 'Pt', 'case']);
    expect(reasons.chart).toBe('the id');
  });

  test.each(['src_subject_id', 'USUBJID', 'Participant #', 'ID#', 'PID', 'RID', 'Hospital number', 'Patient_ID_No'])(
    'repeated numbers under %s are patients, and no predictor',
    (name) => {
      const { flow, reasons } = run(rows.map(({ id, ...row }, at) => ({ ...row, [name]: 1000 + 7 * (at >> 1) })));
      expect([flow.idColumn, flow.patients, reasons[name]]).toEqual([name, 90, 'the id']);
    },
  );

  test('a PID that is named as a predictor is a scale', () => {
    const data = rows.map(({ dx, x1 }) => ({ dx, PID: x1 }));
    expect(run(data, { predictors: ['PID'] }).flow.idColumn).toBeNull();
  });

  test('neither a flag named "patient" nor a numbering of visits hides the id', () => {
    expect(run(adding((_, at) => ({ patient: at % 2 }))).flow.idColumn).toBe('id');
    expect(run(adding((_, at) => ({ USUBJID: `S${at >> 1}` }))).flow.idColumn).toBe('USUBJID');
  });

  test('numbers that look like dates may be named as predictors', () => {
    const data = adding(({ x1 }) => ({ income: 41_000 + Math.round(100 * x1) }));
    expect(Object.keys(run(data, { predictors: ['income'] }).indices[0].weights)).toEqual(['income']);
  });

  test('labelled codes that got a weight are named in the verdict', () => {
    const { columns, rows: cells } = toTable(adding(({ dx }, at) => ({ room: at % 5 && dx === 'Alpha' ? 2 : 1 })));
    const valueLabels = new Map([
      [1, 'Open'],
      [2, 'Locked'],
    ]);
    const { html } = run({ columns: columns.with(-1, { name: 'room', valueLabels }), rows: cells });
    expect(html).toContain('Labelled codes were weighted as numbers: room.');
  });

  test('MMPI-2-RF validity scales are no predictors, even where the instrument was not named', () => {
    const { reasons, html } = run(
      adding((_, at) => ({ VRIN_r: 40 + (at % 50), TRIN_r: `${50 + (at % 9)}T`, F_r: 60 + (at % 31) })),
    );
    expect(reasons).toMatchObject({ VRIN_r: 'a validity scale', TRIN_r: 'a validity scale', F_r: 'a validity scale' });
    expect(html).toContain('invalid protocols are included');
  });

  test("the diagnosis's own code is no predictor, unless it is named", () => {
    const coded = adding(({ dx }, at) => ({ group: at === 5 ? null : dx === 'Alpha' ? 1 : 2 }));
    expect(run(coded).reasons.group).toMatch(/code for the diagnosis/);
    expect(run(coded, { predictors: ['group'] }).indices[0].weights).toHaveProperty('group');
  });

  test('a named text column enters as an indicator, and an unknown value is not scored', () => {
    const data = adding((row, at) => ({ sex: (row.dx === 'Alpha') === at % 5 > 0 ? 'M' : 'F' }));
    const {
      indices: [{ weights }],
      model,
    } = run(data, { predictors: ['x1', 'sex'] });
    const [male, female, other] = score(
      model,
      [' m', 'F', 'X'].map((sex) => ({ x1: 20, sex })),
    ).results;
    expect(male.raw - female.raw).toBe(weights['sex=M']);
    expect(other).toMatchObject({ raw: null, status: expect.stringMatching(/^unreadable: sex is "X"/) });
  });

  test('a gap takes the median in fitting or drops its row, and is never filled in validation', () => {
    const data = withSplit(adding((row, at) => ({ x1: at % 18 === 0 ? null : row.x1 })));
    const outcome = (missing) => run(data, { splitColumn: 'part', missing }).indices[0];
    expect(outcome('median')).toMatchObject({
      imputed: 6,
      excluded: { incompleteCalibration: 0, incompleteValidation: 4 },
    });
    expect(outcome('drop')).toMatchObject({
      imputed: 0,
      excluded: { incompleteCalibration: 6, incompleteValidation: 4 },
    });
  });

  test('the penalty may be capped, loosened or given', () => {
    const wide = cohort({ predictors: 20 });
    const [min, oneSe, capped] = [{}, { lambda: '1se' }, { maxPredictors: 1 }].map(
      (options) => run(wide, options).indices[0],
    );
    expect(oneSe.lambda).toBeGreaterThan(min.lambda);
    expect(Object.keys(capped.weights)).toHaveLength(1);
    expect(capped.subindices).toHaveLength(1);
    expect(run(wide, { lambda: min.lambda }).indices[0].weights).toEqual(min.weights);
  });

  test('names that mean something to JavaScript or HTML are only names', () => {
    const data = rows.map(({ x1, x2, dx }) => ({
      ['__proto__']: x1,
      constructor: x2,
      dx: dx === 'Alpha' ? '<script>' : 'toString',
    }));
    const { model, html } = run(data);
    expect(model.indices[0].formula.terms.map(({ input }) => input)).toEqual(['__proto__', 'constructor']);
    expect(score(JSON.parse(JSON.stringify(model)), data).counts.scored).toBe(180);
    expect(html).not.toContain('<script');
  });
});

describe('hard cohorts', () => {
  test.each([
    ['one group only', cohort({ sizes: { Alpha: 50 } }), {}, /only diagnosis is "Alpha"/],
    ['a group of three', cohort({ sizes: { Alpha: 50, Beta: 3 } }), {}, /at least 5 .* 3 with Beta/],
    ['no rows', { columns: [{ name: 'dx' }], rows: [] }, {}, /no diagnosis/],
    ['a misspelt column', rows, { diagnosis: 'dxx' }, /Did you mean "dx"/],
    ['a misspelt group', rows, { groups: ['Alpha', 'Betta'] }, /Did you mean "Beta"/],
    [
      'a name cut at its comma',
      adding(({ dx }) => ({ dx: `${dx}, type I` })),
      { groups: ['Alpha', 'type I'] },
      /groups: \["Alpha, type I",/,
    ],
    ['an id with two values', adding((_, at) => ({ sex: at % 2 })), { id: 'sex' }, /too few different values of sex/],
    ['a misspelt option', rows, { lamda: 'min' }, /Did you mean "lambda"/],
    ['a stray cell', rows.with(6, { ...rows[6], x3: '12a' }), {}, /row 7, column "x3".*"12a"/],
    ['the diagnosis as a predictor', rows, { predictors: ['dx'] }, /is the diagnosis/],
    ['only constant predictors', rows.map(({ dx }) => ({ dx, x: 1 })), {}, /No column is left.*x \(constant\)/],
    ['a rule that the shell ate', rows, { invalidIf: ['x1'] }, /invalidIf: \["CNS>=18"/],
    ['a rule that leaves nobody', rows, { invalidIf: ['x1>0'] }, /No valid protocol/],
  ])('%s is refused with the cause', (_, data, options, message) => {
    expect(refusal(data, options)).toMatch(message);
  });

  test('a named group of three is skipped, and the other pair goes on', () => {
    const { indices, skipped } = run(cohort({ sizes: { Alpha: 60, Beta: 60, Gamma: 3 } }), {
      groups: ['Alpha', 'Beta', 'Gamma'],
    });
    expect([indices, skipped].map((pairs) => pairs.map(({ name }) => name))).toEqual([['AvB'], ['AvG', 'BvG']]);
  });

  test('stray labels are other diagnoses: they rename no index and stay out of the model', () => {
    const strays = ['Beta?', 'Alpha vs Beta', '-', 'unknown', 'unknown', 'see letter from Dr Example'];
    const { indices, skipped, flow, model } = run([...rows, ...strays.map((dx, at) => ({ ...rows[at], id: dx, dx }))]);
    expect([indices.map(({ name }) => name), skipped, flow.otherDiagnoses]).toEqual([['AvB'], [], 6]);
    expect(JSON.stringify(model)).not.toContain('Example');
  });

  test('many pairs with too few patients share one verdict', () => {
    const sizes = { Alpha: 60, Beta: 60, Gamma: 3, Delta: 4, Eta: 4 };
    const { skipped, html } = run(cohort({ sizes }), { groups: Object.keys(sizes) });
    expect([skipped.length, html.match(/No index(, as each| for)/g).length]).toEqual([9, 1]);
  });

  test('repeated rows are not counted as patients, and few predictors are not called too many', () => {
    const twice = run(adding((_, at) => ({ id: at >> 1 })));
    expect(twice.html).toMatch(/AUC is [^<]* in 180 protocols/);
    expect(twice.model.indices[0].evidence.source).toContain('80 protocols');
    expect(run(rows, { predictors: ['x1', 'x2'] }).html).toContain('enough for this many predictors');
    expect(run(cohort({ predictors: 30 })).html).toContain('too small for so many predictors');
  });

  test('perfect separation is reported, with an interval that has width', () => {
    const {
      indices: [index],
      html,
    } = run(cohort({ effect: 12 }));
    expect(index).toMatchObject({ separated: true, auc: { estimate: 1, method: 'Newcombe score' } });
    expect(index.auc.lower).toBeLessThan(1);
    expect(index.crossValidatedAuc.lower).toBeLessThan(1);
    expect(html).toContain('separates the training groups perfectly');
  });

  test('a group on the floor gets the default curve, and no normal curves', () => {
    const floored = rows.map(({ dx }, at) => ({ dx, sign: dx === 'Alpha' ? at % 4 : 0 }));
    const { model } = run(floored);
    // A quarter of 80 patients share the floor with all 100 of the others.
    expect(score(model, [{ sign: 0 }], { rbr: 80 / 180 }).results[0].probability).toBeCloseTo(20 / 120, 1);
    expect(run(floored, { validation: 'holdout', probability: 'gaussian' }).indices[0].likelihood.reason).toMatch(
      /same score/,
    );
  });

  test('an empty model is the result "no index", and its model file scores nobody', () => {
    const { indices, skipped, model } = run(rows, { lambda: 5 });
    expect(indices).toEqual([]);
    expect(skipped[0]).toMatchObject({
      reason: expect.stringMatching(/no predictor/),
      crossValidatedAuc: { estimate: 0.5 },
    });
    expect(() => score(model, rows)).toThrow(/holds no index/);
  });

  test('an index of noise is not shown to beat chance, in the report and in the model', () => {
    const { html, model } = run(cohort({ effect: 0 }), { lambda: 0.01 });
    expect(html).toContain('not shown to beat chance with these 180 patients');
    expect(model.indices[0].notices).toMatchObject([{ kind: 'notAboveChance' }]);
  });
});
