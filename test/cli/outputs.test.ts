import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { Claim } from '../../src/cli/claim.js';
import { writeOutputs } from '../../src/cli/save.js';
import { cliPath, diffdx, diffdxError, scratchFolder } from '../support/cli.js';

const forced = () => new Claim([], true);
const root = scratchFolder();
const model = join(root, 'model.json');
const [header, ...patients] = fs.readFileSync('data/synthetic-patients.csv', 'utf8').trim().split('\n');
const manyPatients = `${header}\n${`${patients.join('\n')}\n`.repeat(Math.ceil(6000 / patients.length))}`;

beforeAll(() => {
  const options = '--diagnosis diagnosis --groups Schizophrenia,Bipolar --predictors THD,ACT,RC9'.split(' ');
  expect(diffdx(['derive', 'data/synthetic-cohort.csv', ...options, '--out', root]).status).toBe(0);
});

/** A folder with an earlier output in it. */
function earlier() {
  const folder = fs.mkdtempSync(join(root, 'case-'));
  const out = join(folder, 'scores.csv');
  fs.writeFileSync(out, 'earlier');
  const state = () => [fs.readdirSync(folder), fs.readFileSync(out, 'utf8')];
  return { folder, out, state, untouched: state() };
}

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s in mid-write leaves the earlier output as it was', async (signal) => {
  const { folder, out, state, untouched } = earlier();
  const child = spawn(process.execPath, [cliPath, 'score', model, '-', '--out', out, '--force']);
  child.stdin.on('error', () => {}).write(manyPatients);
  const isWriting = () =>
    fs.readdirSync(folder).some((name) => fs.statSync(join(folder, name), { throwIfNoEntry: false })?.size > 1000);
  await vi.waitUntil(isWriting, { timeout: 60_000 });
  child.kill(signal);
  expect((await once(child, 'exit'))[1]).toBe(signal);
  // Nothing can tidy up after SIGKILL.
  if (signal === 'SIGKILL') expect(state()[1]).toBe('earlier');
  else expect(state()).toEqual(untouched);
});

test('a disk that takes no more leaves the earlier output, and no draft', () => {
  const { out, state, untouched } = earlier();
  const args = [
    '-c',
    'ulimit -f 16; exec "$@"',
    'sh',
    process.execPath,
    cliPath,
    'score',
    model,
    '-',
    '--out',
    out,
    '--force',
  ];
  const { status, stderr } = spawnSync('sh', args, { input: manyPatients, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('too large for this disk')]);
  expect(state()).toEqual(untouched);
});

test('a full disk is named as the cause', async () => {
  const { out, state, untouched } = earlier();
  async function* content() {
    yield 'half';
    throw Object.assign(new Error('no space'), { code: 'ENOSPC', syscall: 'write' });
  }
  await expect(writeOutputs([{ path: out, content: content() }], forced())).rejects.toThrow('The disk is full');
  expect(state()).toEqual(untouched);
});

test('a closed pipe does not cost the file that was asked for', async () => {
  const { folder, out } = earlier();
  const child = spawn(process.execPath, [cliPath, 'score', model, '-', '--json', '--out', out, '--force']);
  child.stdout.destroy();
  child.stdin.on('error', () => {}).end(manyPatients);
  expect((await once(child, 'exit'))[0]).toBe(0);
  expect(fs.readdirSync(folder)).toEqual(['.diffdx-saved', 'scores.csv']);
  expect(fs.readFileSync(out, 'utf8').split('\n').length).toBe(manyPatients.split('\n').length);
});

test('if one output fails, none is written, and no new folder stays', async () => {
  const { folder, out, state, untouched } = earlier();
  const outputs = [out, join(folder, 'new/deeper/a.csv'), folder].map((path) => ({ path, content: 'new' }));
  await expect(writeOutputs(outputs, forced())).rejects.toThrow('This is a folder');
  await expect(writeOutputs([outputs[0], outputs[0]], forced())).rejects.toThrow('Two outputs');
  await expect(writeOutputs([{ path: join(out, 'a.csv'), content: '' }], forced())).rejects.toThrow(
    'Part of this path',
  );
  expect(state()).toEqual(untouched);
});

test('an input is not overwritten through a link or standard input', () => {
  const { folder, out, state } = earlier();
  fs.symlinkSync(out, join(folder, 'link.csv'));
  expect(diffdxError(['inspect', out, '--out', join(folder, 'link.csv')])).toContain('never overwritten');
  expect(
    diffdxError(['inspect', '-', '--out', out, '--force'], { stdio: [fs.openSync(out), 'pipe', 'pipe'] }),
  ).toContain('never overwritten');
  expect(state()[1]).toBe('earlier');
});

test('a link stays a link, and a private file stays private', async () => {
  const { folder, out } = earlier();
  fs.chmodSync(out, 0o600);
  for (const target of ['scores.csv', 'not-yet.csv']) {
    const path = join(folder, `to-${target}`);
    fs.symlinkSync(target, path);
    await writeOutputs([{ path, content: 'new' }], forced());
    expect([fs.readlinkSync(path), fs.readFileSync(join(folder, target), 'utf8')]).toEqual([target, 'new']);
  }
  expect(fs.statSync(out).mode & 0o777).toBe(0o600);
});

test('a named pipe is written to, not replaced', async () => {
  const path = join(earlier().folder, 'pipe.csv');
  spawnSync('mkfifo', [path]);
  const [text] = await Promise.all([
    fs.promises.readFile(path, 'utf8'),
    writeOutputs([{ path, content: 'new' }], forced()),
  ]);
  expect([text, fs.statSync(path).isFIFO()]).toEqual(['new', true]);
});

test('an output that is standard output is added to it', () => {
  const { out, state } = earlier();
  diffdx(['inspect', 'data/synthetic-patients.csv', '--out', out, '--force'], {
    stdio: ['ignore', fs.openSync(out, 'a'), 'pipe'],
  });
  expect(state()[1]).toMatch(/^earlierColumn,Role/);
});
