import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { diffdx, diffdxError, scratchFolder } from '../support/cli.js';

const folder = scratchFolder();

test('--out saves one page under 3 MB, whose policy names no source on a network', () => {
  const path = join(folder, 'diffdx.html');
  expect(diffdx(['app', '--out', path]).status).toBe(0);
  const page = readFileSync(path);
  expect(page.length).toBeLessThan(3_000_000);
  const policy = /Content-Security-Policy" content="([^"]+)"/.exec(String(page))[1];
  expect(policy).toMatch(/^default-src 'none';/);
  const sources = policy.split('; ').flatMap((directive) => directive.split(' ').slice(1));
  expect(
    sources.filter((source) => !/^'(none|sha256-.*|wasm-unsafe-eval|unsafe-inline)'$|^(blob|data):$/.test(source)),
  ).toEqual([]);
});

test('--out refuses a name that no browser would open, such as that of a data file', () => {
  expect(diffdxError(['app', '--out', join(folder, 'cohort.sav')])).toContain('.html');
});

test('says where the page is when no browser can be started', () => {
  const { status, stderr } = diffdx(['app'], { env: { PATH: folder } });
  expect(status).toBe(0);
  expect(stderr).toContain(resolve('dist/app.html'));
});

test.skipIf(process.platform === 'win32')("hands the page to the system's opener", async () => {
  const opened = join(folder, 'opened');
  for (const name of ['open', 'xdg-open'])
    writeFileSync(join(folder, name), `#!/bin/sh\nprintf %s "$1" > "${opened}"\n`, { mode: 0o755 });
  diffdx(['app'], { env: { PATH: folder } });
  await expect
    .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'), { timeout: 10_000 })
    .toBe(resolve('dist/app.html'));
});
