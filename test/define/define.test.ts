import { describe, expect, test } from 'vitest';
import {
  define,
  derive,
  exportModel,
  mmpi2rf,
  presentDefine,
  presentValidate,
  readTable,
  renderText,
  score,
  table,
  validate,
} from '../../src/index.js';
import { cohort, quick } from '../support/cohort.js';
import { lines, logisticEquation, logisticModel, pointsModel, pointsRule, svd } from '../support/defined.js';
import { awkwardModel, formulaModel, randomProtocols } from '../support/exports.js';

const groups = ['Embolism', 'Other'];
const modelOf = (text, options) => define(lines(text), { groups, ...options }).model;
const scored = (model, patient, options) => score(model, [patient], options).results[0];
const rawAt = (model, ...values) =>
  score(
    model,
    values.map((x) => ({ x })),
  ).results.map(({ raw }) => raw);
const fromCsv = (text) => readTable(new TextEncoder().encode(text), 'sheet.csv');
const patient = { heart_rate: 101, age: 74.5, prior_clot: 'Y', cancer: 0, pain: 'Severe' };

test('a risk that is printed as a span is shown as printed, and never becomes a figure', () => {
  const model = modelOf('x|per unit|1|0 to 10\n(risk)|0-3|<1%\n(risk)|4-6|12%\n(risk)|7-10|50–65 %', {
    sourceRate: 0.2,
  });
  const { results, indices } = score(model, [{ x: 2 }, { x: 5 }, { x: 8 }], { rbr: 0.3 });
  expect(results.map(({ publishedRisk, probability }) => [publishedRisk, probability])).toEqual([
    [null, null],
    [0.12, null],
    [null, null],
  ]);
  const printed = '<1% at a total of 0-3; 50–65 % at a total of 7-10';
  expect(indices[0].notices).toEqual([expect.stringContaining(printed)]);
  expect(exportModel(model, 'fhir').content).toContain(printed);
  const onlySpans = define(lines('x|per unit|1|0 to 10\n(risk)|0-3|0.9 to 1.7%'), { groups });
  expect(onlySpans.model.indices[0].publishedRisk).toBeUndefined();
  expect(renderText(presentDefine(onlySpans)).replace(/\s+/g, ' ')).toContain('0.9 to 1.7% at a total of 0-3');
});

test('points for each 10 give a tidy weight', () => {
  expect(modelOf('age|per 10 years|0.35|18 to 99').indices[0].formula.terms[0].weight).toBe(0.035);
});

describe('conditions', () => {
  test.each([
    ['> 100', [100.1], [100]],
    ['≥65', [65], [64.9]],
    ['=>65', [65], [64]],
    ['65+', [65], [64]],
    ['65 or older', [65], [64]],
    ['under 40 years', [39], [40]],
    ['65-74', [65, 74], [64, 75]],
    ['65 – 74', [65, 74], [64, 75]],
    ['40 to <60', [40, 59.9], [39, 60]],
    ['>40 and ≤60', [41, 60], [40, 61]],
    ['between 4 and 6', [4, 6], [3, 7]],
    ['1,5-2,5', [1.5, 2.5], [1.4, 2.6]],
    ['-5 to -2', [-5, -2], [-6, -1]],
    ['<36 or >38', [35, 39], [36, 38]],
    ['2', [2], [1, 3]],
    ['= 1', [1], [0, 2]],
    ['x > 65', [66], [65]],
    ['40 < x ≤ 60', [41, 60], [40, 61]],
    ['40 <= x < 60', [40, 59], [39, 60]],
    ['≥40, <60', [40, 59], [39, 60]],
    ['< 90 mm Hg', [89], [90]],
    ['> 100 beats per minute', [101], [100]],
    ['36.1°C-38°C', [36.1, 38], [36, 38.1]],
    ['60 years - 69 years', [60, 69], [59, 70]],
    ['> 10 000', [10001], [10000]],
  ])('%s', (condition, inside, outside) => {
    expect(rawAt(modelOf(`x|${condition}|1`), ...inside, ...outside)).toEqual([
      ...inside.map(() => 1),
      ...outside.map(() => 0),
    ]);
  });

  test.each(['yes', 'Y', 'TRUE', '1', 'present'])(
    'the line %s reads every spelling, and no other word',
    (condition) => {
      const model = modelOf(`x|${condition}|2`);
      expect(rawAt(model, 'yes', 'YES ', 'y', 1, '1', '1.0', true, 'True')).toEqual(Array(8).fill(2));
      expect(rawAt(model, 'no', 'N', 0, '0', false, 'FALSE')).toEqual(Array(6).fill(0));
      expect(rawAt(model, 'maybe', 'unknown', 2, 9, '', null, 'yess')).toEqual(Array(7).fill(null));
    },
  );

  test("a finding may be in the file's own language, but a dash is no answer", () => {
    expect(rawAt(modelOf('x|yes|2'), 'Ja', 'oui', 'Sí', 'pos', 'nein', 'NON', 'neg', '-')).toEqual([
      2,
      2,
      2,
      2,
      0,
      0,
      0,
      null,
    ]);
  });

  test('a finding coded 1 and 2 stops the file, unless labels say which is which', () => {
    const model = modelOf('x|yes|2');
    expect(() => rawAt(model, 1, 2, 1)).toThrow(/row 2.*either could mean yes/);
    expect(rawAt(model, 1, 2, 0)).toEqual([2, null, 0]);
    const valueLabels = new Map([
      [1, 'No'],
      [2, 'Yes'],
    ]);
    const { results } = score(model, { columns: [{ name: 'x', valueLabels }], rows: [[1], [2]] });
    expect(results.map(({ raw }) => raw)).toEqual([0, 2]);
  });

  test('a column in another unit is not simply to be renamed', () => {
    expect(() => score(modelOf('urea|> 7 mmol/L|1'), [{ 'urea (mg/dL)': 19 }])).toThrow(
      /is urea in mmol\/L, .*must be converted/,
    );
  });

  test('whole numbers with no condition are per unit where the sheet shows it', () => {
    const weights = [
      { predictor: 'x', weight: 2 },
      { predictor: 'y', weight: -1 },
    ];
    for (const sheet of [weights, lines('x|per unit|2\ny||-1|0 to 9')])
      expect(scored(define(sheet, { groups }).model, { x: 5, y: 3 }).raw).toBe(7);
  });

  test('no value falls between printed bands, and none passes for a grade', () => {
    expect(rawAt(modelOf('x|1.2-1.9|1\nx|2.0-3.4|2'), 1.95, 2, 3.5)).toEqual([1, 2, 0]);
    expect(rawAt(modelOf('x|2|1\nx|3|2'), 2, 2.5)).toEqual([1, null]);
  });

  test('an unknown category or a missing-value code is not scored', () => {
    expect(rawAt(modelOf('x|female|1'), 'Female', 'male', 'other')).toEqual([1, 0, null]);
    expect(rawAt(modelOf('x|> 100|1'), 99, 999, -99)).toEqual([0, null, null]);
  });

  test('a file with semicolons and decimal commas is the same sheet', async () => {
    const sheet = await fromCsv('Predictor;Condition;Points\nx;> 1,5;0,5\nx;;1,234\n');
    expect(rawAt(define(sheet, { groups }).model, 2)).toEqual([2.968]);
  });
});

test.each([
  ['x|>= 65|1\nx|>= 75|2', 2, /overlaps row 1/],
  ['x|60-70|1\nx|70-80|2', 2, /overlaps row 1/],
  ['x|65-74|1\nx|> 75|2', 2, /exactly 75\?/],
  ['x|< 65|0\nx|> 65|2', 2, /exactly 65\?/],
  ['x|< 60|0\nx|60-69|1\nx|>= 75|2', 3, /between 69 and 75\?/],
  ['x|50-59|1\nx|70-79|2', 2, /between 59 and 70\?/],
  ['x|> 65 and female|1', 1, /not understood/],
  ['x|>= 140/90|1', 1, /not understood/],
  ['x|≥1/2|1', 1, /not understood/],
  ['signs of DVT||3\ntachycardia||1.5\nother cause||-2', 1, /a finding, or a number to multiply\?/],
  ['age|>= 65|1\nconfusion||1', 2, /a finding, or a number to multiply\?/],
  ['x|per SD|0.4', 1, /per 10 years/],
  ['x|per 10 mmHg decrease|0.4', 1, /step upwards/],
  ['x|per 10 mg|0.4\nx|> 1 g|1', 2, /Use one unit/],
  ['x|2-Jan|1', 1, /date/],
  ['x > 100||1.5', 1, /a condition in this name\?/],
  ['x|yes|1\nMaximum score||1', 2, /sum of the other lines\?/],
  ['x|yes|1\nb0||-1', 2, /logistic equation\?/],
  ['x|yes|2.1 (1.2-3.4)', 1, /write OR before it/],
  ['x|yes|2.1\nage||1.04\n(intercept)||-3', 2, /If these are odds ratios/],
  ['age||0.97|18 to 99\n(intercept)||-3', 1, /If these are odds ratios/],
  ['x|male|1.4\nx|female|1\n(intercept)||-3', 2, /reference category/],
  ['x||1\n(risk)|0|12% (10-14%)', 2, /single figure/],
  ['x||1\n(risk)|0|12-16', 2, /is no risk/],
  ['x||1\n(risk)|0|<1%\n(risk)|1|0.9', 3, /a percentage\?/],
  ['x||1\n(risk)|0-3|1-2%\n(risk)|3-6|12-16%', 3, /overlaps/],
  ['x||1\n(risk)|0-3|50-65%\n(risk)|4-6|12-16%', 3, /risk falls/],
  ['x|74-65|1', 1, /lower limit first/],
  ['x|yes|1\nx|Y|2', 2, /already. Which is right\?/],
  ['x|yes|1\nx|> 3|2', 2, /a number or a category\?/],
  ['x|severe|1', 1, /What else can x be\?/],
  ['x|> 300|1|0 to 200', 1, /never > 300/],
  ['x|> 3 mg|1\nx|< 1 g|1', 2, /Use one unit/],
  ['x|>> 3|1', 1, /not understood/],
  ['x|2027-01-02|1', 1, /date/],
  ['x||1\ny||', 2, /empty/],
  ['x||one', 1, /not a number/],
  ['x||1,234', 1, /a decimal, or 1234\?/],
  ['x||1\n|> 3|1', 2, /Which predictor/],
  ['x||1\nIntercept||-3', 2, /logistic equation\?/],
  ['x||1\n(intercpt)||-3', 2, /Did you mean "\(intercept\)"/],
  ['x||1\n(risk)|< 1|1.3\n(risk)|>= 1|16', 2, /a percentage\?/],
  ['x||1\n(risk)|< 1|50%\n(risk)|>= 1|5%', 3, /risk falls/],
  ['x||1\n(risk)|< 1|5%\n(intercept)||1', 3, /\(constant\)/],
])('%j gets a question about its row', (text, row, problem) => {
  expect(() => modelOf(text)).toThrow(
    expect.objectContaining({ message: expect.stringMatching(problem), place: expect.objectContaining({ row }) }),
  );
});

describe("a paper's table", () => {
  test.each([
    [
      'predictor,condition,OR (95% CI),p\nx,per decade,1.5 (1.2-1.9),.01\ny,no,1 (ref),\ny,yes,2 (1.1-3.6),.02\n(intercept),,-3,',
    ],
    ['predictor,condition,points\nx,per 10 years increase,OR 1.5\ny,no,Reference\ny,yes,OR = 2\n(intercept),,-3'],
    ['Variable,Level,B,SE,Exp(B)\nx,continuous,0.040547,0.01,1.04\ny,yes,0.693147,0.3,2.00\n(intercept),,-3,1,0.05'],
  ])('of odds ratios is read as a logistic equation: %j', async (text) => {
    const { model } = define(await fromCsv(text), { groups });
    const odds = Math.exp(-3) * 1.5 ** 6 * 2;
    expect(scored(model, { x: 60, y: 'yes' }).publishedRisk).toBeCloseTo(odds / (1 + odds), 4);
  });

  test.each([
    ['predictor,condition,beta,OR\nx,yes,0.47,2.1', 'row 2.*odds ratio of 1.6, not 2.1'],
    ['predictor,condition,points,OR\nx,yes,2,3.1\ny,yes,,1.2', 'row 3.*here too'],
    ['predictor,condition,OR\nx,yes,2\n(intercept),,0.04', 'row 3.*baseline odds'],
    ['predictor,condition,points,unit\nx,> 1,5,2\ny,yes,2,', 'row 2.*decimal comma'],
  ])('that disagrees with itself is refused: %j', async (text, problem) => {
    const sheet = await fromCsv(text);
    expect(() => define(sheet, { groups })).toThrow(new RegExp(problem));
  });

  test('may leave out the normal range, and give points in words', () => {
    expect(rawAt(modelOf('x|< 36|1 point\nx|38-39|1 1/2\nx|> 39|2 pts'), 35, 37, 38, 40)).toEqual([1, 0, 1.5, 2]);
  });

  test.each([
    ['x|50-59|1\nx|60-69|2', 'x > 69 gets none'],
    ['ln(psa)||0.8', 'a column for ln(psa)'],
    ['x|yes|2.1\ny|yes|1.4\nz|yes|3.3\n(intercept)||-3', 'as odds ratios often are'],
  ])('with a likely slip gets a caution: %j', (text, caution) => {
    expect(renderText(presentDefine(define(lines(text), { groups })), 200)).toContain(caution);
  });
});

test('a misspelt column is refused, and an error names the row of the file', async () => {
  expect(() => define([{ predictor: 'x', conditon: '> 1', points: 1 }], { groups })).toThrow(
    'Did you mean "condition"?',
  );
  const sheet = await fromCsv('predictor,condition,points\na,yes,1\n\nb,> 2,x\n');
  expect(() => define(sheet, { groups })).toThrow('sheet.csv, row 4, column "points"');
});

describe('by hand', () => {
  const odds = (p) => p / (1 - p);

  test('a points rule has half points, its published risk, and that risk moved to a clinic', () => {
    const result = scored(pointsModel(), patient, { rbr: 0.05 });
    // 1.5 + 0.5 + 1.5 - 1 + 0.7
    expect(result).toMatchObject({ raw: 3.2, publishedRisk: 0.406, crss: null, probabilityLower: null });
    expect(odds(result.probability)).toBeCloseTo((odds(0.406) / odds(0.2)) * odds(0.05), 12);
    const atLimit = { heart_rate: 80, age: 50, prior_clot: 'no', cancer: 'yes', pain: 'severe' };
    expect(scored(pointsModel(), atLimit)).toMatchObject({ raw: 0.7, publishedRisk: 0.162, probability: null });
  });

  test("a logistic equation's risk moves only when the source's rate is known", () => {
    const risk = 1 / (1 + Math.exp(-(1.5 + 1.5 + 2.98 - 3.2)));
    const result = scored(logisticModel(), patient, { rbr: 0.05 });
    expect(result).toMatchObject({
      raw: 2.78,
      publishedRisk: expect.closeTo(risk, 12),
      probability: null,
      likelihoodRatio: null,
    });
    const { model } = define(logisticEquation, { groups, sizes: { Embolism: 30, Other: 70 } });
    expect(scored(model, patient, { rbr: 0.3 }).probability).toBeCloseTo(risk, 12);
  });

  test('a risk of 0%, or a total with none, is shown as printed and is not moved', () => {
    const zero = modelOf('x|yes|1\n(risk)|0|0%\n(risk)|1|9%', { sourceRate: 0.05 });
    expect(scored(zero, { x: 0 }, { rbr: 0.5 })).toMatchObject({ publishedRisk: 0, probability: null });
    const result = define(lines('x|yes|1.5\ny|yes|2\n(risk)|0-1|2%\n(risk)|2-6|20%'), { groups, sourceRate: 0.1 });
    expect(result.withoutRisk).toEqual([{ index: 'EvO', totals: [1.5] }]);
    expect(scored(result.model, { x: 1, y: 0 }, { rbr: 0.5 })).toMatchObject({
      publishedRisk: null,
      probability: null,
    });
  });

  test('means and SDs give the ratio of two normal densities, and no CRSS, cut or interval', () => {
    const model = modelOf('x||1', { means: { Embolism: 6, Other: 2 }, sds: { Embolism: 2, Other: 1.5 } });
    // R: dnorm(4.5, 6, 2) / dnorm(4.5, 2, 1.5)
    expect(scored(model, { x: 4.5 }, { rbr: 0.5 })).toMatchObject({
      likelihoodRatio: expect.closeTo(2.270401791, 8),
      crss: null,
      probabilityLower: null,
    });
    const { rows } = table(model).tables[0];
    expect(rows.length).toBeGreaterThan(9);
    expect(rows.flatMap(({ crss, sensitivity }) => [crss, sensitivity]).filter((value) => value !== null)).toEqual([]);
  });

  test("a lookup table's cuts are known only where it prints them", () => {
    const lookup = [
      { score: 3, sensitivity: '50%', specificity: '90%' },
      { score: 1, sensitivity: '95%', specificity: '40%' },
    ];
    const model = modelOf('x|yes|1\ny|yes|1\nz|yes|2', { lookup, sizes: { Embolism: 40, Other: 60 } });
    const { rows } = table(model).tables[0];
    expect(rows.map((row) => [row.raw, row.sensitivity, row.sensitivityLower])).toEqual(
      [4, 3, 2, 1, 0].map((raw) => [raw, { 3: 0.5, 1: 0.95 }[raw] ?? null, null]),
    );
    expect(() => modelOf('x||1', { lookup })).toThrow('size of each group');
  });

  test('a CRSS is recovered from a table, and a slip in it is found', () => {
    const lookup = [20, 10, 0, -10, -20].map((crss) => ({
      raw: Math.round(-730.2 + 51.34 * crss),
      crss: `${Math.abs(crss)}${crss < 0 ? 'D' : 'S'}`,
    }));
    const options = { groups: ['Schizophrenia', 'Depression'], lookup };
    expect(define(svd, options).model.indices[0].standard).toMatchObject({
      anchor: expect.closeTo(-730.2, 0),
      dispersion: expect.closeTo(51.34, 1),
    });
    lookup[1].raw += 40;
    expect(() => define(svd, options)).toThrow(/row 2.*straight line/);
  });
});

test('validate checks the published risk as printed, and localizing keeps it', () => {
  const model = modelOf('x|yes|1\n(risk)|0|10%\n(risk)|1|50%');
  const patients = [
    [0, 'Embolism', 30],
    [0, 'Other', 70],
    [1, 'Embolism', 80],
    [1, 'Other', 20],
  ].flatMap(([x, dx, n]) => Array(n).fill({ x, dx }));
  const result = validate(model, patients, { diagnosis: 'dx', resamples: 200 });
  const { expected, observed, slope } = result.indices[0].publishedCalibration;
  expect([expected, observed]).toEqual([expect.closeTo(0.3, 12), 0.55]);
  expect(slope.estimate).toBeCloseTo(Math.log(4 / (3 / 7)) / Math.log(9), 6);
  expect(renderText(presentValidate(result), 200)).toContain('Its published risks of Embolism are too low');
  expect(scored(result.localized.model, { x: 1 }, { rbr: 0.55 })).toMatchObject({
    publishedRisk: 0.5,
    probability: expect.closeTo(0.8, 1),
  });
});

test('the report says how a band was read', () => {
  expect(renderText(presentDefine(define(pointsRule, { groups })), 200)).toContain(
    'Row 2: "65-74" was read as >= 65 and < 75',
  );
});

test.each([
  ['the built-in model', () => mmpi2rf],
  ['a derived model with awkward names', awkwardModel],
  ['a derived model', () => derive(cohort({ sizes: { A: 80, B: 80 }, predictors: 4 }), { ...quick }).model],
  ['a formula whose bands nearly meet', formulaModel],
  ['a points rule', pointsModel],
  ['a logistic equation', logisticModel],
])('%s, written as a sheet, defines the same scores again', async (_, make) => {
  const model = make();
  const again = define(await fromCsv(exportModel(model, 'sheet').content)).model;
  const { entries } = (await import('../../src/export/program.js')).programOf({ model, rates: [] });
  const patients = randomProtocols(model, { typed: true }).map((cells) =>
    Object.fromEntries(entries.map(({ name }, at) => [name, cells[at].replace(/(?<=\d) ?[TF]$/i, '')])),
  );
  const [before, after] = [model, again].map((one) => score(one, patients).results);
  expect(before.filter(({ raw }) => raw !== null).length).toBeGreaterThan(patients.length / 3);
  before.forEach(({ raw, crss, publishedRisk, fault }, at) => {
    if (fault?.kind === 'invalid') expect(after[at].raw).toBeNull();
    if (raw === null) return;
    expect([after[at].raw, after[at].crss, after[at].publishedRisk]).toEqual(
      [raw, crss, publishedRisk].map((value) => (typeof value === 'number' ? expect.closeTo(value, 8) : value)),
    );
  });
});
