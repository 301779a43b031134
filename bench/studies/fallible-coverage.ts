// How often the default limits of `fallible` hold the truth. Each method is judged where its own assumption holds, and
// the test-validation bounds at both of those edges, where they cover least.

import { positiveRates } from '../../src/accuracy/fallible/design.js';
import { fallible } from '../../src/accuracy/fallible/fallible.js';
import { crossed } from '../../src/accuracy/simulation/run.js';
import { InputError } from '../../src/core/errors.js';
import { percent } from '../../src/core/wording.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { extent } from '../../src/numeric/summary.js';

const replicates = 1000;
const [referenceSensitivity, referenceSpecificity, earlierStudy] = [0.9, 0.95, 100];
const designs = crossed({
  people: [60, 500],
  prevalence: [0.15, 0.4],
  accuracy: [0.7, 0.85],
  dependenceGiven: ['construct', 'reference'],
});
const ways = ['all exact, Wald', 'all exact', 'consecutive', 'all measured', 'all measured, taken as exact'];

console.log(
  '| Known | Mixed-group | Neighborhood | Bounds-test-validation | Refused |\n| --- | --- | --- | --- | --- |',
);
for (const way of ways) {
  const coverage = { mixedGroup: [], neighborhood: [], boundsTestValidation: [] };
  const refusals = designs.map(({ people, prevalence, accuracy, dependenceGiven }, at) => {
    const draw = samplers(randomStream(1, way, at));
    const truth = { sensitivity: accuracy, specificity: accuracy };
    const rates = positiveRates({
      ...truth,
      referenceSensitivity,
      referenceSpecificity,
      dependenceGiven,
      dependence: 0,
    });
    const judged = [dependenceGiven === 'construct' ? 'mixedGroup' : 'neighborhood', 'boundsTestValidation'];
    const checks = crossed({ method: judged, measure: Object.keys(truth) }).map((check) => ({ ...check, held: 0 }));
    let analysed = 0;
    for (let seed = 0; seed < replicates; seed++) {
      const result = attempt({
        ...drawCells(draw, people, prevalence, rates),
        ...knowledge(draw, way, prevalence),
        seed,
      });
      if (!result) continue;
      analysed++;
      for (const check of checks) {
        const { lower, upper } = result[check.method][check.measure];
        if (lower !== null && lower <= accuracy && accuracy <= upper) check.held++;
      }
    }
    for (const { method, held } of checks) coverage[method].push(held / analysed);
    return 1 - analysed / replicates;
  });
  const spans = [...Object.values(coverage), refusals].map((shares) =>
    extent(shares)
      .map((share) => percent(share, 1))
      .join(' to '),
  );
  console.log(`| ${[way, ...spans].join(' | ')} |`);
}

function drawCells(draw, people, prevalence, rates) {
  const cases = draw.binomial(people, prevalence);
  const [found, falseAlarms] = [
    draw.binomial(cases, referenceSensitivity),
    draw.binomial(people - cases, 1 - referenceSpecificity),
  ];
  const bothPositive = draw.binomial(found, rates.cases[0]) + draw.binomial(falseAlarms, rates.noncases[0]);
  const onlyTestPositive =
    draw.binomial(cases - found, rates.cases[1]) + draw.binomial(people - cases - falseAlarms, rates.noncases[1]);
  const positives = found + falseAlarms;
  return {
    bothPositive,
    onlyTestPositive,
    onlyReferencePositive: positives - bothPositive,
    bothNegative: people - positives - onlyTestPositive,
  };
}

function knowledge(draw, way, prevalence) {
  const exact = { referenceSensitivity, referenceSpecificity };
  if (way === 'consecutive') return { ...exact, sampling: 'consecutive' };
  if (way.startsWith('all exact')) return { ...exact, prevalence, interval: way.endsWith('Wald') ? 'wald' : undefined };
  const measured = Object.entries({ ...exact, prevalence }).flatMap(([key, share]) => [
    [key, draw.binomial(earlierStudy, share) / earlierStudy],
    [`${key}N`, way === 'all measured' ? earlierStudy : undefined],
  ]);
  return Object.fromEntries(measured);
}

function attempt(options) {
  try {
    return fallible(null, options);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
