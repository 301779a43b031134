import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, openFile } from '../support/browser.js';
import { cliPath, diffdx, scratchFolder } from '../support/cli.js';

/** Gives the function that opens the saved app. Each test ends with no console error, request or stored item. */
export function useApp() {
  const root = scratchFolder();
  const path = join(root, 'diffdx.html');
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    expect(diffdx(['app', '--out', path]).status).toBe(0);
    mkdirSync(join(root, 'bin'));
    writeFileSync(join(root, 'bin/diffdx'), `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n`, {
      mode: 0o755,
    });
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (viewport = { width: 1280, height: 800 }) => {
    const { page, problems } = await openFile(browser, path, { viewport });
    page.setDefaultTimeout(60_000);
    // The page unpacks its script after it has loaded, and hears no dropped file until then.
    await page.locator('.home').waitFor();
    onTestFinished(async () => {
      const stored = await page.evaluate(async () => [
        localStorage.length,
        sessionStorage.length,
        await indexedDB.databases(),
      ]);
      await page.close();
      expect(problems).toEqual([]);
      expect(stored).toEqual([0, 0, []]);
    });
    return actionsOn(page, mkdtempSync(join(root, 'user-')), join(root, 'bin'));
  };
}

/** Numbers must agree to 12 digits: the last bit of a power differs between Chromium and Node. */
export function differences(own, other, path = '') {
  if (typeof own === 'number' && typeof other === 'number' && Math.abs(own - other) <= 1e-12 * Math.abs(other))
    return [];
  if (!own || !other || typeof own !== 'object') return own === other ? [] : [`${path}: ${own} and ${other}`];
  return Object.keys({ ...own, ...other }).flatMap((key) => differences(own[key], other[key], `${path}.${key}`));
}

/** What a user does. `folder` is where their files lie, and where they would paste the command. */
function actionsOn(page, folder, bin) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const downloaded = async (click) => {
    const [download] = await Promise.all([page.waitForEvent('download'), click()]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return readFileSync(path);
  };
  const save = async (label, menu = 'Save') => {
    await page.locator('.menu').getByRole('button', { name: menu, exact: true }).click();
    return downloaded(() => page.locator('.menu').getByRole('button', { name: label }).click());
  };
  const finished = async () => {
    await page.locator('.result:not([aria-busy=true]) .reported, .fault').first().waitFor();
    expect(await page.locator('.fault').allInnerTexts()).toEqual([]);
  };
  const dropBytes = async (name, bytes) => {
    writeFileSync(join(folder, name), bytes);
    const data = { items: [], files: [join(folder, name)], dragOperationsMask: 1 };
    const devtools = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await devtools.send('Input.dispatchDragEvent', { type, x: 150, y: 250, data });
  };
  return {
    page,
    folder,
    button,
    downloaded,
    save,
    finished,
    dropBytes,
    report: page.locator('.reported .report'),
    drop: (path) => dropBytes(basename(path), readFileSync(path)),
    async choose(title) {
      await page.getByRole('link', { name: title }).click();
      await page.locator('.job-title', { hasText: title }).waitFor();
    },
    field: (label) => page.locator('form').getByLabel(new RegExp(`^${label}( required)?$`)),
    group: (name) => page.getByRole('group', { name: new RegExp(`^${name}( required)?$`) }),
    async run() {
      await page.getByRole('heading', { name: 'Choices' }).waitFor();
      await button('Run').click();
      await finished();
    },
    /** Pastes the page's command into a shell, and expects the very numbers that the page saves. */
    async expectSameAsCommand() {
      const own = JSON.parse(await save('Whole result (JSON)'));
      const line = await page.locator('.command code').first().innerText();
      const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
      const printed = execFileSync('sh', ['-c', `${line} --json`], {
        cwd: folder,
        env,
        stdio: 'pipe',
        maxBuffer: 2 ** 28,
      });
      expect(differences(own, JSON.parse(String(printed))).slice(0, 5)).toEqual([]);
      return own;
    },
  };
}
