import { readdirSync, readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { actionLabels } from '../../src/analyses/labels.js';
import { simulations } from '../../src/analyses/simulate/simulations.js';
import { jobs } from '../../src/app/jobs.js';
import { exportOptions } from '../../src/export/options.js';
import { readOptions } from '../../src/read/options.js';

/** Each source file outside the command, without its comments. */
const sources = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /(?<!\.as|\.d)\.tsx?$/.test(path) && !/^(cli|generated)\//.test(path))
  .map((path) => {
    const loader = path.endsWith('x') ? 'tsx' : 'ts';
    return { path, code: transformSync(readFileSync(`src/${path}`, 'utf8'), { loader, minifyWhitespace: true }).code };
  });

const matches = (pattern) =>
  sources.flatMap(({ path, code }) => [...code.matchAll(pattern)].map(([, name]) => ({ path, name })));

test('no text outside the command names a flag, but for the command line that the app shows', () => {
  // A CSS variable is followed by a colon, or stands in var().
  const flags = matches(/(?<=[\s"'`(])(?<!var\()(--[a-z][a-z-]*)(?![\w:-])/g);
  expect(flags).toEqual([{ path: 'app/form/command-line.ts', name: '--out' }]);
});

test('every option that a message names exists', async () => {
  const analyses = [...jobs.map((job) => job.analysis), ...(await Promise.all(simulations.map(({ load }) => load())))];
  const sets = [readOptions, exportOptions, actionLabels, ...analyses.map(({ options }) => options)];
  // `shard` is the command's own, and `random` is an option of `aucInterval`.
  const keys = new Set([...sets.flatMap(Object.keys), 'shard', 'random']);
  const mentions = matches(/\bmention\("([^"]*)"/g);
  expect(mentions.length).toBeGreaterThan(50);
  expect(mentions.filter(({ name }) => !keys.has(name))).toEqual([]);
});
