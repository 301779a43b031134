import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellLine, shellWord } from '../../src/core/shell.js';
import { oddWords } from '../support/odd-words.js';

const shells = ['sh', 'cmd', 'powershell'] as const;

test.each(['A,B', 'A=30%,B=45%', "Zoë's data (1).csv", 'C:\\data\\cohort.sav', 'filter_$', 'age>=65', '-0.5', 'F20*'])(
  '%s is written alike for every shell',
  (word) => {
    expect(shells.map((shell) => shellWord(word, shell))).toEqual(shells.map(() => `"${word}"`));
  },
);

test.skipIf(process.platform === 'win32')('sh reads any word as it was', () => {
  const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${shellLine(oddWords)}`], { encoding: 'utf8' });
  expect(printed.split('\n').slice(0, -1)).toEqual(oddWords);
});

// The rules of Microsoft's "Parsing C command-line arguments", by which Node reads its arguments on Windows.
function windowsArgument(typed) {
  const unquoted = typed.replace(/^"(.*)"$/, '$1');
  return unquoted.replace(/(\\*)\1(""|$)/g, (_, slashes, quotes) => slashes + quotes.slice(1));
}

test("Command Prompt's words keep every sign inside quotes, and follow Windows's rules for arguments", () => {
  expect(shellWord('"Bipolar, I",x\\', 'cmd')).toBe('"""Bipolar, I"",x\\\\"');
  const property = fc.property(fc.constantFrom(...oddWords), (word) => {
    const typed = shellWord(word, 'cmd');
    expect(typed.replace(/"[^"]*"/g, '')).toMatch(/^[\w./-]*$/);
    expect(windowsArgument(typed)).toBe(word);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
