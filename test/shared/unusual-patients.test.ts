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

test('one value of 99 is scored with a caution', async () => {
  const [result] = score(model, await read('cases/one-99'), { rbr: 0.5 }).results;
  expect(result).toMatchObject({ status: 'scored', atypical: true, caution: expect.any(String) });
});

test('a code of 888 stops the run by name', async () => {
  const cohort = await read('cases/code-888');
  expect(() => derive(cohort, options)).toThrow(/row \d+.*888/s);
});

test.each([
  ['dermatology', { diagnosis: 'diagnosis', groups: ['psoriasis', 'seborrheic_dermatitis'] }],
  ['breastcancer', { diagnosis: 'Malignant' }],
])('no patient of %s gets a probability as z-scores', async (file, own) => {
  const cohort = await read(`data/${file}`);
  const made = derive(cohort, { ...own, repeats: 1, resamples: 200 }).model;
  const zScores = cohort.rows.map((cells) =>
    Object.fromEntries(
      made.inputs.map(({ name, groups: [first, second] }) => {
        const value = Number(cells[cohort.columns.findIndex((column) => column.name === name)]);
        return [name, (value - (first.mean + second.mean) / 2) / Math.hypot(first.sd, second.sd) || null];
      }),
    ),
  );
  expect(score(made, zScores, { rbr: 0.5 }).results.filter(({ probability }) => probability !== null)).toEqual([]);
});

test.each(['hcv', 'thyroid', 'wdbc'])('the skewed values of %s run with no options', async (file) => {
  const cohort = await read(`data/${file}`);
  expect(
    derive(cohort, { diagnosis: file === 'hcv' ? cohort.columns.at(-1).name : 'diagnosis', repeats: 1, resamples: 200 })
      .indices.length,
  ).toBeGreaterThan(0);
});
