import { expect, test } from 'vitest';
import { latent, presentLatent, roc, verification } from '../../src/index.js';
import { groupSummaries } from '../../src/model/summarise.js';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("roc names one of the rest for five patients, but not for one patient's five visits", () => {
  const rows = times(30, (at) => ({ id: `P${at}`, dx: ['Cancer', 'Cyst', 'Normal'][at % 3], x: at % 7 }));
  const restWith = (idOf) => {
    const added = times(5, (at) => ({ id: idOf(at), dx: 'Kuru', x: at }));
    return roc([...rows, ...added], { outcome: 'dx', positive: 'Cancer', markers: ['x'], resamples: 200 }).outcome.rest;
  };
  expect(restWith((at) => `P${90 + at}`)).toEqual(['Cyst', 'Kuru', 'Normal']);
  expect(restWith(() => 'P90')).toEqual(['Cyst', 'Normal']);
});

test('a group is summarised only where five patients have a value', () => {
  const values = [1, 2, 3, 4, 5, Number.NaN];
  const summaries = (...patients) =>
    groupSummaries(values, [{ group: 'A', rows: [...values.keys()] }], Int32Array.from(patients));
  expect(summaries(0, 1, 2, 3, 4, 5)).toMatchObject([{ n: 5, mean: 3 }]);
  expect(summaries(0, 0, 0, 0, 0, 5)).toEqual([]);
  expect(summaries(0, 1, 2, 3, 3, 5)).toEqual([]);
});

const tested = (at) => {
  const result = (errsEvery) => Number(at < 25 !== (at % errsEvery === 0));
  return { a: result(7), b: result(9), c: result(11) };
};
const fitted = (rows, count?) =>
  latent(rows, { tests: ['a', 'b', 'c'], population: 'from', count, draws: 400, keepDraws: true });

test("latent withholds a rare population's name, and fits it all the same", () => {
  const withIds = (idOf) =>
    fitted(times(65, (at) => ({ id: `P${idOf(at)}`, from: at < 60 ? 'Clinic' : 'Lighthouse', ...tested(at) })));
  const [five, one] = [withIds((at) => at), withIds((at) => Math.min(at, 60))];
  expect(five.populations.map(({ name }) => name)).toEqual(['Clinic', 'Lighthouse']);
  expect(one.populations).toEqual([five.populations[0], { ...five.populations[1], name: 'rare label 1' }]);
  expect(JSON.stringify([one, presentLatent(one)])).not.toContain('Lighthouse');
});

test('latent counts the people of a population where a row stands for several', () => {
  const rows = times(60, (at) => ({ from: 'Clinic', count: 1, ...tested(at) }));
  const added = Object.entries({ Ferry: 4, Lighthouse: 1, Ward: 5 }).map(([from, count]) => ({
    ...rows[1],
    from,
    count,
  }));
  const names = fitted([...rows, ...added], 'count').populations.map(({ name }) => name);
  expect(names).toEqual(['Clinic', 'rare label 1', 'rare label 2', 'Ward']);
});

test.each([
  [{ strata: 3 }, ['20 or below', '21 to 40', '41 or above']],
  [{ strata: 3, lower: true }, ['41 or above', '40 to 21', '20 or below']],
  [{ strata: 2, cut: [2, 60] }, ['below 2', '2 to 30', '31 to 59', 'above 59']],
])("verification's strata with %j hide the lowest and highest score", (options, labels) => {
  const rows = times(60, (at) => ({ marker: 1 + ((at * 7) % 60), ill: Number(at % 3 === 0) }));
  const { strata } = verification(rows, { test: 'marker', disease: 'ill', ...options });
  expect(strata.map(({ label }) => label)).toEqual(labels);
});
