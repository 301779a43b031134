import { expect, test } from 'vitest';
import { withReadingNotes, withReadingSection } from '../../src/analyses/reading.js';
import { nearestName } from '../../src/core/names.js';
import { numberColumn } from '../../src/data/numbers.js';
import { derive, mmpi2rf, renderHtml, score } from '../../src/index.js';
import { read } from './support.js';

const column = (cells) => read(`id;x\n${cells.map((cell, at) => `${at};${cell}`).join('\n')}`);
const numbers = async (...cells) => [...numberColumn(await column(cells), 1)];

test('percentages, a shared unit and limits are numbers', async () => {
  expect(await numbers('35%', '62,5 %', '40')).toEqual([35, 62.5, 40]);
  expect(await numbers('12 mg/L', '3.5mg/l', '<1 mg/L')).toEqual([12, 3.5, 0.9]);
  expect(await numbers('<5', '5', '7.5', '50', '> 50', '≥50')).toEqual([4.9, 5, 7.5, 50, 50.1, 50]);
});

test.each([
  ['35%', '0.62', '40%'],
  ['12 mg/L', '3 mg/dL', '4 mg/L'],
  ['1 Mild', '2 Severe', '1 Mild'],
  ['12 kg', '3', '4'],
  ['2b', '3b', '1b'],
  ['>5', '3', '40', '70'],
])('%s beside %s is not guessed', async (...cells) => {
  await expect(numbers(...cells)).rejects.toThrow('column "x"');
});

test('how they were read is in the saved result and its report', async () => {
  const table = await column(['35%', '<5%', '40%']);
  const { readingNotes } = withReadingNotes({}, table);
  expect(readingNotes).toEqual([expect.stringContaining('35% is 35'), expect.stringContaining('<5 as 4 in "x"')]);
  expect(renderHtml(withReadingSection({ title: 'x', blocks: [] }, table))).toContain('35% is 35');
});

function modelOf(write) {
  const rows = Array.from({ length: 120 }, (_, at) => ({
    dx: 'AB'[at % 2],
    x: write(20 + ((at * 7) % 31) + 20 * (at % 2)),
  }));
  return derive(rows, { diagnosis: 'dx', resamples: 200 }).model;
}
const scoresOf = (model, ...cells) =>
  score(
    model,
    cells.map((x) => ({ x })),
  ).results.map(({ raw, status }) => raw ?? status);

test('a model from percentages scores 35% as 35, and never takes 0.35', () => {
  const [marked, plain, fraction, other] = scoresOf(
    modelOf((x) => `${x}%`),
    '35%',
    35,
    0.35,
    '35 mL',
  );
  expect([marked, fraction, other]).toEqual([
    plain,
    expect.stringContaining('Write 35%'),
    expect.stringContaining('unit'),
  ]);
  expect(plain).toBeTypeOf('number');
  expect(
    scoresOf(
      modelOf((x) => x / 100),
      '35%',
    ),
  ).toEqual([expect.stringContaining('unreadable')]);
});

test('a limit is scored only if the cohort had the same one', () => {
  const [same, standIn, other] = scoresOf(
    modelOf((x) => (x > 60 ? '>60' : x)),
    '>60',
    61,
    '>40',
  );
  expect([same, other]).toEqual([standIn, expect.stringContaining('measured value is needed')]);
  expect(scoresOf(modelOf(Number), '>60')).toEqual([expect.stringContaining('unreadable')]);
});

const svb = async (content) => score(mmpi2rf, await read(content), { index: 'SvB' }).results[0];

test('a scale is found beside a mark of its kind of score', async () => {
  const { label } = await svb('RC6,SFD,ACT\n6,0,4');
  expect((await svb('RC6_raw,RC6,SFD (Rohwert),raw ACT,ACT_T\n6,15,0,4,7')).label).toBe(label);
  expect((await svb('RC6,SFD,ACT,F-r (T)\n6,0,4,120')).status).toContain('invalid');
  expect((await svb('RC6,SFD,ACT,F-r raw\n6,0,4,120')).validity).toBe('not checked');
});

test('a T score never passes for a raw one, nor is renaming it advised', async () => {
  await expect(svb('RC6_T,SFD,ACT\n6,0,4')).rejects.toThrow('"RC6_T" is its T score');
  await expect(svb('id,RC6,SFD,ACT\n,T,raw,raw\n1,6,0,4')).rejects.toThrow('marks this column as "T score"');
  expect((await svb('RC6,SFD,ACT\n6 T,0,4\n7 T,0,4')).status).toContain('unreadable');
});

test('a suggested name is a plausible slip', () => {
  expect([nearestName('EID', ['id']), nearestName('RC6', ['RC1', 'RC60']), nearestName('age', ['AGG'])]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([nearestName('SFD', ['SDF']), nearestName('diagnosis', ['Diagnose'])]).toEqual(['SDF', 'Diagnose']);
});
