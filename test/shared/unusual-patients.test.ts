import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { derive, presentDerive, readTable, renderText, score } from '../../src/index.js';

const read = (path) => readTable(readFileSync(`../shared/${path}.csv`));
const options = { diagnosis: 'Dx', groups: ['Schizophrenia', 'Control'], repeats: 1, resamples: 200 };
const neurocog = await read('data/neurocog');
const { model } = derive(neurocog, { ...options, predictors: ['Speed', 'Verbal', 'ProbSolv', 'SocialCog'] });

test('far patients get no probability, and an unusual one a caution', async () => {
  const { results } = score(model, await read('cases/far-patients'), { rbr: 0.5 });
  expect(results.filter(({ probability }) => probability !== null).map(({ id, atypical }) => [id, atypical])).toEqual([
    ['typed-right', false],
    ['speed-99', true],
  ]);
});

test.each(['typo-260', 'typo-1e6-calibration', 'typo-440-validation'])('%s is named and does no harm', async (file) => {
  const patients = await read('cases/three-patients');
  const [clean, slipped] = [neurocog, await read(`cases/${file}`)].map((cohort) => derive(cohort, options));
  expect(slipped.wildCells).toHaveLength(1);
  const [before, after] = [clean, slipped].map((result) => score(result.model, patients, { rbr: 0.5 }).results);
  for (const [at, { probability }] of after.entries())
    expect(Math.abs(probability - before[at].probability)).toBeLessThan(0.06);
});

test('remarks in the diagnosis are counted and not quoted', async () => {
  const result = derive(await read('cases/notes-in-diagnosis'), options);
  expect(result.flow.others.map(({ name }) => name)).toEqual(['Schizoaffective', 'rare labels']);
  expect(renderText(presentDerive(result), 2000)).toContain('rare labels (2)');
});

test("the model gives away neither the oldest patient's age nor their score", async () => {
  const { inputs, indices } = derive(await read('cases/privacy-age'), { diagnosis: 'dx', repeats: 1 }).model;
  const [top] = indices[0].evidence.cuts.rows;
  expect(inputs[0].observed.max).toBeLessThan(90);
  expect(top.targets + top.contrasts).toBeGreaterThanOrEqual(5);
});
