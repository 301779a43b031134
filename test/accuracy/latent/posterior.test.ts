import { expect, test } from 'vitest';
import { fitJob } from '../../../src/accuracy/latent/fit.js';
import { Posterior } from '../../../src/accuracy/latent/model/posterior.js';
import { averageError, Quadrature } from '../../../src/accuracy/latent/model/quadrature.js';
import { RandomEffect } from '../../../src/accuracy/latent/model/random-effect.js';
import { modelOf, structures } from '../../../src/accuracy/latent/model/structure.js';
import { PatternTally } from '../../../src/accuracy/latent/model/tally.js';
import { paperAssumptions } from '../../../src/accuracy/latent/study/population.js';
import { runJob } from '../../../src/core/job.js';
import { inverseLogit } from '../../../src/numeric/logit.js';
import { randomStream } from '../../../src/numeric/random.js';
import { samplers } from '../../../src/numeric/samplers.js';
import { mean, standardDeviation, sum } from '../../../src/numeric/summary.js';

const random = samplers(randomStream(1, 'posterior'));
const bitsWith = (tests, probability) =>
  sum(Array.from({ length: tests }, (_, j) => (random.uniform() < probability ? 2 ** j : 0)));

function patternsOf(tests, populations, missingShare) {
  const tally = new PatternTally(tests, populations);
  for (let person = 0; person < 60; person++) {
    const missing = bitsWith(tests, missingShare);
    tally.add(bitsWith(tests, 0.5) & ~missing, missing, person % populations, 1 + (person % 3));
  }
  return tally.patterns();
}

const stated = {
  sensitivityPriors: new Map([0, 2].map((test) => [test, { alpha: 9, beta: 3 }])),
  specificityPriors: new Map([1, 2].map((test) => [test, { alpha: 20, beta: 2 }])),
  prevalencePrior: { alpha: 2, beta: 6 },
};
const variants = [
  ['the paper', patternsOf(5, 1, 0), {}],
  ['a perfect specificity', patternsOf(5, 1, 0), { perfectSpecificity: [0], independent: [] }],
  ['missing results in three populations', patternsOf(6, 3, 0.3), {}],
  ['stated priors', patternsOf(4, 2, 0.1), stated],
  [
    'pairs',
    patternsOf(5, 1, 0.2),
    {
      pairs: [
        [1, 3],
        [4, 2],
      ],
    },
  ],
  ['20 tests', patternsOf(20, 1, 0.1), {}],
];
const cases = variants.flatMap(([name, patterns, assumed]) =>
  structures.map((structure) => [structure, name, modelOf(patterns, structure, { ...paperAssumptions, ...assumed })]),
);
const pointFor = ({ size }) => new Float64Array(size).map(() => 0.3 + 0.5 * random.normal());

test.each(cases)('the gradient of %s with %s matches finite differences', (_, __, model) => {
  const posterior = new Posterior(model);
  const [gradient, unused] = [pointFor(posterior), pointFor(posterior)];
  for (let trial = 0; trial < 3; trial++) {
    const point = pointFor(posterior);
    posterior.evaluate(point, gradient);
    for (const [at, value] of point.entries()) {
      const [above, below] = [1e-5, -1e-5].map((epsilon) =>
        posterior.evaluate(point.with(at, value + epsilon), unused),
      );
      expect(Math.abs(gradient[at] - (above - below) / 2e-5)).toBeLessThan(1e-6 * (1 + Math.abs(gradient[at])));
    }
  }
});

/** The mean over a standard normal, by a grid far finer than any that the product uses. */
function overEffect(integrand, step = 0.01) {
  let total = 0;
  for (let s = -9; s < 9; s += step) total += (integrand(s) * Math.exp(-(s * s) / 2) * step) / Math.sqrt(2 * Math.PI);
  return total;
}

/** Equations 1 to 3 as they are written, with each pair's covariance added to the product of its probabilities. */
function plainChance({ dependent, pairs }, { errorOdds, dependence }, diseased, positive, missing) {
  const given = (s) => {
    const right = [...errorOdds].map((odds, j) =>
      inverseLogit(-Math.log(odds) + (dependent.includes(j) ? dependence[0] * s : 0)),
    );
    const sign = (j) => (Boolean((positive >> j) & 1) === diseased ? 1 : -1);
    const factors = right.map((probability, j) =>
      (missing >> j) & 1 ? 1 : sign(j) > 0 ? probability : 1 - probability,
    );
    for (const [place, [a, b]] of pairs.entries()) {
      if (missing & ((1 << a) | (1 << b))) continue;
      const covariance = dependence[place] * (Math.min(right[a], right[b]) - right[a] * right[b]);
      [factors[a], factors[b]] = [factors[a] * factors[b] + sign(a) * sign(b) * covariance, 1];
    }
    return factors.reduce((a, b) => a * b);
  };
  return dependent.length > 0 ? overEffect(given, 0.05) : given(0);
}

test.each(cases)("the probabilities of %s with %s are those of the paper's equations", (_, __, model) => {
  const posterior = new Posterior(model);
  posterior.read(pointFor(posterior));
  posterior.evaluateClasses();
  const { positive, missing } = model.patterns;
  for (const [which, { likelihood, parameters }] of [posterior.healthy, posterior.diseased].entries()) {
    for (const [at, probability] of likelihood.probabilities.entries()) {
      const expected = plainChance(model.classes[which], parameters.values, which === 1, positive[at], missing[at]);
      expect(Math.abs(probability - expected)).toBeLessThanOrEqual(1e-4 * expected);
    }
  }
});

test.each([2, 4, 10, 20])(
  'with %i tests, the probability of each count of errors is within 1e-5 for SDs up to 20',
  (count) => {
    const tests = Array.from({ length: count }, (_, j) => j);
    const effect = new RandomEffect(
      tests,
      [...tests, count].map((errors) => ({ errors, missing: 0 })),
    );
    for (const sd of [0.01, 0.5, 1, 2, 3, 6, 20]) {
      for (const odds of [0.01, 0.2, 1]) {
        effect.evaluate(new Float64Array(count).fill(odds), sd);
        let ways = 1;
        for (const [k, integral] of effect.integrals.entries()) {
          const expected = overEffect(
            (s) => inverseLogit(Math.log(odds) + sd * s) ** k * inverseLogit(-Math.log(odds) - sd * s) ** (count - k),
          );
          expect(ways * Math.abs(integral * odds ** k - expected)).toBeLessThan(1e-5);
          ways *= (count - k) / (k + 1);
        }
      }
    }
  },
);

test('with no data, the draws are those of the priors, and a stated prior is that of the average patient', () => {
  const assumed = { ...paperAssumptions, specificityPriors: new Map([[1, { alpha: 18, beta: 2 }]]) };
  const model = modelOf(new PatternTally(3, 1).patterns(), 'both', assumed);
  const [{ draws, diagnostics }] = runJob(fitJob([{ model, draws: 10_000 }], 1));
  const [healthy, diseased] = draws.classes;
  const expectMoments = (values, centre, sd) => {
    expect(Math.abs(mean(values) - centre)).toBeLessThan((4 * sd) / Math.sqrt(diagnostics.ess));
    // Four Monte Carlo errors again, at the exponential's kurtosis, which is the greatest here.
    expect(Math.abs(standardDeviation(values) / sd - 1)).toBeLessThan(4 * Math.sqrt(2 / diagnostics.tailEss));
  };
  const expectBeta = (values, a, b) => expectMoments(values, a / (a + b), Math.sqrt((a * b) / (a + b + 1)) / (a + b));
  expectBeta(draws.prevalence[0], 1, 1);
  expectBeta(healthy.accuracy[0], 10, 1);
  expectBeta(healthy.accuracy[2], 5, 1);
  const [sds, quadrature] = [healthy.dependence[0], new Quadrature(4)];
  expectBeta(
    healthy.accuracy[1].map((right, at) => 1 - averageError(1 / right - 1, sds[at], quadrature.ruleFor(sds[at]))),
    18,
    2,
  );
  for (const test of [0, 1, 2])
    expectBeta(
      diseased.accuracy[test].map((right, at) => (1 - right) / healthy.accuracy[test][at]),
      1,
      1,
    );
  for (const { dependence } of draws.classes) expectMoments(dependence[0], 1, 1);
});
