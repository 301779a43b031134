import { describe, expect, test } from 'vitest';
import { define, derive, presentDerive, presentValidate, renderHtml, renderText, validate } from '../../src/index.js';
import { mcnemar } from '../../src/numeric/mcnemar.js';
import { cohort, quick } from '../support/cohort.js';
import { lines } from '../support/defined.js';

const rows = cohort({ sizes: { A: 70, B: 90 }, predictors: 4 }).map((row, at) => ({
  ...row,
  minus: -row.x2,
  cubed: row.x1 ** 3,
  gappy: at % 4 === 0 ? null : row.x3,
  sign: (at % 3 === 0) === (row.dx === 'A') ? 'no' : 'yes',
}));
const modelOf = (text, groups = ['A', 'B'], name = 'Old') => define(lines(text), { groups, name }).model;
const own = modelOf('x1||0.2|-50 to 50\n(intercept)||-4.7', ['A', 'B'], 'New');
const run = (options, data = rows) => validate(own, data, { diagnosis: 'dx', resamples: 200, ...options });
const compared = (options, data) => run(options, data).comparisons[0];
const text = (options) => renderText(presentValidate(run(options)), 400);

test("McNemar's tests equal binom.test and mcnemar.test", () => {
  expect(mcnemar(12, 5, 60)).toMatchObject({
    p: expect.closeTo(0.1434631, 7),
    chiSquareP: expect.closeTo(0.1456101, 7),
  });
  expect(mcnemar(0, 6, 60).p).toBeCloseTo(2 / 64, 12);
  expect(mcnemar(0, 0, 60)).toMatchObject({ p: 1, chiSquareP: null });
});

describe('the same score gives the same comparison', () => {
  const figures = ({ scores: [, other], differences }) => [
    other.auc.estimate,
    other.sensitivity.estimate,
    other.calibration?.brier.estimate.toFixed(10),
    differences[0].p.toFixed(10),
    differences[0].indexAdds.chiSquare.toFixed(6),
  ];
  const plain = figures(compared({ against: [modelOf('x2||-0.3\n(intercept)||6.5')], cut: { Old: 0.001 } }));
  const mirrored = (groups) => ({ against: [modelOf('x2||0.3\n(intercept)||-6.5', groups)], cut: { Old: -0.001 } });

  test('with its groups the other way round', () => {
    expect(figures(compared(mirrored(['b', 'a'])))).toEqual(plain);
    expect(text(mirrored(['B', 'A']))).toContain('Old has its groups the other way round');
  });

  test('under other names, once they are explained', () => {
    expect(() => run(mirrored(['Well', 'Ill']))).toThrow('{"Well":"GROUP","Ill":"GROUP"}');
    expect(() => run(mirrored(['Well', 'A']))).toThrow('{"Well":"B"}');
    expect(figures(compared({ ...mirrored(['Well', 'Ill']), againstGroups: { Ill: 'A', Well: 'B' } }))).toEqual(plain);
    expect(text({ ...mirrored(['Well', 'Ill']), againstGroups: { Ill: 'B', Well: 'A' } })).toContain('the wrong way');
  });

  test("under the file's own labels", () => {
    const data = rows.map((row) => ({ ...row, dx: row.dx === 'A' ? 'Ill' : 'Well' }));
    expect(figures(compared({ ...mirrored(['Well', 'Ill']), labels: { Ill: 'A', Well: 'B' } }, data))).toEqual(plain);
  });

  test('as a column that runs downwards', () => {
    const [up, down] = [{ x2: 21 }, { minus: -21 }].map((cut) => compared({ against: Object.keys(cut), cut }));
    expect(figures(down)).toEqual(figures(up));
    expect(down.scores[1].lowMeansTarget).toBe(!up.scores[1].lowMeansTarget);
    expect(compared({ against: ['x1'], lower: ['x1'] }).scores[1].auc.estimate).toBeCloseTo(
      1 - up.scores[0].auc.estimate,
      12,
    );
  });

  test('as a column of risks, in shares or percentages', () => {
    const data = rows.map((row) => {
      const share = 1 / (1 + Math.exp(0.3 * row.x2 - 6.5));
      return { ...row, share, percent: 100 * share };
    });
    for (const name of ['share', 'percent'])
      expect(figures(compared({ against: [name], risks: [name] }, data))[2]).toBe(plain[2]);
  });
});

test('a score adds nothing to itself, however that is rescaled', () => {
  expect(compared({ against: ['x1'] }).differences[0]).toMatchObject({
    p: null,
    indexAdds: { chiSquare: 0, oddsRatio: null },
  });
  expect(text({ against: ['cubed'] })).toContain('New is not shown to add to cubed');
});

test('every score is judged on the patients who have them all', () => {
  const { n, lacking, scores } = compared({ against: ['gappy', 'sign'] });
  expect([n.target + n.contrast, lacking]).toEqual([120, [{ name: 'gappy', rows: 40 }]]);
  const complete = rows.filter(({ gappy }) => gappy !== null);
  expect(scores[0].auc.estimate).toBe(run({}, complete).indices[0].auc.estimate);
  expect(scores[2].cut).toMatchObject({ label: 'yes', origin: 'only' });
  const data = rows.map((row) => ({ ...row, x3: row.dx === 'A' ? null : row.x3 }));
  expect(renderText(presentValidate(run({ against: ['x3'] }, data)), 400)).toContain(
    'no patient with A has every score',
  );
});

test.each([
  [{ against: ['x9'] }, 'no column "x9"'],
  [{ against: ['dx'] }, 'The diagnosis is no score'],
  [{ against: ['x2'], cut: { x3: 1 } }, 'No compared score is named "x3"'],
  [{ against: ['x2'], lower: ['x3'] }, 'not among'],
  [{ against: ['minus'], risks: ['minus'] }, 'A risk lies between'],
  [{ against: ['x2'], partlyVerified: true }, 'needs every diagnosis'],
  [{ against: ['mmpi-2-rf'] }, 'is for Schizophrenia versus Bipolar'],
  [{ against: [modelOf('age||1')] }, 'cannot be scored. The model needs age'],
  [{ against: [modelOf('x2||1')], againstGroups: { C: 'A' } }, 'No compared model has a group "C"'],
  [{ cut: { New: 1 } }, 'is for a comparison'],
])('a slip is refused by name: %#', (options, problem) => {
  expect(() => run(options)).toThrow(problem);
});

test('a compared model that was made from these patients is pointed out', () => {
  const { model } = derive(rows, { ...quick, groups: ['A', 'B'], predictors: ['x1', 'x2', 'x3', 'x4'] });
  expect(text({ against: [model] })).toContain('seems to have been made from these patients');
  const half = rows.filter((_, at) => at % 3 === 0);
  expect(compared({ against: [model] }, half).scores[1].seemsReused).toBe(false);
  const { comparisons } = derive(rows, { ...quick, groups: ['B', 'A'], predictors: ['x1', 'x2'], against: [model] });
  expect(comparisons[0].scores[1]).toMatchObject({ seemsReused: true, lowMeansTarget: true });
});

describe('derive', () => {
  const data = cohort({ sizes: { A: 70, B: 70, C: 70 }, predictors: 4 });

  test.each(['holdout', 'cross'])(
    'compares on unseen patients, with %s, and leaves the model as it is',
    (validation) => {
      const options = { ...quick, validation, groups: ['A', 'B', 'C'] };
      const result = derive(data, { ...options, against: ['x1', modelOf('x2||1', ['C', 'A'])] });
      expect(result.model).toEqual(derive(data, { ...options, exclude: ['x1'] }).model);
      for (const { index, n, scores } of result.comparisons) {
        const { auc, validation: unseen } = result.indices.find(({ name }) => name === index);
        expect([n, scores[0].auc.estimate]).toEqual([unseen, expect.closeTo(auc.estimate, 12)]);
        expect(scores.map(({ name }) => name)).toEqual(index === 'AvC' ? [index, 'Old', 'x1'] : [index, 'x1']);
      }
      expect(result.comparisons.length).toBe(result.indices.length);
      const page = renderHtml(presentDerive(result));
      expect(page).toContain('No index could use x1');
      expect(page).not.toMatch(/NaN|undefined|\[object/);
    },
  );
});
