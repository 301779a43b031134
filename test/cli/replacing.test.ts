import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { Claim } from '../../src/cli/claim.js';
import { writeOutputs } from '../../src/cli/save.js';
import { cliPath, diffdx, diffdxError, scratchFolder } from '../support/cli.js';

const root = scratchFolder();
const newFolder = () => fs.mkdtempSync(join(root, 'case-'));
const inspect = ['inspect', resolve('data/synthetic-patients.csv')];
const read = (...path) => fs.readFileSync(join(...path), 'utf8');

test.each([
  ['cohort.csv', [...inspect, '--out', 'cohort.csv']],
  ['columns.csv', [...inspect, '--out', '.']],
  ['a.html', ['app', '--out', 'a.html']],
  ['a.R', ['export', 'mmpi-2-rf', '--out', 'a.R']],
  ['a.csv', ['score', 'mmpi-2-rf', resolve('data/synthetic-clinic.csv'), '--out', 'a.csv']],
])("%s is replaced unasked only while it is diffdx's own, and unchanged", (name, args) => {
  const cwd = newFolder();
  fs.writeFileSync(join(cwd, name), 'mine');
  expect(diffdxError(args, { cwd })).toMatch(/did not save it.*--force/);
  expect([fs.readdirSync(cwd), read(cwd, name)]).toEqual([[name], 'mine']);
  expect(diffdx([...args, '--force'], { cwd }).status).toBe(0);
  expect(diffdx(args, { cwd }).status).toBe(0);
  fs.appendFileSync(join(cwd, name), 'my note');
  expect(diffdxError(args, { cwd })).toContain('--force');
  expect(read(cwd, name)).toMatch(/my note$/);
});

test('an unwritable path is refused before the input is opened', () => {
  const cwd = newFolder();
  fs.writeFileSync(join(cwd, 'file'), 'mine');
  const refusal = (...flags) => diffdxError(['latent', 'absent.csv', ...flags], { cwd });
  for (const out of ['file', 'file/a.html', 'file/deeper/results'])
    expect(refusal('--out', out)).toContain('Part of this path is a file');
  expect(refusal('--save-draws', 'file/a.csv')).toContain('Part of this path is a file');
  if (process.platform === 'linux') expect(refusal('--out', '/proc/new/results')).toMatch(/Nothing can be|permission/);
  expect(fs.readdirSync(cwd)).toEqual(['file']);
});

test('of two runs that began together, only one gets a new folder', async () => {
  const out = join(newFolder(), 'new');
  const claims = [new Claim([]), new Claim([])];
  for (const claim of claims) claim.folder(out);
  const files = (run) => ['report.html', `${run}.csv`].map((name) => ({ path: join(out, name), content: `${run}` }));
  const ends = await Promise.allSettled(claims.map((claim, run) => writeOutputs(files(run), claim)));
  const winner = ends.findIndex(({ status }) => status === 'fulfilled');
  expect(ends[1 - winner].reason.message).toContain('Another run');
  expect(fs.readdirSync(out)).toEqual(['.diffdx-saved', `${winner}.csv`, 'report.html']);
  expect(read(out, 'report.html')).toBe(`${winner}`);
});

test('runs that save different files in one folder at once all keep their place in its ledger', async () => {
  const cwd = newFolder();
  const names = ['a.csv', 'b.csv', 'c.csv', 'd.csv'];
  const run = (name) => once(spawn(process.execPath, [cliPath, ...inspect, '--out', `new/${name}`], { cwd }), 'exit');
  expect((await Promise.all(names.map(run))).map(([status]) => status)).toEqual([0, 0, 0, 0]);
  for (const name of names) expect(() => new Claim([]).file(join(cwd, 'new', name))).not.toThrow();
});

test("a new set removes the earlier one's leftovers, but no changed file, input or other set", async () => {
  const out = newFolder();
  const save = (set, names, inputs = []) =>
    writeOutputs(
      names.map((name) => ({ path: join(out, name), content: name, set })),
      new Claim(inputs),
    );
  await save('roc', ['a', 'changed', 'input', 'leftover']);
  await save('table', ['other']);
  fs.appendFileSync(join(out, 'changed'), '!');
  await save('roc', ['a'], [join(out, 'input')]);
  expect(fs.readdirSync(out)).toEqual(['.diffdx-saved', 'a', 'changed', 'input', 'other']);
});
