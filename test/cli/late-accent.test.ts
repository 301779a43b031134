import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mmpi2rf } from '../../src/model/built-in.js';
import { diffdx, scratchFolder } from '../support/cli.js';

const folder = scratchFolder();

test('a score sheet is marked as UTF-8 once, however late its first accent comes', () => {
  const names = mmpi2rf.inputs.map(({ name }) => name);
  const sheetWith = (first, last) => {
    const ids = [first, ...Array.from({ length: 4000 }, (_, at) => `P${at}`), last];
    const [input, out] = [join(folder, 'in.csv'), join(folder, 'out.csv')];
    writeFileSync(input, [['id', ...names], ...ids.map((id) => [id, ...names.map(() => 50)])].join('\n'));
    expect(diffdx(['score', 'mmpi-2-rf', input, '--index', 'SvB', '--out', out]).status).toBe(0);
    return readFileSync(out, 'utf8');
  };
  const plain = sheetWith('Zoe', 'Muller');
  expect(plain).not.toContain('\uFEFF');
  expect(sheetWith('Zoe', 'Müller')).toBe(`\uFEFF${plain.replace('Muller', 'Müller')}`);
  expect(sheetWith('Zoë', 'Müller').lastIndexOf('\uFEFF')).toBe(0);
  expect(readdirSync(folder).filter((name) => name.endsWith('.part'))).toEqual([]);
});
