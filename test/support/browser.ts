import { execSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath });
}

/** Opens a file. `problems` collects every console error, page error and network request. */
export async function openFile(browser, path, pageOptions = {}) {
  const page = await browser.newPage(pageOptions);
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || problems.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, problems };
}
