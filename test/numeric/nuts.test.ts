import { expect, test } from 'vitest';
import { convergence } from '../../src/numeric/diagnostics/convergence.js';
import { sample, warmUp } from '../../src/numeric/nuts/chain.js';
import { findModes } from '../../src/numeric/nuts/modes.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { mean, sum } from '../../src/numeric/summary.js';

function run(density, starts) {
  const target = {
    density,
    modes: findModes(
      density,
      starts.map((start) => Float64Array.from(start)),
    ),
  };
  const chains = [0, 1, 2, 3].map((chain) => {
    const random = samplers(randomStream(1, chain));
    return sample(target, warmUp(target, chain, { iterations: 150, acceptance: 0.87 }, random), 5000, random);
  });
  const rows = chains.flatMap(({ draws }) => [...draws]);
  const columns = starts[0].map((_, at) => Float64Array.from(rows.filter((_, place) => place % density.size === at)));
  return { columns, modes: target.modes, divergences: sum(chains.map(({ divergences }) => divergences)) };
}

/** Within four Monte Carlo errors, given the true SD of the values. */
function expectMean(values, truth, sd) {
  const [{ bulkEss }] = convergence([values], 4);
  expect(bulkEss).toBeGreaterThan(2000);
  expect(Math.abs(mean(values) - truth)).toBeLessThan((4 * sd) / Math.sqrt(bulkEss));
}

test('a correlated normal with scales far apart has its moments', () => {
  // x / 10 is standard normal, and 1000 y is normal around x.
  const evaluate = ([x, y], gradient) => {
    const [u, v] = [x / 10, 1000 * y - x];
    gradient.set([-u / 10 + v, -1000 * v]);
    return -(u * u + v * v) / 2;
  };
  const { columns, divergences } = run({ size: 2, evaluate }, [[1, 0.001]]);
  const [x, y] = columns;
  expect(divergences).toBe(0);
  expectMean(x, 0, 10);
  expectMean(
    x.map((value) => (value / 10) ** 2),
    1,
    Math.SQRT2,
  );
  expectMean(
    y.map((value, at) => (1000 * value - x[at]) ** 2),
    1,
    Math.SQRT2,
  );
});

test('skewed distributions have their moments', () => {
  const shapes = [1, 3, 20];
  const evaluate = (point, gradient) => {
    gradient.set(shapes.map((shape, at) => shape - Math.exp(point[at])));
    return sum(shapes.map((shape, at) => shape * point[at] - Math.exp(point[at])));
  };
  const { columns } = run({ size: 3, evaluate }, [[0, 0, 0]]);
  for (const [at, shape] of shapes.entries()) expectMean(columns[at].map(Math.exp), shape, Math.sqrt(shape));
});

function mixture(weight) {
  const evaluate = ([x], gradient) => {
    const [near, far] = [(1 - weight) * Math.exp(-(x * x) / 2), 2 * weight * Math.exp(-2 * (x - 20) ** 2)];
    gradient[0] = (-x * near - 4 * (x - 20) * far) / (near + far);
    return Math.log(near + far);
  };
  return run({ size: 1, evaluate }, [[-1], [1], [19]]);
}

test('modes across a deep valley each get their share of the draws', () => {
  const { columns, modes } = mixture(0.2);
  expect(modes).toHaveLength(2);
  expectMean(
    columns[0].map((x) => Number(x > 10)),
    0.2,
    0.4,
  );
});

test('no chain sticks in a mode with next to no mass', () => {
  expect(Math.max(...mixture(1e-7).columns[0])).toBeLessThan(10);
});

test('a cliff is reported as divergences', () => {
  const evaluate = ([x], gradient) => {
    gradient[0] = -x;
    return x > 1 ? -Infinity : -(x * x) / 2;
  };
  expect(run({ size: 1, evaluate }, [[0.5]]).divergences).toBeGreaterThan(0);
});
