import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { expect, test } from 'vitest';
import { derive } from '../../src/indices/derive.js';
import { workbook } from '../../src/report/xlsx.js';
import { score } from '../../src/scoring/score.js';
import { read, reference } from './support.js';

const csv = String(reference('synthetic-small.csv'));
const european = csv.replaceAll(',', ';').replaceAll('.', ',');
const [headers, ...rows] = csv
  .trim()
  .split('\n')
  .map((line) => line.split(','));
const typed = rows.map((cells) => cells.map((cell, at) => (at < 2 || cell === '' ? cell : Number(cell))));

async function weightsAndScores(content, options?) {
  const table = await read(content, options);
  const { indices, model } = derive(table, { diagnosis: 'diagnosis', groups: ['Schizophrenia', 'Bipolar'] });
  const scores = score(model, table, { rbr: 0.5 }).results.map(({ id, raw, crss, probability }) => [
    id,
    raw,
    crss,
    probability,
  ]);
  return { coefficients: Object.values(indices[0].coefficients), weights: Object.values(indices[0].weights), scores };
}

const expected = await weightsAndScores(csv);

test('the plain file gives an index of all three predictors, and scores for all who are complete', () => {
  expect(expected.weights.filter((weight) => weight !== 0)).toHaveLength(3);
  expect(expected.scores.filter(([, raw]) => raw !== null)).toHaveLength(118);
});

test.each([
  ['with semicolons, decimal commas and a sep= line', `sep=;\n${european}`],
  [
    'in Windows-1252 with Windows line ends',
    createSinglebyteEncoder('windows-1252')(european.replaceAll('\n', '\r\n')),
  ],
  ['in UTF-16 with tabs', Buffer.from(`\uFEFF${csv.replaceAll(',', '\t')}`, 'utf16le')],
  [
    'between a title and notes, with empty rows and columns',
    `Cohort\n\n${csv.replaceAll('\n', ',,\n,,,,,,\n')}Source: clinic`,
  ],
  ['with the Unicode minus and old Mac line ends', csv.replaceAll('-', '\u2212').replaceAll('\n', '\r')],
  ['with other spellings', csv.normalize('NFD').replace('diagnosis', ' DIAGNOSIS ').replace('Bipolar', 'bipolar. ')],
  ['with missing marks', csv.replace(',,', ',#NULL!,').replace(',,', ',.,')],
  ['with missing codes', csv.replace(',,', ',999,').replace(',,', ',-99,'), { na: ['999', '-99'] }],
  ['with translated names', csv.replace('diagnosis', 'Diagnose'), { map: { Diagnose: 'diagnosis' } }],
  ['as a workbook', workbook([{ name: 'Cohort', headers, rows: typed }])],
  ['as a workbook of text', workbook([{ name: 'Cohort', headers, rows }])],
  ['as .sav with coded diagnoses', reference('synthetic-small.sav')],
  ['as .zsav', reference('synthetic-small.zsav')],
])('the cohort %s gives the same weights and scores', async (_, content, options) => {
  expect(await weightsAndScores(content, options)).toEqual(expected);
});
