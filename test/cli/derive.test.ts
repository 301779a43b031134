import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { score } from '../../src/index.js';
import { diffdx, diffdxError, diffdxJson, scratchFolder } from '../support/cli.js';
import { cohort, toCsv } from '../support/cohort.js';

const cwd = scratchFolder();
const read = (path) => readFileSync(join(cwd, path), 'utf8');
const save = (path, rows) => writeFileSync(join(cwd, path), toCsv(rows));
const rows = cohort({ sizes: { Alpha: 70, Beta: 70, Gamma: 70 } });
const deriving = ['derive', 'cohort.csv', '--diagnosis', 'dx'];

beforeAll(() => {
  save('cohort.csv', rows);
  expect(diffdx([...deriving, '--out', 'out'], { cwd }).status).toBe(0);
});

test('derive saves the model, the report and the tables', () => {
  const tables = [
    'auc',
    'crss-means',
    'flow',
    'groups',
    'calibration',
    'lookup',
    'patients',
    'performance',
    'selection',
    'standards',
    'weights',
  ].map((id) => `${id}.csv`);
  expect(readdirSync(join(cwd, 'out'))).toEqual(expect.arrayContaining(['model.json', 'report.html', ...tables]));
  // Six plots for each index, two that they share, and the flow diagram.
  expect(read('out/report.html').match(/<svg xmlns/g)).toHaveLength(3 * 6 + 2 + 1);
});

test('a model is replaced only with --force, and an input never', () => {
  const before = read('out/model.json');
  expect(diffdxError([...deriving, '--out', 'out', '--seed', '2'], { cwd })).toMatch(/--force/);
  expect(diffdxError([...deriving, '--out', 'out/model.json'], { cwd })).toMatch(/--force/);
  expect(diffdxError([...deriving, '--out', './cohort.csv', '--force'], { cwd })).toMatch(/is an input/);
  expect(diffdx([...deriving, '--out', 'out', '--force'], { cwd }).status).toBe(0);
  expect(read('out/model.json')).toBe(before);
});

test("another command cannot overwrite a model's report", () => {
  expect(diffdxError(['score', 'out/model.json', 'cohort.csv', '--out', 'out'], { cwd })).toMatch(/already saved here/);
});

test('a replaced model leaves none of its tables behind', () => {
  for (const penalty of ['min', '5'])
    expect(
      diffdx([...deriving, '--lambda', penalty, '--repeats', '1', '--out', 'again', '--force'], { cwd }).status,
    ).toBe(0);
  expect(readdirSync(join(cwd, 'again')).filter((name) => /lookup|weights/.test(name))).toEqual([]);
});

test('the result has the same bytes on any number of threads', () => {
  const [alone, shared] = ['1', '3'].map(
    (threads) => diffdx([...deriving, '--repeats', '60', '--json', '--threads', threads], { cwd }).stdout,
  );
  expect(JSON.parse(alone).indices).toHaveLength(3);
  expect(shared).toBe(alone);
});

test('a one-row file is scored, with advice on how to get a probability', () => {
  save('one.csv', [{ ...rows[0], id: '007' }]);
  expect(diffdx(['score', 'out/model.json', 'one.csv'], { cwd }).stdout).toMatch(/--base-rates/);
  expect(
    diffdxJson(['score', 'out/model.json', 'one.csv'], { cwd }).results.map(({ id, status }) => [id, status]),
  ).toEqual(Array(3).fill(['007', 'scored']));
});

test('a file of many parts gives what the library gives, as JSON and as CSV', () => {
  const many = Array.from({ length: 12_000 }, (_, at) => ({
    ...rows[at % rows.length],
    id: at === 9 ? '=1+1' : `0${at}`,
    ...(at === 11_000 ? { x1: '12a' } : {}),
  }));
  save('many.csv', many);
  const expected = score(JSON.parse(read('out/model.json')), many, { index: 'AvB', rbr: 0.2 });
  const { results, counts } = diffdxJson(
    ['score', 'out/model.json', 'many.csv', '--index', 'AvB', '--rbr', '0.2', '--out', 'scores.csv'],
    { cwd },
  );
  expect(JSON.stringify(results)).toBe(JSON.stringify(expected.results.map((one) => ({ ...one, row: one.row + 1 }))));
  expect(counts).toMatchObject({ rows: 12_000, scored: 11_999, unscored: [{ kind: 'unreadable', row: 11_002 }] });

  const saved = Papa.parse(read('scores.csv'), { header: true, skipEmptyLines: true }).data;
  expect(saved.map(({ Id }) => Id)).toEqual(many.map(({ id }) => id.replace('=', "'=")));
  expect(
    saved.every(
      ({ 'Probability of first': probability }, at) => Math.abs(probability - results[at].probability) <= 1e-6,
    ),
  ).toBe(true);
});

test('a ragged row gets a status, and the rows around it are scored', () => {
  const [header, ...lines] = toCsv(rows.slice(0, 5)).split('\n');
  writeFileSync(join(cwd, 'ragged.csv'), [header, ...lines.with(2, `${lines[2]},"7"`)].join('\n'));
  const { results } = diffdxJson(['score', 'out/model.json', 'ragged.csv', '--index', 'AvB'], { cwd });
  expect(results.map(({ status }) => status.split(':')[0])).toEqual([
    'scored',
    'scored',
    'unreadable',
    'scored',
    'scored',
  ]);
});

test.each([
  [['derive', 'cohort.csv'], /--diagnosis is needed/],
  [['derive', 'absent.csv', '--diagnosis', 'dx'], /absent.csv: There is no such file/],
  [[...deriving, '--lambda', 'best'], /--lambda must be min, 1se or a number above 0, not "best"/],
  [[...deriving, '--predictors', 'x1,xx2'], /Did you mean "x2"/],
  [[...deriving, '--group', 'Alpha'], /Did you mean --groups/],
  [['score', 'cohort.csv', 'out/model.json'], /not a diffdx model/],
  [['table', 'out/model.json', '--index', 'AvC'], /no index "AvC"/],
])('%j exits 2 with the cause, and writes nothing', (words, message) => {
  expect(diffdxError([...words, '--out', 'refused'], { cwd })).toMatch(message);
  expect(existsSync(join(cwd, 'refused'))).toBe(false);
});

test.each(['derive', 'score', 'table'])('%s --help shows an example', (command) => {
  expect(diffdx([command, '--help']).stdout).toMatch(new RegExp(`Examples?:\\n {2}diffdx ${command} `));
});
