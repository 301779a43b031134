import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import fhirpath from 'fhirpath';
import r4 from 'fhirpath/fhir-context/r4';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { columnLetters } from '../../src/core/column-letters.js';
import { exportModel } from '../../src/export/export.js';
import { programOf } from '../../src/export/program.js';
import { mmpi2rf } from '../../src/model/built-in.js';
import { noticeTexts } from '../../src/model/notices.js';
import { readTable } from '../../src/read/read.js';
import { lookupTables } from '../../src/scoring/lookup.js';
import { score } from '../../src/scoring/score.js';
import { scratchFolder } from '../support/cli.js';
import { fourCards } from '../support/differential.js';
import {
  expectAgreement,
  exportCases,
  randomProtocols,
  ratesOption,
  scoreByCommand,
  wideModel,
} from '../support/exports.js';
import { recalculate } from '../support/workbook.js';

const scratch = scratchFolder();
const newFolder = () => mkdtempSync(join(scratch, 'run-'));

function readCsv(path) {
  const transform = (cell) => (cell.trim() === '' ? null : cell);
  return Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true, transform }).data;
}

describe.each(exportCases())('%s', (_, model, baseRates) => {
  const { entries, steps } = programOf({ model, rates: [] });
  const results = steps.filter(({ title }) => title);
  function prepare(format, kind) {
    const [folder, protocols] = [newFolder(), randomProtocols(model, kind)];
    const { name, content } = exportModel(model, format, ratesOption(baseRates));
    writeFileSync(join(folder, name), content);
    return { folder, protocols, name, content, expected: scoreByCommand(folder, model, protocols, baseRates) };
  }

  test('the workbook in LibreOffice agrees with score', async () => {
    const { folder, protocols, content, expected } = prepare('xlsx');
    // With its id, as a row that is wholly empty holds no patient.
    const cells = protocols.flatMap((row, at) =>
      [`p${at}`, ...row].map((cell, j) => [`${columnLetters(j)}${at + 2}`, cell]),
    );
    const saved = recalculate(folder, content, { 2: Object.fromEntries(cells) });
    const { columns, rows } = await readTable(saved, 'saved.xlsx', { sheet: 'Scores' });
    expect(columns.slice(1, entries.length + 1).map(({ name }) => name)).toEqual(
      entries.map(({ name }) => name.replace('\n', ' ')),
    );
    const at = results.map(({ title }) => columns.findIndex(({ name }) => name === title));
    const found = rows.map((row) =>
      Object.fromEntries(results.map(({ name }, j) => [name, row[at[j]] === '' ? null : (row[at[j]] ?? null)])),
    );
    expectAgreement(model, expected, found.slice(0, 200), ['as printed']);
    expect(
      found
        .slice(200)
        .flatMap(Object.values)
        .filter((cell) => cell !== null),
    ).toEqual([]);
  });

  test('the syntax in PSPP agrees with score, also when it is run twice', () => {
    const { folder, protocols, name, content, expected } = prepare('spss', { typed: true });
    // As a user would, take the variables' names from the comments.
    const variables = [
      ...content
        .split('counts as empty.')[1]
        .split('\n\n')[0]
        .matchAll(/^\* (\S+) is /gm),
    ].map((match) => match[1]);
    expect(new Set(variables.map((own) => own.toLowerCase())).size).toBe(entries.length);
    const formats = entries.map(
      ({ levels, suffixes }, at) => `${variables[at]} ${levels || suffixes ? 'A40' : 'F10.0'}`,
    );
    writeFileSync(join(folder, 'data.txt'), protocols.map((row, at) => `${at}\t${row.join('\t')}\t0\n`).join(''));
    writeFileSync(
      join(folder, 'run.sps'),
      `GET DATA /TYPE=TXT /FILE='data.txt' /ENCODING='UTF-8' /DELIMITERS='\\t' /VARIABLES=first F4.0\n ${formats.join('\n ')} last F1.0.
INSERT FILE='${name}'.
INSERT FILE='${name}'.
SAVE TRANSLATE /OUTFILE='out.csv' /TYPE=CSV /FIELDNAMES /CELLS=LABELS.\n`,
    );
    const run = spawnSync('pspp', ['run.sps'], {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, LC_ALL: 'C.UTF-8' },
    });
    expect(run.stdout + run.stderr).not.toMatch(/warning|error/);
    expectAgreement(model, expected, readCsv(join(folder, 'out.csv')), ['label', 'as printed']);
  });

  test('the script in R agrees with score', () => {
    const { folder, name, expected } = prepare('r');
    const run = spawnSync('Rscript', [name, 'patients.csv', 'out.csv'], { cwd: folder, encoding: 'utf8' });
    expect(run.stderr.trim()).toBe(noticeTexts(model).join('\n'));
    expectAgreement(model, expected, readCsv(join(folder, 'out.csv')));
  });

  test('the Questionnaire with fhirpath agrees with score', () => {
    const { protocols, content, expected } = prepare('fhir', { typed: true, chosen: true });
    const { extension, item } = JSON.parse(content);
    const compiled = ({ valueExpression }) => fhirpath.compile(valueExpression.expression, r4);
    const variables = extension.map((own) => [own.valueExpression.name, compiled(own)]);
    for (const [name] of variables) expect(name).toMatch(/^[A-Za-z\d]{1,64}$/);
    const calculated = item.filter(({ readOnly }) => readOnly).map((own) => [own.linkId, compiled(own.extension[0])]);
    const answer = ({ type, answerOption }, cell) => {
      if (type === 'string') return { valueString: cell };
      if (type !== 'choice')
        return { [type === 'integer' && !cell.includes('.') ? 'valueInteger' : 'valueDecimal']: Number(cell) };
      const chosen = answerOption.find(({ valueCoding }) => valueCoding.display.toLowerCase() === cell.toLowerCase());
      return chosen ?? { valueCoding: { code: cell } };
    };
    const questions = item.filter(({ type }) => type !== 'display');
    const found = protocols.map((cells) => {
      const answers = cells.flatMap((cell, at) =>
        cell === '' ? [] : [{ linkId: questions[at].linkId, answer: [answer(questions[at], cell)] }],
      );
      const resource = { resourceType: 'QuestionnaireResponse', status: 'completed', item: answers };
      const known = { resource };
      for (const [name, evaluate] of variables) known[name] = evaluate(resource, known);
      return Object.fromEntries(calculated.map(([name, evaluate]) => [name, evaluate(resource, known)[0] ?? null]));
    });
    expectAgreement(model, expected, found);
  });
});

test("the workbook's lookup tables follow the base rates that are typed into it", async () => {
  const { content } = exportModel(mmpi2rf, 'xlsx');
  const rateCells = [...strFromU8(unzipSync(content)['xl/worksheets/sheet1.xml']).matchAll(/<c r="(\w+)" s="\d+"\/>/g)];
  const saved = recalculate(newFolder(), content, { 1: { [rateCells[0][1]]: '10', [rateCells[2][1]]: '90' } });
  for (const [index, rate] of [
    ['SvD', { rbr: 0.1 }],
    ['BvD', {}],
  ]) {
    const { rows } = await readTable(saved, 'saved.xlsx', { sheet: index });
    const [table] = lookupTables(mmpi2rf, { index, step: 1, ...rate }).tables;
    expect(rows).toHaveLength(table.rows.length);
    table.rows.forEach(({ raw, ppv, npv, hitRate, probability }, at) => {
      const found = [0, 4, 5, 6, 8].map((column) => (typeof rows[at][column] === 'number' ? rows[at][column] : null));
      expect(found).toEqual([raw, ppv, npv, hitRate, probability].map((value) => value && expect.closeTo(value, 9)));
    });
  }
});

// SvB is 44 * 6 - 81 * 4 = -60, which Table 6 gives as 10S, with a probability of .52 at a base rate of .40.
test('in R, a data frame may have changed names, factors and no validity scales', () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'scoring.R'), exportModel(mmpi2rf, 'r').content);
  const script = `source("scoring.R")
patients <- data.frame(rc6 = factor(c("6", "17")), SFD = 0L, ACT = 4, "TRIN-r" = c(NA, "85T"))
with(diffdx_score(patients, c(SCZ = 40, BD = 60)), cat(SvB_raw, SvB_label, SvB_printed, validity, SvD_status, sep = ","))
cat("", nrow(diffdx_score(patients[0, ])), tryCatch(diffdx_score(patients[1]), error = function(e) "refused"))`;
  expect(execFileSync('Rscript', ['-e', script], { cwd: folder, encoding: 'utf8' })).toMatch(
    /^-60,NA,10S,NA,\.5[23],NA,not checked,invalid,incomplete,invalid 0 refused$/,
  );
});

test('in PSPP, TRIN-r may be numeric, a declared missing value is empty, and an absent validity scale is unchecked', () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'scoring.sps'), exportModel(mmpi2rf, 'spss', { index: 'SvB' }).content);
  writeFileSync(
    join(folder, 'run.sps'),
    `DATA LIST LIST NOTABLE /RC6 SFD ACT TRIN_r.
BEGIN DATA
6 0 4 57
6 0 4 85
9 0 4 999
END DATA.
MISSING VALUES RC6 (9) TRIN_r (999).
INSERT FILE='scoring.sps'.
SAVE TRANSLATE /OUTFILE='out.csv' /TYPE=CSV /FIELDNAMES /CELLS=LABELS.\n`,
  );
  execFileSync('pspp', ['run.sps'], { cwd: folder });
  expect(readCsv(join(folder, 'out.csv')).map((row) => [row.validity, row.SvB_status, row.SvB_raw])).toEqual([
    ['not checked in full', 'scored', '-60'],
    ['invalid', 'invalid', null],
    ['not checked', 'incomplete', null],
  ]);
});

test('in R, a file or a data frame whose columns could be mistaken is refused', () => {
  const folder = newFolder();
  const run = (...args) => spawnSync('Rscript', args, { cwd: folder, encoding: 'utf8' }).stderr;
  writeFileSync(join(folder, 'scoring.R'), exportModel(wideModel(2), 'r').content);
  writeFileSync(join(folder, 'ragged.csv'), 'item 1,item 2\n1,0,\n0,1,\n');
  writeFileSync(join(folder, 'twins.csv'), 'id,item-1,item 1,item 2\n=1+1,1,0,1\n');
  expect(run('scoring.R', 'ragged.csv', 'out.csv')).toContain('number of commas');
  expect(run('-e', 'source("scoring.R"); diffdx_score(read.csv("twins.csv"))')).toContain(
    'Several columns could be item 1',
  );
  writeFileSync(join(folder, 'sound.csv'), 'id,item 1,item 2\n=1+1,1,1\n');
  run('scoring.R', 'sound.csv', 'out.csv');
  expect(readCsv(join(folder, 'out.csv'))).toMatchObject([{ id: "'=1+1", SvB_raw: '-66' }]);
});

test('in PSPP and R, a text input may be a number with or without a value label', () => {
  const folder = newFolder();
  const terms = [
    { kind: 'level', input: 'ward', level: 'closed', weight: 10 },
    { kind: 'level', input: 'ward', level: '20', weight: -7 },
  ];
  const model = { ...wideModel(1), inputs: [{ name: 'ward', levels: ['open', 'closed', '20'] }] };
  model.indices[0].formula.terms = terms;
  for (const format of ['spss', 'r']) writeFileSync(join(folder, format), exportModel(model, format).content);
  writeFileSync(
    join(folder, 'run.sps'),
    `DATA LIST FREE /ward.\nBEGIN DATA\n1 2 20 3\nEND DATA.\nVALUE LABELS ward 1 'Closed' 2 'open'.
INSERT FILE='spss'.\nSAVE TRANSLATE /OUTFILE='out.csv' /TYPE=CSV /FIELDNAMES.\n`,
  );
  execFileSync('pspp', ['run.sps'], { cwd: folder });
  expect(readCsv(join(folder, 'out.csv')).map((row) => row.SvB_raw)).toEqual(['10', '0', '-7', null]);
  const script = `source("r"); d <- data.frame(ward = c(1, 2, 20, 3)); attr(d$ward, "labels") <- c(Closed = 1, open = 2)
cat(diffdx_score(d)$SvB_raw)`;
  expect(execFileSync('Rscript', ['-e', script], { cwd: folder, encoding: 'utf8' })).toBe('10 0 -7 NA');
});

test('in R, a base rate of 0 sets a diagnosis aside', () => {
  const [folder, model] = [newFolder(), fourCards()];
  writeFileSync(join(folder, 'scoring.R'), exportModel(model, 'r').content);
  const script = `source("scoring.R")
found <- diffdx_score(data.frame(x1 = 24, x2 = 19, x3 = 25, x4 = 21), c(Alpha = 5, Beta = 10, Gamma = 0, Delta = 40))
with(found, cat(Alpha_probability, Beta_probability, Gamma_probability, Delta_probability))`;
  const options = { baseRates: { Alpha: 5, Beta: 10, Delta: 40 }, setAside: ['Gamma'] };
  const [{ diagnoses }] = score(model, [{ x1: 24, x2: 19, x3: 25, x4: 21 }], options).differentials;
  const expected = model.groups.map(({ name }) => diagnoses.find((own) => own.name === name)?.probability);
  const found = execFileSync('Rscript', ['-e', script], { cwd: folder, encoding: 'utf8' }).split(' ').map(Number);
  expect(found).toEqual(expected.map((p) => (p === undefined ? Number.NaN : expect.closeTo(p, 6))));
});
