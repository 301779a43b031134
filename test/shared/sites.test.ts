import { expect, test } from 'vitest';
import { define } from '../../src/define/define.js';
import { derive } from '../../src/indices/derive.js';
import { validate } from '../../src/validate/validate.js';
import reference from '../indices/reference/sites.json';
import { sharedTable } from '../support/shared.js';

const heart = await sharedTable('data/heart.csv');
const options = { diagnosis: 'diagnosis', site: 'site', resamples: 200 };
const figures = (pooled) => [
  ...['estimate', 'lower', 'upper', 'tau2', 'i2'].map((key) => pooled[key]),
  pooled.prediction.lower,
  pooled.prediction.upper,
];
const near = (pooled) => figures(pooled).map((value) => expect.closeTo(value, 6));

test('validate pools the AUCs of four hospitals as metafor does', () => {
  const sheet = Object.entries({ exercise_angina: 40, st_depression: 20, age: 1 }).map(([predictor, points]) => ({
    predictor,
    condition: 'per unit',
    points,
  }));
  const { model } = define(sheet, { groups: ['disease', 'no disease'] });
  expect(figures(validate(model, heart, options).indices[0].pooled.auc)).toEqual(near(reference.fixedScore));
});

test('and so does derive, on one scale, whose AUC no weight can change', () => {
  const [{ pooled }] = derive(heart, { ...options, predictors: ['max_heart_rate'], repeats: 1 }).indices;
  expect(figures(pooled.auc)).toEqual(near(reference.oneScale));
});
