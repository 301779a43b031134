import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffdx, diffdxError, scratchFolder } from '../../support/cli.js';

const cwd = scratchFolder();
const design = ['simulate', 'fallible', '--prevalence', '0.4', '--dependence', '-0.05', '--replicates', '150001'];

test('one thread, several threads and merged shards print the same bytes', { tags: 'long' }, () => {
  const alone = diffdx([...design, '--json', '--threads', '1']).stdout;
  expect(JSON.parse(alone).conditions).toHaveLength(4);
  expect(diffdx([...design, '--json', '--threads', '3']).stdout).toBe(alone);

  diffdx([...design, '--shard', '1/3'], { cwd });
  diffdx([...design, '--shard', '2/3', '--out', 'second.json'], { cwd });
  diffdx([...design, '--shard', '3/3', '--out', 'folder'], { cwd });
  expect(readdirSync(join(cwd, 'folder'))).toEqual(['.diffdx-saved', 'fallible-shard-3-of-3.json']);
  const files = ['second.json', join('folder', 'fallible-shard-3-of-3.json'), 'fallible-shard-1-of-3.json'];
  expect(diffdx(['simulate', 'merge', ...files, '--json'], { cwd }).stdout).toBe(alone);
  expect(diffdxError(['simulate', 'merge', ...files.slice(1)], { cwd })).toContain('shard 2/3');
  expect(diffdxError(['simulate', 'merge', ...files, '--out', files[0]], { cwd })).toContain('never overwritten');
});

test.each([['0/3'], ['4/3'], ['2']])('--shard %s is refused', (shard) => {
  expect(diffdxError([...design, '--shard', shard], { cwd })).toContain('K from 1 to N');
});

test('a shard is not run where its sums would be lost', () => {
  expect(diffdxError([...design, '--shard', '1/2', '--out', 'part.csv'], { cwd })).toContain('saved as JSON');
  expect(readdirSync(cwd)).not.toContain('part.csv');
});
