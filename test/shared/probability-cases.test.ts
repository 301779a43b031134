import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { derive, presentDerive, readTable, score } from '../../src/index.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { median } from '../../src/numeric/summary.js';
import { sharedPath } from '../support/shared.js';

const read = (path) => readTable(readFileSync(sharedPath(path)));
const verdictOf = (result) =>
  presentDerive(result).blocks.find(({ title }) => title?.startsWith(`${result.indices[0].name}:`));
const cnp = { diagnosis: 'diagnosis', groups: ['SCHZ', 'BIPOLAR'], resamples: 200 };

test('a patient with chronic dermatitis, short of a tight group, gets a high probability of it', async () => {
  const skin = await read('data/dermatology.csv');
  const { model } = derive(skin, { diagnosis: 'diagnosis', seed: 5, resamples: 200 });
  const { results } = score(model, skin, { index: 'CvL', rbr: 0.42 });
  expect(results.find(({ row }) => row === 206).probability).toBeGreaterThan(0.85);
});

test('rare signs give probabilities near the true .43 and .79', async () => {
  const { model } = derive(await read('cases/rare-signs.csv'), { diagnosis: 'dx' });
  const { results } = score(model, await read('cases/no-signs.csv'), { rbr: 0.5 });
  for (const [at, truth] of [0.43, 0.79].entries()) {
    expect(Math.abs(results[at].probability - truth)).toBeLessThan(0.06);
    expect([results[at].probabilityLower < truth, truth < results[at].probabilityUpper]).toEqual([true, true]);
  }
});

test('shuffling a real cohort changes nothing in its model', async () => {
  const [header, ...lines] = readFileSync(sharedPath('data/cnp_scales.csv'), 'utf8').trim().split('\n');
  const modelOf = async (rows) => derive(await readTable(Buffer.from([header, ...rows].join('\n'))), cnp).model;
  const [shuffled, original] = [await modelOf(shuffle([...lines], randomStream(1))), await modelOf(lines)];
  expect([shuffled.indices, shuffled.provenance[0].dataHash]).toEqual([
    original.indices,
    original.provenance[0].dataHash,
  ]);
});

test("over eight seeds, the median patient's probability spans at most .08", async () => {
  const cohort = await read('data/cnp_scales.csv');
  const bySeed = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) =>
    score(derive(cohort, { ...cnp, seed }).model, cohort, { rbr: 0.5 }).results.map(({ probability }) => probability),
  );
  const patients = bySeed[0].map((_, at) => bySeed.map((all) => all[at])).filter((own) => !own.includes(null));
  expect(patients.length).toBeGreaterThan(260);
  expect(median(patients.map((own) => Math.max(...own) - Math.min(...own)))).toBeLessThanOrEqual(0.08);
});

test.each(['auto', 'holdout'])(
  'under %s validation, no green verdict has an interval that holds .50',
  async (validation) => {
    const cohort = await read('data/neurocog.csv');
    for (let seed = 1; seed <= 20; seed++) {
      const groups = ['Schizoaffective', 'Schizophrenia'];
      const result = derive(cohort, { diagnosis: 'Dx', groups, validation, seed, resamples: 200 });
      const [{ auc, crossValidatedAuc }] = result.indices;
      expect(verdictOf(result).tone === 'good' && Math.min(auc.lower, crossValidatedAuc.lower) <= 0.5).toBe(false);
    }
  },
);

test('when only one group drops out of the check, the verdict says so', async () => {
  const verdict = verdictOf(derive(await read('cases/informative-missing.csv'), { diagnosis: 'dx' }));
  expect(verdict.tone).toBe('caution');
  expect(JSON.stringify(verdict)).toMatch(/\d\d of 90 with A and 0 of 90 with B unscored.*uneven/);
});

test('negligible terms with many gaps do not leave the heart patients unscorable', async () => {
  const heart = await read('data/heart.csv');
  const result = derive(heart, { diagnosis: 'diagnosis' });
  const { target, contrast } = result.indices[0].validation;
  expect(score(result.model, heart).counts.scored).toBeGreaterThan(0.9 * 920);
  expect(JSON.stringify(presentDerive(result))).toContain(`checked on ${target + contrast} of 276 rows`);
});
