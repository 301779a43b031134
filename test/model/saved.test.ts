import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { mmpi2rf, parseModel, score, table } from '../../src/index.js';
import { noticeTexts } from '../../src/model/notices.js';

const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const schema = read('docs/model.schema.json');
// Saved by the release that introduced the format, with the scores and table rows that it gave. Never rewrite them.
const savedIn = (folder) => readdirSync(folder).map((name) => [name, read(`${folder}/${name}`)]);
const saved = savedIn('test/model/format-1');
const nearly = (value) =>
  JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'number' ? expect.closeTo(item, 8) : item));

/** Undoes the migration, which is possible only if it lost nothing. */
const asFormat1 = ({ differential: _, ...model }) => ({
  ...model,
  formatVersion: 1,
  inputs: model.inputs.map(({ plausible: _, ...input }) => input),
  notices: noticeTexts(model),
  indices: model.indices.map((index) => {
    const { formula, standard, evidence, ...names } = index;
    const rows = evidence.cuts.rows.map(({ score, ...counts }) => ({ crss: score, ...counts }));
    const terms = formula.terms.map(({ kind: _, ...term }) => term);
    return { ...names, ...standard, ...evidence, terms, cuts: { ...evidence.cuts, rows }, notices: noticeTexts(index) };
  }),
});

test.each(['terms', 'anchor', 'likelihood', 'cuts', 'studyRbr', 'notices'])(
  'a format 1 index with no %s is damaged',
  (key) => {
    const model = structuredClone(saved[0][1].model);
    delete model.indices[0][key];
    expect(() => parseModel(model)).toThrow(/damaged/);
  },
);

test('the built-in model scores and tabulates as it did in format 1', () => {
  const { model } = read('test/model/format-1/published.json');
  const names = model.indices.map(({ name }) => name);
  for (const index of names) expect(table(mmpi2rf, { index, step: 1 })).toEqual(table(model, { index, step: 1 }));
});

test.each(saved)(
  'the format 1 model in %s opens whole, and gives what it gave when it was saved',
  (_, { model, patients, options, results, rows }) => {
    const opened = parseModel(JSON.stringify(model));
    expect(asFormat1(opened)).toEqual(model);
    expect(parseModel(JSON.stringify(opened))).toEqual(opened);
    expect(score(opened, patients, options).results).toMatchObject(nearly(results));
    expect(table(opened, { ...options, step: 25, range: 50 }).tables[0].rows).toMatchObject(nearly(rows));
  },
);

test.each(savedIn('test/model/format-2'))(
  'the format 2 model in %s opens whole, and gives what it gave when it was saved',
  (_, { model, patients, options, results, differentials, rows }) => {
    expect(parseModel(JSON.stringify(model))).toEqual(model);
    expect(new Ajv2020().validate(schema, model)).toBe(true);
    expect(score(model, patients, options)).toMatchObject(nearly({ results, differentials }));
    expect(table(model, options).tables[0].rows).toMatchObject(nearly(rows));
  },
);

test('the published JSON Schema is current, accepts saved models and refuses a damaged one', () => {
  expect(JSON.parse(execSync('npx tsx scripts/model-schema.ts', { encoding: 'utf8' }))).toEqual(schema);
  const accepts = new Ajv2020().compile(schema);
  for (const model of [mmpi2rf, ...saved.map(([, { model }]) => parseModel(model))])
    expect(accepts(model), JSON.stringify(accepts.errors)).toBe(true);
  expect(
    accepts({
      ...mmpi2rf,
      indices: [{ ...mmpi2rf.indices[0], standard: { anchor: 0, dispersion: -1, subindices: [] } }],
    }),
  ).toBe(false);
});
