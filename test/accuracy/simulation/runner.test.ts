import { describe, expect, test } from 'vitest';
import { simulationOptions } from '../../../src/accuracy/simulation/options.js';
import { crossed, simulationJob } from '../../../src/accuracy/simulation/run.js';
import { checkShard, mergeShards, shardJob } from '../../../src/accuracy/simulation/shards.js';
import { runJob } from '../../../src/core/job.js';
import { randomStreams, uniform } from '../../../src/numeric/random.js';
import { samplers } from '../../../src/numeric/samplers.js';
import { mean, sortedQuantile, standardDeviation } from '../../../src/numeric/summary.js';
import { nonFinite } from '../../support/finite.js';

function toy(centres = [0, 1e6], seen = []) {
  return {
    name: 'toy',
    options: simulationOptions(1000),
    conditions: () => crossed({ centre: centres }),
    prepare({ centre }, record) {
      const normal = record.estimate('normal', centre, { quantiles: [0.025, 0.975] });
      const skewed = record.value('skewed');
      const high = record.share('high');
      record.estimate('never', 0, { quantiles: [0.5] });
      return (random) => {
        const draw = samplers(random);
        if (draw.uniform() < 0.1) return 'did not converge';
        const value = centre + draw.normal();
        seen.push(value);
        normal.add(value, value - 1.96, value + 1.96);
        skewed.add(draw.gamma(1));
        high.add(value > centre + 1);
      };
    },
    conclude: (conditions) => ({ conditions }),
  };
}

const run = (options, simulation = toy()) => runJob(simulationJob(simulation, options));
const shards = (of, options) =>
  Array.from({ length: of }, (_, at) => {
    const saved = JSON.stringify(runJob(shardJob(toy(), options, `${at + 1}/${of}`)));
    return checkShard(JSON.parse(saved), `${at + 1}.json`);
  });

test('summaries equal those of the replicates themselves, far from zero too', () => {
  const seen = [];
  const [{ estimates, shares, failed }] = run({}, toy([1e6], seen)).conditions;
  const { normal } = estimates;
  expect(normal.n).toBe(seen.length);
  expect(normal.mean.value).toBeCloseTo(mean(seen), 7);
  expect(normal.sd.value).toBeCloseTo(standardDeviation(seen), 9);
  expect(normal.rmse.value).toBeCloseTo(Math.sqrt(mean(seen.map((value) => (value - 1e6) ** 2))), 9);
  expect(normal.coverage.value).toBe(mean(seen.map((value) => Number(Math.abs(value - 1e6) <= 1.96))));
  expect(normal.tooLow.value).toBe(mean(seen.map((value) => Number(value + 1.96 < 1e6))));
  expect(normal.quantiles[1].value).toBe(sortedQuantile(Float64Array.from(seen).sort(), 0.975));
  expect(shares.high.count).toBe(seen.filter((value) => value > 1e6 + 1).length);
  expect(failed.reasons).toEqual([{ reason: 'did not converge', count: 1000 - seen.length }]);
});

test('each Monte Carlo error is the SD of its figure over seeds', () => {
  const runs = Array.from({ length: 150 }, (_, seed) => run({ seed }, toy([0])).conditions[0]);
  const figures = runs.map(({ estimates: { normal }, values, shares, failed }) => [
    ...[normal.bias, normal.sd, normal.rmse, normal.coverage, normal.quantiles[0]],
    ...[values.skewed.sd, shares.high.share, failed.share],
  ]);
  for (const at of figures[0].keys()) {
    const ratio = mean(figures.map((row) => row[at].error)) / standardDeviation(figures.map((row) => row[at].value));
    expect(Math.abs(ratio - 1), `figure ${at}`).toBeLessThan(0.2);
  }
});

test('a figure with too few replicates behind it is null, never NaN', () => {
  const result = run({ replicates: 1 });
  expect(nonFinite(result)).toEqual([]);
  expect(result.conditions[0].estimates.never).toMatchObject({ n: 0, mean: null, coverage: null, quantiles: [] });
});

test('a condition gives the same figures alone as in a larger design', () => {
  expect(run({}, toy([1e6])).conditions[0]).toEqual(run({}).conditions[1]);
});

test('the draws of neighbouring replicates are uniform and unrelated', () => {
  const streamOf = randomStreams(1, 'test');
  const cells = new Array(1000).fill(0);
  for (let number = 0; number < 200_000; number += 2) {
    const [one, next] = [streamOf(number), streamOf(number + 1)];
    cells[[one, one, next].reduce((cell, random) => 10 * cell + Math.floor(10 * uniform(random)), 0)]++;
  }
  // Chi-squared on 999 degrees of freedom has SD 45.
  expect(Math.abs(cells.reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0) - 999)).toBeLessThan(150);
});

test('a design past the limit is refused before it is laid out', () => {
  const levels = Array.from({ length: 1000 }, (_, level) => level);
  expect(() => crossed({ a: levels, b: levels, c: levels })).toThrow('1,000,000,000 conditions');
});

describe('shards', () => {
  test.each([
    [1, 1000],
    [3, 1000],
    [7, 131],
    [20, 3],
  ])('%i of them merge, in any order, to the bytes of one run of %i replicates', (of, replicates) => {
    const merged = mergeShards(toy(), shards(of, { replicates }).reverse());
    expect(JSON.stringify(merged)).toBe(JSON.stringify(run({ replicates })));
  });

  test('missing, repeated, mismatched and altered ones are refused', () => {
    const [first, second, third] = shards(3, {});
    expect(() => mergeShards(toy(), [first, third])).toThrow('shard 2/3');
    expect(() => mergeShards(toy(), [first, second, third, second])).toThrow('Give each once');
    expect(() => mergeShards(toy(), [first, second, shards(3, { seed: 2 })[2]])).toThrow('`seed` is 2, not 1');
    expect(() => mergeShards(toy(), [first, shards(2, {})[1]])).toThrow('one of 2 shards, not of 3');
    expect(() => checkShard({ ...first.shard, shard: 2 }, 'a.json')).toThrow('was changed');
    expect(() => checkShard(null, 'a.json')).toThrow('not a shard');
  });
});
