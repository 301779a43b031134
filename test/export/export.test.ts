import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { deriveAnalysis } from '../../src/analyses/derive/analysis.js';
import { exportModel } from '../../src/export/export.js';
import { plainDecimal } from '../../src/export/formula.js';
import { keysFor, namer } from '../../src/export/names.js';
import { exportFormats } from '../../src/export/options.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { diffdx, diffdxError, scratchFolder } from '../support/cli.js';
import { wideModel } from '../support/exports.js';

const cwd = scratchFolder();
const partOf = (content, path) => strFromU8(unzipSync(content)[path]);

test.each(Object.keys(exportFormats).filter((format) => format !== 'card'))(
  '%s says that the indices are experimental, and each for its own pair',
  (format) => {
    const { content } = exportModel(mmpi2rf, format, { index: 'SvB' });
    const text = format === 'xlsx' ? partOf(content, 'xl/worksheets/sheet1.xml') : content;
    expect(text).toContain('experimental');
    expect(text).toContain('its own two diagnoses');
    expect(text).not.toContain('SvD');
  },
);

test('the calculator is at most 150 kB', () => {
  expect(Buffer.byteLength(exportModel(mmpi2rf, 'html').content)).toBeLessThanOrEqual(150_000);
});

test('derive writes a calculator, which says so where there is no index', async () => {
  const page = async (model) =>
    (await deriveAnalysis.files({ model })).find(({ name }) => name === 'calculator.html').content;
  expect(await page(mmpi2rf)).toBe(exportModel(mmpi2rf, 'html').content);
  expect(await page({ ...mmpi2rf, indices: [] })).toContain('holds no index');
});

test('any names become legal and distinct, and a legal name keeps its spelling', () => {
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[aA_ 2]{1,30}$/));
  fc.assert(
    fc.property(fc.uniqueArray(name), (names) => {
      const keys = [...keysFor(names, namer()).values()];
      expect(new Set(keys.map((key) => key.toLowerCase())).size).toBe(names.length);
      for (const key of keys) expect(key).toMatch(/^[a-z]\w{0,25}$/i);
    }),
    { seed: 1 },
  );
  expect(Object.fromEntries(keysFor(['a b', 'a_b', 'Größe 1', 'all'], namer()))).toEqual({
    a_b: 'a_b',
    'a b': 'a_b_2',
    'Größe 1': 'Grosse_1',
    all: 'v_all',
  });
});

test('a number without an exponent is still the same number', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(plainDecimal(value)).toMatch(/^-?\d+(\.\d+)?$/);
      expect(Number(plainDecimal(value)) === value).toBe(true);
    }),
    { seed: 1 },
  );
});

test("a wide model stays within Excel's limits on a formula, and SPSS's on a line", () => {
  const model = { ...wideModel(), name: 'Größe'.repeat(100) };
  const row = /<row r="2">.*?<\/row>/.exec(partOf(exportModel(model, 'xlsx').content, 'xl/worksheets/sheet2.xml'))[0];
  const formulas = [...row.matchAll(/<f>(.*?)<\/f>/g)].map(([, formula]) => formula);
  expect(Math.max(...formulas.map(({ length }) => length))).toBeLessThan(8192);
  expect(Math.max(...formulas.map((formula) => formula.split('IF(').length))).toBeLessThan(60);
  const lines = exportModel(model, 'spss').content.split('\n');
  expect(Math.max(...lines.map((line) => Buffer.byteLength(line)))).toBeLessThan(256);
});

test('no line of an SPSS sum starts with an asterisk, which would turn the rest into a comment', () => {
  expect(exportModel(wideModel(600), 'spss').content).not.toMatch(/^ +[-+*]/m);
});

test('the command replaces an earlier export, but no model or changed workbook without --force', () => {
  const args = (out) => ['export', 'mmpi-2-rf', '--out', out];
  for (const out of ['a.sps', 'a.sps', 'a.xlsx']) expect(diffdx(args(out), { cwd }).status).toBe(0);
  writeFileSync(join(cwd, 'model.json'), JSON.stringify(mmpi2rf));
  writeFileSync(join(cwd, 'a.xlsx'), 'patients typed in', { flag: 'a' });
  for (const out of ['a.xlsx', 'model.json']) expect(diffdxError(args(out), { cwd })).toContain('--force');
  expect(diffdxError(['export', 'model.json', '--out', 'model.json', '--force'], { cwd })).toContain(
    'never overwritten',
  );
  expect(JSON.parse(readFileSync(join(cwd, 'model.json'), 'utf8'))).toEqual(mmpi2rf);
});

test('a format that is unknown, unsaid or at odds with the ending is refused', () => {
  expect(() => exportModel(mmpi2rf, 'constructor')).toThrow('html, card, xlsx, spss, r, redcap, fhir or sheet');
  expect(diffdxError(['export', 'mmpi-2-rf', '--out', 'a.txt'], { cwd })).toContain('--to is needed');
  expect(diffdxError(['export', 'mmpi-2-rf', '--to', 'r', '--out', 'b.xlsx'], { cwd })).toContain('writes a .R file');
});
