// Whether the calibration that derive reports is what its saved model shows on new patients. The cohorts are synthetic.
// npx tsx bench/studies/unseen-calibration.ts
import { derive, validate } from '../../src/index.js';
import { mean, median } from '../../src/numeric/summary.js';
import { cohort } from '../../test/support/cohort.js';

const runs = 100;

for (const size of [50, 250]) {
  const draw = (each, seed) => cohort({ sizes: { Alpha: each, Beta: each }, predictors: 15, effect: 0.8, seed });
  const fresh = draw(1500, 0);
  const found = Array.from({ length: runs }, (_, run) => {
    const { indices, model } = derive(draw(size, run + 1), { diagnosis: 'dx', resamples: 200 });
    const reported = indices[0]?.probabilityCheck.calibration;
    const actual = reported && validate(model, fresh, { diagnosis: 'dx', resamples: 200 }).indices[0].calibration;
    return actual?.slope ? [{ reported, actual }] : [];
  }).flat();
  for (const figure of ['slope', 'brier']) {
    const pairs = found.map(({ reported, actual }) => [reported[figure], actual[figure].estimate]);
    const covered = mean(pairs.map(([{ lower, upper }, actual]) => Number(lower <= actual && actual <= upper)));
    const medians = [median(pairs.map(([{ estimate }]) => estimate)), median(pairs.map(([, actual]) => actual))];
    console.log(
      `${2 * size} patients, ${found.length} runs, ${figure}: reported ${medians[0].toFixed(3)}, on new patients ${medians[1].toFixed(3)}, covered ${covered.toFixed(2)}`,
    );
  }
}
