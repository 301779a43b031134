import { expect, test } from 'vitest';
import { diffdx, diffdxError, diffdxJson, scratchFolder } from '../support/cli.js';
import { argumentsOf, fileCases } from './file-cases.js';

const folder = scratchFolder();

test.each(fileCases)('$command $file', (one) => {
  const args = argumentsOf(one, folder);
  if (one.stops) expect(diffdxError(args)).toMatch(one.stops);
  one.gives?.(diffdxJson(args));
  if (!one.says) return;
  const { status, stdout, stderr } = diffdx(args);
  expect(status).toBe(0);
  expect(`${stdout}${stderr}`.replace(/\s+/g, ' ')).toMatch(one.says);
});

test('the result says how the file was read, though it is streamed', () => {
  const input = 'id,RC6,SFD,ACT\nP1,6,0,4\n\nSource: clinic\n';
  const { readingNotes } = diffdxJson(['score', 'mmpi-2-rf', '-', '--index', 'SvB'], { input });
  expect(readingNotes).toEqual(['Left out row 4, below the table.']);
});
