// Files whose headings and words are in no list of ours, so that their values must speak.
import { describe, expect, test } from 'vitest';
import { missingCodesIn } from '../../src/data/missing-codes.js';
import { derive, inspect, mmpi2rf, readTable, roc, score } from '../../src/index.js';
import { cohort, quick } from '../support/cohort.js';

const read = (lines, options) => readTable(new TextEncoder().encode(lines.join('\n')), 'x.csv', options);
const times = (count, value) => Array.from({ length: count }, (_, at) => value(at));

test.each([
  ['Untersucher-ID,Patientennummer', '7,3 2,9 3,2', '3 9 2'],
  [',Paciente', '1,3 2,4 3,1', '3 4 1'],
  ['Lp.,PESEL', '1,80010112345 2,75020254321 3,91030398765', '80010112345 75020254321 91030398765'],
  ['Nr,Fallnummer', '1,88 2,17 3,240', '88 17 240'],
  ['患者番号', '3 5 2', '3 5 2'],
  ['Nº historia', '482 102 991', '482 102 991'],
  ['Numer pacjenta', '5 5 3', '5 5 3'],
  ['Nº episodios', '5 5 3', '  '],
  [',Alter', '1,30 2,41 3,25', '  '],
  ['Unnamed: 0', '0 1 2', '  '],
])('under "%s", a score stands beside the id of its own patient or none', async (heading, cells, ids) => {
  const table = await read([`${heading},RC6,SFD,ACT`, ...cells.split(' ').map((own) => `${own},4,2,3`)]);
  expect(score(mmpi2rf, table, { index: 'SvB' }).results.map(({ id }) => id)).toEqual(ids.split(' '));
});

test("REDCap's first column is the record, unless it repeats as a measure does", async () => {
  const roleOf = async (value) =>
    inspect(await read(['akte,a,form_complete', ...times(30, (at) => `${value(at)},${at % 7},2`)])).columns[0].role;
  expect(await roleOf((at) => (at * 3571) % 9973)).toBe('id');
  expect(await roleOf((at) => 20 + (at % 25))).toBe('measure');
});

describe('missing-value codes', () => {
  const item = times(60, (at) => 1 + (at % 5));
  const codesIn = (values, labelled) =>
    missingCodesIn(Float64Array.from(values), [], labelled && new Map(labelled.map((code) => [code, 'tekst'])));

  test.each([[[9]], [[8, 9]], [[7, 8, 9]], [[-1]], [[999.9]]])(
    '%j stand apart from a short scale, however few',
    (codes) => {
      expect(codesIn([...item, ...codes])).toEqual(codes);
    },
  );

  test('are not the tail of a count', () => {
    const counts = [30, 20, 10, 5, 2, 1].flatMap((count, value) => times(count, () => value));
    expect(codesIn([...counts, 9])).toEqual([]);
    expect(codesIn([...item, 7])).toEqual([]);
  });

  test('follow the labelled end of a scale, but are not its end or its middle', () => {
    expect(codesIn([...item, 6, 7], [1, 5, 6, 7])).toEqual([6, 7]);
    expect(codesIn([...item, 6, 7], [1, 4, 7])).toEqual([]);
    expect(codesIn([...item, 6, 7], [1, 2, 3, 4, 5, 6, 7])).toEqual([]);
  });
});

describe('diagnoses', () => {
  const rows = cohort({ predictors: 2 });
  const labelled = (label) => rows.map((row, at) => ({ ...row, dx: label(row.dx === 'Alpha', at) }));

  test('with 陽性 and 陰性, the condition is the target', () => {
    const data = labelled((isIll) => (isIll ? '陽性' : '陰性'));
    expect(derive(data, quick).indices[0].target).toBe('Positive for dx');
  });

  test.each([
    [9, 8],
    ['unknown', 8],
    ['?', 1],
  ])('%s beside 1 and 0 does not make the healthy the target', (third, count) => {
    const data = labelled((isIll, at) => (at < count ? third : +isIll));
    expect(() => derive(data, quick)).toThrow(`dx=${third}`);
  });

  test('roc counts subcodes with their code, and asks about one that it cannot place', () => {
    const options = { outcome: 'dx', markers: ['x1'], resamples: 200 };
    const coded = (endings) => labelled((isIll, at) => (isIll ? 'F20' : 'F21') + endings[at % 3]);
    const { markers } = roc(rows, { ...options, positive: 'Alpha' });
    expect(roc(coded(['', '.0', '3']), { ...options, positive: 'F20' }).markers).toEqual(markers);
    expect(roc(coded(['.1', '.0', '.9']), { ...options, positive: 'F20', negative: ['F21'] }).markers).toEqual(markers);
    expect(() => roc(coded(['', '.0', '.3 A']), { ...options, positive: 'F20' })).toThrow('"F20.3 A" would count');
  });
});

describe('the table', () => {
  const body = ['1,10,3', '2,11,4', '3,15,4', '4,14,6'];

  test.each([
    ['合計,50,17', 4],
    ['Średnia,12.5,4.25', 4],
    ['Nowak,12,4', 5],
    ['Nowak,50,4', 5],
  ])('that ends in %s has %i rows', async (last, count) => {
    expect((await read(['id,a,b', ...body, last])).rows).toHaveLength(count);
  });

  test('may have units under two rows of names', async () => {
    const { columns, rows } = await read(['Patient,Labor,', ',CRP,Albumin', ',mg/l,g/l', ...body]);
    expect(columns).toMatchObject([
      { name: 'Patient' },
      { name: 'CRP', unit: 'mg/l' },
      { name: 'Albumin', unit: 'g/l' },
    ]);
    expect(rows).toHaveLength(4);
  });

  test('blames a second unit, not its decimal point', async () => {
    const table = await read(['ill,crp', ...times(20, (at) => `${at % 2},${at ? `${at} mg/l` : '2.5 mg/dl'}`)]);
    expect(() => roc(table, { outcome: 'ill', markers: ['crp'] })).toThrow('Give every value in one unit');
  });
});
