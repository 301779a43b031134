import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { presentPlan } from '../../src/analyses/plan/present.js';
import { planAccuracy, planDerive, planValidate } from '../../src/plan/plan.js';
import { renderHtml } from '../../src/report/html.js';
import { renderText } from '../../src/report/text.js';

const reference = (name) => JSON.parse(readFileSync(`test/plan/reference/${name}.json`, 'utf8'));

test('the size to derive an index is within 2% of pmsampsize, over a grid', () => {
  const grid = reference('pmsampsize');
  expect(grid).toHaveLength(80);
  expect(grid).toContainEqual(expect.objectContaining({ auc: 0.89, prevalence: 0.174, predictors: 24, patients: 661 }));
  for (const { patients, rSquared, ...options } of grid)
    expect(Math.abs(planDerive(options).patients / patients - 1), JSON.stringify(options)).toBeLessThan(0.02);
});

test("the sizes to validate and to estimate accuracy equal R's", () => {
  const { validate, accuracy } = reference('precision');
  for (const { forAuc, forSlope, ...options } of validate)
    expect(planValidate(options).criteria).toEqual({ auc: forAuc, slope: forSlope });
  for (const { cases, ...options } of accuracy)
    expect(planAccuracy({ ...options, prevalence: 0.25 })).toMatchObject({ patients: 4 * cases, cases });
});

test('the curve reaches the aim at the size that the criterion needs, and not before', () => {
  const derived = planDerive({ auc: 0.75, prevalence: 0.3, predictors: 20, shrinkage: 0.95 });
  for (const { patients, shrinkage } of derived.curve) expect(shrinkage >= 0.95).toBe(patients >= derived.patients);
  const validated = planValidate({ auc: 0.8, prevalence: 0.3 });
  for (const { patients, slopeMargin } of validated.curve)
    expect(slopeMargin <= 0.1).toBe(patients >= validated.patients);
});

test('plans at the ends of every range are finite, and can be drawn', () => {
  for (const prevalence of [0.0001, 0.5, 0.9999])
    for (const auc of [0.51, 0.99])
      for (const plan of [
        planDerive({ auc, prevalence, predictors: 1, shrinkage: 0.8 }),
        planDerive({ auc, prevalence, predictors: 100_000, shrinkage: 0.99 }),
        planValidate({ auc, prevalence, aucMargin: 0.001, slopeMargin: 0.5 }),
        planAccuracy({ specificity: auc, prevalence, margin: 0.25 }),
      ]) {
        expect(Number.isSafeInteger(plan.patients) && plan.patients > 0).toBe(true);
        expect(renderHtml(presentPlan(plan))).not.toMatch(/NaN|undefined|Infinity/);
      }
});

test('a percentage, a useless AUC and an empty question are refused', () => {
  expect(() => planDerive({ auc: 0.8, prevalence: 30, predictors: 5 })).toThrow('such as 0.3');
  expect(() => planValidate({ auc: 0.5, prevalence: 0.3 })).toThrow('from 0.51');
  expect(() => planAccuracy({ prevalence: 0.3 })).toThrow('`sensitivity`, `specificity` or both');
});

test("the protocol's paragraph has the size, what was assumed, and its references", () => {
  const plan = planDerive({ auc: 0.89, prevalence: 0.174, predictors: 24 });
  const [, protocol] = renderText(presentPlan(plan), 2000).split('For the protocol');
  expect(protocol).toContain('an AUC of .89 and a prevalence of .174');
  expect(protocol).toContain(`at least ${plan.patients} patients`);
  expect(protocol).toMatch(/Riley et al\. \[1\][\s\S]*\n1\. Riley RD/);
});
