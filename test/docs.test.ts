import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { cliPath, diffdx, scratchFolder } from './support/cli.js';

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];
const scratch = scratchFolder();

/** A folder like a user's: the examples in data/, and diffdx installed. */
function workplace(page) {
  const folder = join(scratch, page.replace(/\W/g, '-'));
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  cpSync('data', join(folder, 'data'), { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/diffdx'));
  symlinkSync(cliPath, join(folder, 'node_modules/.bin/diffdx'));
  return {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, PATH: join(folder, 'node_modules/.bin') + delimiter + process.env.PATH },
  };
}

function anchorsOf(page) {
  return [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

describe.each(pages)('%s', (page) => {
  const text = readFileSync(page, 'utf8');
  const steps = [...text.matchAll(/^```(sh|ts)\n(.*?)^```/gms)].flatMap(([, language, code]) =>
    language === 'ts'
      ? [{ code }]
      : code
          .replaceAll('\\\n', '')
          .split('\n')
          .filter((line) => line.startsWith('diffdx '))
          .map((line) => ({ line })),
  );

  if (steps.length > 0) {
    test.skipIf(process.platform === 'win32')('its commands and code run, in order', { tags: 'long' }, () => {
      const place = workplace(page);
      for (const { line, code } of steps) {
        if (code) writeFileSync(join(place.cwd, 'example.mjs'), transformSync(code, { loader: 'ts' }).code);
        const { status, stderr } = spawnSync('sh', ['-c', line ?? 'node example.mjs'], place);
        expect(status, `${line ?? code}\n${stderr}`).toBe(0);
      }
    });
  }

  test('its links lead to a file, and to a heading in it', () => {
    const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test('the library reference names every function and class that is exported', async () => {
  const reference = readFileSync('docs/library.md', 'utf8');
  expect(
    Object.keys(await import('../src/index.js')).filter((name) => !new RegExp(`\`${name}\\b`).test(reference)),
  ).toEqual([]);
});

test('the README names every command', () => {
  const commands = [...diffdx(['--help']).stdout.matchAll(/^ {2}([a-z]+) {2,}\S/gm)].map(([, name]) => name);
  expect(commands).toContain('derive');
  expect(
    commands.filter((name) => name !== 'help' && !readFileSync('README.md', 'utf8').includes(`\`${name}\``)),
  ).toEqual([]);
});

test('the guides name every flag', { tags: 'long' }, () => {
  const flagsOf = (...command) => {
    const help = diffdx([...command, '--help']).stdout;
    const parts = [...(help.split('Commands:')[1] ?? '').matchAll(/^ {2}(?!help|diffdx)([a-z]+) /gm)];
    return [
      ...help.match(/(?<=^ {2}(?:-\w, )?)--[a-z-]+/gm),
      ...parts.flatMap(([, name]) => flagsOf(...command, name)),
    ];
  };
  const flags = new Set(flagsOf());
  const guides = pages.filter((page) => page !== 'CHANGELOG.md').map((page) => readFileSync(page, 'utf8'));
  const named = new Set(guides.join('\n').match(/--[a-z-]+/g));
  expect(flags).toContain('--slope-margin');
  expect([...flags].filter((flag) => !named.has(flag))).toEqual([]);
});
