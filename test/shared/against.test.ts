import { expect, test } from 'vitest';
import { define, validate } from '../../src/index.js';
import reference from '../indices/reference/against.json';
import { lines } from '../support/defined.js';
import { sharedTable } from '../support/shared.js';

const modelOf = (name, groups, text) => define(lines(text), { name, groups }).model;
const limits = ({ estimate, lower, upper }) => [estimate, lower, upper];

/** In the shape of the R script's output. */
function figuresOf({ n, scores, differences }) {
  const paired = ({ difference, ...rest }) => ({ difference: limits(difference), ...rest });
  const adds = ({ chiSquare, p, curvedP, oddsRatio }) => ({ chiSquare, p, curvedP, oddsRatio: limits(oddsRatio) });
  return {
    n: n.target + n.contrast,
    scores: scores.map(({ auc, sensitivity, specificity, decisionCurve, calibration }) => ({
      auc: limits(auc),
      sensitivity: sensitivity.estimate,
      specificity: specificity.estimate,
      netBenefit: decisionCurve.find(({ threshold }) => threshold === 0.3).netBenefit,
      ...(calibration &&
        Object.fromEntries(['brier', 'intercept', 'slope'].map((key) => [key, calibration[key].estimate]))),
    })),
    differences: differences.map((one) => ({
      auc: limits(one.auc),
      p: one.p,
      adjustedP: one.adjustedP,
      sensitivity: paired(one.sensitivity),
      specificity: paired(one.specificity),
      indexAdds: adds(one.indexAdds),
      otherAdds: adds(one.otherAdds),
      ...(one.brier && { brier: one.brier.estimate, brierLimits: limits(one.brier).slice(1) }),
    })),
  };
}

/** A limit from 2,000 resamples has a standard error near 1.5% of the interval's width. This allows 5%. */
const drawn = ([lower, upper]) =>
  [lower, upper].map((limit) => expect.closeTo(limit, -Math.log10(0.1 * (upper - lower))));

/** To six significant digits, so that a tiny p is checked too. */
const near = (value) =>
  typeof value === 'number'
    ? expect.closeTo(value, 6 - Math.log10(Math.abs(value) || 1))
    : Array.isArray(value)
      ? value.map(near)
      : Object.fromEntries(
          Object.entries(value).map(([key, part]) => [key, (key === 'brierLimits' ? drawn : near)(part)]),
        );

test('on asah.csv, a comparison with a model and two columns equals pROC and base R', async () => {
  const groups = ['Poor', 'Good'];
  const own = modelOf('New', groups, 'wfns||0.6\ns100b||2.1\nage||0.02\n(intercept)||-4.1');
  const old = modelOf('Old', groups, 'wfns|>= 4|1.5\nage|> 60|0.5\ns100b|> 0.2|1\n(intercept)||-1.6');
  const { comparisons } = validate(own, await sharedTable('data/asah.csv'), {
    diagnosis: 'outcome',
    against: [old, 's100b', 'ndka'],
    cut: { New: -0.5, Old: -0.1, s100b: 0.22 },
  });
  expect(figuresOf(comparisons[0])).toEqual(near(reference.asah));
});

test('on heart.csv, with gaps, a reversed and renamed model and a column that runs downwards, it does too', async () => {
  const own = modelOf(
    'New',
    ['disease', 'no disease'],
    `chest_pain|asymptomatic|1.9\nchest_pain|typical|0\nchest_pain|atypical|0\nchest_pain|non-anginal|0
     exercise_angina|yes|1.1\nst_depression||0.6\nsex|male|1.2\n(intercept)||-2.6`,
  );
  const old = modelOf(
    'Old',
    ['Healthy', 'CAD'],
    'max_heart_rate||0.03|60 to 220\nage||-0.04\nsex|male|-1\n(intercept)||-1.5',
  );
  const { comparisons } = validate(own, await sharedTable('data/heart.csv'), {
    diagnosis: 'diagnosis',
    against: [old, 'max_heart_rate', 'cholesterol'],
    againstGroups: { Healthy: 'no disease', CAD: 'disease' },
    cut: { New: 0, Old: 0.25, max_heart_rate: 140, cholesterol: 240 },
  });
  expect(figuresOf(comparisons[0])).toEqual(near(reference.heart));
});
