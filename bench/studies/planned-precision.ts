// npx tsx bench/studies/planned-precision.ts: the precision that synthetic studies of the planned size reach.
import { derive } from '../../src/indices/derive.js';
import { calibrate } from '../../src/indices/performance/calibration.js';
import { fitLogistic } from '../../src/numeric/logistic.js';
import { logit } from '../../src/numeric/logit.js';
import { normalQuantile } from '../../src/numeric/normal.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { dot, mean, standardDeviation } from '../../src/numeric/summary.js';
import { wilsonInterval } from '../../src/numeric/wilson.js';
import { planAccuracy, planDerive, planValidate } from '../../src/plan/plan.js';
import { aucInterval } from '../../src/roc/auc-interval.js';
import { score } from '../../src/scoring/score.js';

const random = randomStream(1, 'planned precision');
const draw = samplers(random);
const times = <Item>(length: number, make: (at: number) => Item): Item[] => Array.from({ length }, (_, at) => make(at));
const margin = ({ lower, upper }: { lower: number; upper: number }): number => (upper - lower) / 2;
const summary = (values: number[]): string =>
  `${mean(values).toFixed(4)} (SE ${(standardDeviation(values) / Math.sqrt(values.length)).toFixed(4)})`;
const distanceOf = (auc: number): number => Math.SQRT2 * normalQuantile(auc);

console.log('Accuracy: the mean margin over 4,000 studies; promised .05');
for (const rate of [0.6, 0.8, 0.95])
  for (const prevalence of [0.05, 0.3, 0.8]) {
    const { patients } = planAccuracy({ sensitivity: rate, specificity: rate, prevalence });
    const margins = times(4000, () => {
      const fewer = draw.binomial(patients, Math.min(prevalence, 1 - prevalence));
      return margin(wilsonInterval(draw.binomial(fewer, rate), fewer));
    });
    console.log({ rate, prevalence, patients }, summary(margins));
  }

console.log("Validate: the mean margin over 200 studies of each criterion's size; promised .05 (AUC) and .1 (slope)");
for (const auc of [0.7, 0.8, 0.9])
  for (const prevalence of [0.1, 0.5]) {
    const { criteria } = planValidate({ auc, prevalence });
    const distance = distanceOf(auc);
    const study = (patients: number) => {
      const cases = draw.binomial(patients, prevalence);
      const logOdds = (side: number) => () => logit(prevalence) + distance * (draw.normal() + (side * distance) / 2);
      return {
        positives: Float64Array.from(times(cases, logOdds(1))),
        negatives: Float64Array.from(times(patients - cases, logOdds(-1))),
      };
    };
    const areas = times(200, () => margin(aucInterval(study(criteria.auc), { random, resamples: 1000 })));
    const slopes = times(200, () =>
      margin(calibrate(study(criteria.slope), prevalence, { random, resamples: 200 }).slope!),
    );
    console.log({ auc, prevalence, patients: criteria }, summary(areas), summary(slopes));
  }

console.log(
  'Derive: the calibration slope in new patients, of 200 plain regressions and 30 runs of derive; promised .9',
);
for (const [auc, prevalence, predictors] of [
  [0.7, 0.3, 10],
  [0.8, 0.3, 20],
  [0.89, 0.174, 24],
] as const) {
  const { patients } = planDerive({ auc, prevalence, predictors });
  // Half of the candidates are noise.
  const shifts = times(predictors, (at) => ((at % 2) * distanceOf(auc)) / Math.sqrt(predictors / 2));
  const cohort = (size: number) => {
    const outcome = times(size, () => Number(draw.uniform() < prevalence));
    const values = outcome.map((isCase) => shifts.map((shift) => isCase * shift + draw.normal()));
    return { outcome, values };
  };
  const rowsOf = ({ outcome, values }: ReturnType<typeof cohort>) =>
    values.map((row, at) => ({
      group: outcome[at] ? 'A' : 'B',
      ...Object.fromEntries(row.map((x, k) => [`x${k}`, x])),
    }));
  const plain = times(200, () => {
    const { outcome, values } = cohort(patients);
    const fit = fitLogistic({ columns: shifts.map((_, k) => values.map((row) => row[k]!)), outcome })!;
    const weights = fit.coefficients.slice(1);
    // Exact, as the predictors are independent and normal in each group.
    return dot(weights, shifts) / dot(weights, weights);
  });
  const derived = times(30, () => {
    const { model } = derive(rowsOf(cohort(patients)), {
      diagnosis: 'group',
      groups: ['A', 'B'],
      validation: 'cross',
      resamples: 200,
    });
    const fresh = cohort(5000);
    const { results } = score(model, rowsOf(fresh), { baseRates: { A: prevalence, B: 1 - prevalence } });
    const scored = results.flatMap(({ probability }, at) =>
      probability === null ? [] : [[logit(probability), fresh.outcome[at]!]],
    );
    return fitLogistic({ columns: [scored.map(([x]) => x!)], outcome: scored.map(([, y]) => y!) })!.coefficients[1]!;
  });
  console.log({ auc, prevalence, predictors, patients }, summary(plain), summary(derived));
}
