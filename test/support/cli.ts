import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect } from 'vitest';

export const cliPath = resolve('dist/cli.cjs');

/** Runs the built command. */
export function diffdx(args, options = {}) {
  const run = spawnSync(process.execPath, [cliPath, ...args], { encoding: 'utf8', maxBuffer: 2 ** 29, ...options });
  // A message that names an option prints so from a template that lacks the `message` tag.
  expect(`${run.stdout}${run.stderr}`.includes('[object Object]'), 'A message was printed as [object Object]').toBe(
    false,
  );
  return run;
}

/** Runs the built command with --json, expects success, and gives the result. */
export function diffdxJson(args, options = {}) {
  const { status, stdout, stderr } = diffdx([...args, '--json'], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Runs the built command, expects a clear refusal, and gives its message. */
export function diffdxError(args, options = {}) {
  const { status, stderr } = diffdx(args, options);
  expect(status, stderr).toBe(2);
  expect(stderr).not.toMatch(/\n\s+at |NaN|undefined/);
  return stderr;
}

/** A folder that is removed after the test file. Call it outside any test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'diffdx-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
