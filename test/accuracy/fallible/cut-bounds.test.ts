import { describe, expect, test } from 'vitest';
import {
  derive,
  fallible,
  parseModel,
  presentDerive,
  presentTable,
  randomStream,
  renderText,
  table,
  validate,
} from '../../../src/index.js';
import { samplers } from '../../../src/numeric/samplers.js';
import { nonFinite } from '../../support/finite.js';

const stated = { referenceSensitivity: 0.85, referenceSpecificity: 0.8 };

/** The diagnosis rests on a noisy impression that the predictor partly shares, so the two tend to err together. */
function cohort(size, seed) {
  const draw = samplers(randomStream(seed, 'cohort'));
  return Array.from({ length: size }, () => {
    const [isA, impression] = [draw.uniform() < 0.4, draw.normal()];
    // The normal quantiles of .15 and .8.
    const diagnosis = impression > (isA ? -1.0364 : 0.8416) ? 'A' : 'B';
    return { diagnosis, x: 1.5 * isA + 0.2 * impression + draw.normal(), truth: isA ? 'A' : 'B' };
  });
}

const quick = { diagnosis: 'diagnosis', predictors: ['x'], repeats: 1, resamples: 200 };
const rows = cohort(300, 1);
const middle = (lookup) => lookup.rows.find(({ crss }) => crss === 0);

describe.each([{ prevalence: 0.4 }, { sampling: 'consecutive', referenceSensitivityN: 80 }])(
  'derive with %o',
  (more) => {
    const result = derive(rows, { ...quick, ...stated, ...more });
    const [lookup] = result.tables;

    test('gives each cut the bounds that `fallible` gives for its 2x2 table', () => {
      const { target, contrast } = result.indices[0].validation;
      expect(lookup.rows.length).toBeGreaterThan(20);
      const counted = lookup.rows.filter(({ sensitivity }) => sensitivity !== null);
      expect(counted.length).toBeGreaterThan(10);
      for (const { sensitivity, specificity, trueSensitivity, trueSpecificity } of counted) {
        const [bothPositive, bothNegative] = [Math.round(sensitivity * target), Math.round(specificity * contrast)];
        const cells = {
          bothPositive,
          bothNegative,
          onlyReferencePositive: target - bothPositive,
          onlyTestPositive: contrast - bothNegative,
        };
        const { boundsTestValidation } = fallible(null, { ...cells, ...stated, ...more, resamples: 200 });
        expect(trueSensitivity).toEqual(boundsTestValidation.sensitivity);
        expect(trueSpecificity).toEqual(boundsTestValidation.specificity);
      }
      expect(nonFinite(lookup)).toEqual([]);
      expect(renderText(presentDerive(result), 1000)).toContain('has a true sensitivity of');
    });

    test('saves a model from which `table` prints the same bounds', () => {
      const printed = table(parseModel(JSON.stringify(result.model)));
      expect(printed.tables[0]).toEqual(lookup);
      expect(renderText(presentTable(printed))).toContain('True specificity');
    });
  },
);

test("the bounds hold the index's accuracy against the hidden truth, which the usual figure misses", () => {
  const large = cohort(4000, 2).map((row, at) => ({ ...row, split: at < 500 ? 'calibration' : 'validation' }));
  const { tables, indices } = derive(large, { ...quick, ...stated, prevalence: 0.4, splitColumn: 'split' });
  const { raw, sensitivity, trueSensitivity, trueSpecificity } = middle(tables[0]);
  const called = (group) => {
    const members = large.slice(500).filter(({ truth }) => truth === group);
    return members.filter(({ x }) => indices[0].weights.x * x >= raw).length / members.length;
  };
  for (const [{ from, to }, truth] of [
    [trueSensitivity, called('A')],
    [trueSpecificity, 1 - called('B')],
  ]) {
    expect(truth).toBeGreaterThan(from);
    expect(truth).toBeLessThan(to);
  }
  expect(called('A') - sensitivity).toBeGreaterThan(0.05);
});

test('without the options, there are no bounds in the table or the model', () => {
  const { tables, model } = derive(rows, quick);
  expect(middle(tables[0])).not.toHaveProperty('trueSensitivity');
  expect(model.indices[0].evidence.cuts).not.toHaveProperty('fallibleDiagnosis');
});

test('an impossible prevalence costs the bounds, with the reason, and not the index', () => {
  const result = derive(rows, {
    ...quick,
    referenceSensitivity: 0.99,
    referenceSpecificity: 0.3,
    sampling: 'consecutive',
  });
  expect(result.indices).toHaveLength(1);
  expect(renderText(presentDerive(result), 1000)).toMatch(
    /no bounds on its true accuracy.\s+The sample implies an impossible prevalence/,
  );
});

test('incomplete options, a chance diagnosis and a third group are refused', () => {
  const three = rows.map((row, at) => (at % 3 ? row : { ...row, diagnosis: 'C' }));
  expect(() => derive(rows, { ...quick, prevalence: 0.4 })).toThrow('needs both `referenceSensitivity` and');
  expect(() => derive(rows, { ...quick, ...stated })).toThrow('prevalence is needed');
  expect(() => derive(rows, { ...quick, ...stated, referenceSpecificity: 0.1, prevalence: 0.4 })).toThrow(
    'no better than chance',
  );
  expect(() => derive(three, { ...quick, ...stated, prevalence: 0.4 })).toThrow('exactly two groups');
});

test.each([{ referenceSpecificity: 0.1 }, { prevalence: undefined }])('a model edited to %o is refused', (edit) => {
  const { model } = derive(rows, { ...quick, ...stated, prevalence: 0.4 });
  Object.assign(model.indices[0].evidence.cuts.fallibleDiagnosis, edit);
  expect(() => table(model)).toThrow('The model is damaged');
});

describe('validate', () => {
  const { model } = derive(rows, { ...quick, referenceSensitivity: 0.7, referenceSpecificity: 0.7, prevalence: 0.5 });
  const clinic = cohort(200, 3);
  const options = { diagnosis: 'diagnosis', resamples: 200 };

  test("bounds each cut from the new patients and the new options, and the localized model's table agrees", () => {
    const { trueAccuracy, localized } = validate(model, clinic, { ...options, ...stated, sampling: 'consecutive' });
    const { raw, trueSensitivity } = middle(trueAccuracy);
    const scored = clinic.map(({ x, diagnosis }) => ({
      call: x * model.indices[0].formula.terms[0].weight >= raw,
      isA: diagnosis === 'A',
    }));
    const direct = fallible(scored, {
      test: 'call',
      reference: 'isA',
      ...stated,
      sampling: 'consecutive',
      resamples: 200,
    });
    expect(trueSensitivity).toEqual(direct.boundsTestValidation.sensitivity);
    expect(trueAccuracy.rows.length).toBeGreaterThan(20);
    expect(table(localized.model).tables[0]).toMatchObject(JSON.parse(JSON.stringify(trueAccuracy)));
  });

  test("does not carry the first study's statement about its diagnoses over to a new clinic", () => {
    const { trueAccuracy, localized } = validate(model, clinic, options);
    expect(trueAccuracy).toBeNull();
    expect(localized.model.indices[0].evidence.cuts).not.toHaveProperty('fallibleDiagnosis');
  });

  test('asks for one index where a model has several', () => {
    const two = {
      ...model,
      indices: [
        model.indices[0],
        { ...model.indices[0], name: 'Other', standard: { ...model.indices[0].standard, subindices: [] } },
      ],
    };
    expect(() => validate(two, clinic, { ...options, ...stated, prevalence: 0.4 })).toThrow('Choose one index with');
  });
});
