import { describe, expect, test } from 'vitest';
import { resolveInstrument } from '../../src/model/instrument.js';
import { readTable } from '../../src/read/read.js';
import { scales } from '../../src/scales/scales.js';

const csv = (text, name = 'key.csv') => readTable(new TextEncoder().encode(text), name);
const scoresOf = (instrument, rows) => scales(instrument, rows).scales.map(({ scores }) => scores);
const answered = (...rows) => rows.map((cells) => Object.fromEntries(cells.map((cell, at) => [`q${at + 1}`, cell])));

describe('a key', () => {
  test.each([
    ['reverses from the ends of its answers', { answers: '1 to 5', reversed: 'q2' }, [2, 2, 5], 2 + 4 + 5],
    ['takes the mean', { answers: '1 to 5', score: 'mean' }, [2, 2, 5], 3],
    ['prorates a sum', { answers: '0 to 3', gaps: 1 }, [1, null, 2], 4.5],
    ['rounds a whole score, with halves going up', { answers: '0 to 3', gaps: 1, whole: 'yes' }, [1, null, 2], 5],
    ['allows no gap by default', { answers: '0 to 3' }, [1, null, 2], null],
    ['rounds a share of gaps down', { answers: '0 to 3', gaps: '60%' }, [1, null, null], null],
    [
      'reads words in any case, and their codes',
      { answers: 'Never=0; Now, and then=1; Often=2' },
      [' often', 'NOW, AND THEN', '2'],
      5,
    ],
    ["reads REDCap's list of choices", { answers: '0, Never | 1, Often' }, ['Often', 1, 0], 2],
    ['reads words that name only the ends', { answers: '1 to 7; Not at all=1; Very=7' }, ['Very', 4, 'not at all'], 12],
    ['reads true and false however they are written', { answers: 'True/False', keyed: 'F' }, [false, 'no', 0], 3],
    ['reads true and false by their stated codes', { answers: 'True=1; False=2', keyed: 'true' }, [1, 2, true], 2],
    ['reads yes and no for 0 and 1', { answers: '0 to 1' }, ['Yes', true, 'N'], 2],
    ['counts keyed letters', { answers: 'A, B, C', keyed: 'B' }, ['b', 'A', 'B'], 2],
    ['counts several keyed answers', { answers: '0 to 3', keyed: '2, 3' }, [1, 2, 3], 2],
    [
      'gives stated points, and reverses those',
      { answers: '1 to 3', points: '0, 2, 4', reversed: 'q3' },
      [2, 3, 1],
      10,
    ],
    ['gives points for N/A where the key does', { answers: 'N/A=0; Some=1' }, ['n/a', 'Some', 1], 2],
    ['reads negative answers', { answers: '-2 to 2', reversed: 'q1' }, [-2, -1, 0], 1],
    ['reads a line of any length', { answers: '0.0 to 10.0', reversed: 'q1' }, [2.5, 0.1, 0.2], 7.8],
    ['takes its own codes for gaps', { answers: '0 to 3', missing: '9; Skipped', gaps: 2 }, [9, 'skipped', 2], 6],
  ])('%s', (_, columns, cells, expected) => {
    expect(scoresOf([{ scale: 'S', items: 'q1:q3', ...columns }], answered(cells))).toEqual([[expected]]);
  });

  test.each(['q1:q3', 'q1-q3', 'Q1 to q3', 'q1 q2 q3', 'q1, q2:q3', 'q1\nq2\nq3'])(
    'reads %j as three items',
    (items) => {
      expect(scoresOf([{ scale: 'S', items, answers: '0 to 4' }], answered([1, 2, 4]))).toEqual([[7]]);
    },
  );

  test('keeps zeros and endings in a run, and tells Q1_1 from Q11', () => {
    const sheet = [{ scale: 'S', items: 'x09r:x10r, Q1_1', answers: '0 to 9' }];
    expect(scoresOf(sheet, [{ x09r: 1, x10r: 2, Q11: 9, Q1_1: 4 }])).toEqual([[7]]);
  });

  test('is the same from a row for each item, a row for each scale, and JSON', async () => {
    const long = await csv('Scale;Item;Answers;Reversed\nA;q1;1 to 4;no\nA;q2;;yes\nB;q3;1 to 4;\nALL;A, B;;\n');
    const short = await csv('scale,items,answers,reversed\nA,q1:q2,1-4,q2\nB,q3,1-4,\nALL,A; B,,\n');
    const json = {
      name: 'key',
      allScales: { answers: [1, 2, 3, 4], whole: true, range: { min: 0, max: 99 } },
      scales: [
        { name: 'A', parts: [{ items: 'q1' }, { items: ['q2'], reversed: true }] },
        { name: 'B', items: 'q3' },
        { name: 'ALL', items: ['A', 'B'] },
      ],
    };
    expect(resolveInstrument(long)).toEqual(resolveInstrument(short));
    expect(resolveInstrument(json)).toEqual(resolveInstrument(short));
    expect(scoresOf(json, answered([1, 1, 2]))).toEqual([[5], [2], [7]]);
  });
});

describe('a fault in an instrument', () => {
  const header = 'scale,items,answers,reversed,keyed,gaps,range,score\nOK,a1:a2,0 to 3,,,,,\n';
  test.each([
    ['S,q1:q3,,,,,,', 'answers', /What may be answered/],
    ['S,q1:q3,2026-01-05,,,,,', 'answers', /into a date/],
    ['S,q1:q3,Never; Often,,,,,', 'answers', /What does "Never" earn/],
    ['S,q1:q3,1=0; 2=1,,,,,', 'answers', /which number is in the file/],
    ['S,q1:q3,0 to 3,q4,,,,', 'reversed', /"q4" is not among/],
    ['S,q1:q3,0 to 3,1,,,,', 'reversed', /"1" is not among/],
    ['S,q1:q3,true/false,q1,true,,,', 'reversed', /already gives the direction/],
    ['S,q1:q3,true/false,,maybe,,,', 'keyed', /not one of the answers/],
    ['S,q1:q3; q2,0 to 3,,,,,', 'items', /"q2" twice/],
    ['S,q3:q1,0 to 3,,,,,', 'items', /no run of items/],
    ['S,S,0 to 3,,,,,', 'items', /name of a scale/],
    ['S,a1,1 to 4,,,,,', 'answers', /other answers in OK/],
    ['S,q1:q3,0 to 3,,,3,,', 'gaps', /0 to 2/],
    ['S,OK; q1,0 to 9,,,1,,', 'gaps', /same range of points/],
    ['S,q1:q3,0 to 3,,,,0 to 12,', 'range', /give 0 to 9, not 0 to 12/],
    ['S,q1:q3,0 to 3,,,,,median', 'score', /sum or mean/],
    ['OK,,,a1,,,,', 'reversed', /Which items/],
    [',q1:q3,0 to 3,,,,,', 'scale', /Which scale/],
  ])('%s is refused at its row', async (line, column, problem) => {
    const sheet = await csv(`${header}${line}\n`);
    expect(() => resolveInstrument(sheet)).toThrow(problem);
    expect(() => resolveInstrument(sheet)).toThrow(`key.csv, row 3, column "${column}"`);
  });

  test('a misspelt column is refused, and JSON is refused at its path', () => {
    expect(() => resolveInstrument([{ scale: 'S', items: 'q1', answers: '0 to 3', revesed: 'q1' }])).toThrow(
      /Did you mean "reversed"/,
    );
    const scale = { name: 'S', items: 'q1:q2', answers: '0 to 3', gaps: 'some' };
    expect(() => resolveInstrument({ name: 'X', scales: [scale] })).toThrow(/wrong at scales.0.gaps/);
  });
});

describe('norms', () => {
  const normed = (rows, patients) =>
    Object.fromEntries(
      scales(
        rows.map((row) => ({ scale: 'S', ...row })),
        patients,
      ).scales[0].norms.map(({ kind, values }) => [kind, values]),
    );

  test('no age falls between groups that adjoin', () => {
    const norms = [
      { group: 'age = 18-39', mean: 10, SD: 4 },
      { group: 'age = 40-59', mean: 8, SD: 2 },
    ];
    const patients = [39.5, 40, 59.5].map((age) => ({ S: 12, age }));
    expect(normed(norms, patients).z).toEqual([0.5, 2, null]);
  });

  test("a mean and SD give z and T for the patient's own group, and nothing for a patient of no group", () => {
    const norms = [
      { group: 'sex = F; age < 65', mean: 10, SD: 4 },
      { group: 'sex = M; age = 18 to 64', mean: 8, SD: 2 },
    ];
    const patients = [
      ['f', 30],
      ['M', 64],
      ['M', 65],
      [null, 40],
    ].map(([sex, age]) => ({ S: 12, sex, age }));
    expect(normed(norms, patients)).toEqual({ z: [0.5, 2, null, null], T: [55, 70, null, null] });
  });

  test('a table converts bands, rounds what falls between them, and never extrapolates', () => {
    const norms = [
      { raw: '0 to 4', percentile: 40, band: 'low' },
      { raw: '5-9', percentile: '>99', band: 'high' },
    ];
    expect(
      normed(
        norms,
        [4, 4.4, 4.5, 10].map((S) => ({ S })),
      ),
    ).toEqual({ percentile: [40, 40, '>99', null], band: ['low', 'low', 'high', null] });
  });

  test('groups or lines that overlap are refused', () => {
    const groups = ['age <= 40', 'age >= 40'].map((group) => ({ group, mean: 1, SD: 1 }));
    expect(() => normed(groups, [{ S: 1, age: 40 }])).toThrow(/row 1: Two norms of S fit/);
    expect(() =>
      normed(
        [
          { raw: '0 to 5', T: 40 },
          { raw: '>= 5', T: 60 },
        ],
        [{ S: 1 }],
      ),
    ).toThrow(/row 2.*earlier line gives the T/);
  });
});
