import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { namesOf, read, readParts } from './support.js';

const body = '1,A,35,28\n2,B,11.3,39\n3,A,5.2,30\n';

test.each([
  ['id,dx,Labs,\n,,crp,alb\n', ['id', 'dx', 'crp', 'alb']],
  ['id,dx,Labs,Labs\n,,crp,alb\n', ['id', 'dx', 'crp', 'alb']],
  ['id,dx,RC6,\n,,raw,T\n', ['id', 'dx', 'RC6 raw', 'RC6 T']],
  [',,Before,After\nid,dx,crp,crp\n', ['id', 'dx', 'Before crp', 'After crp']],
  ['id,dx,crp,alb\n,,mg/L,g/L\n', ['id', 'dx', 'crp', 'alb']],
  ['id,dx,crp,alb\n-,-,[mg/L],[g/L]\n', ['id', 'dx', 'crp', 'alb']],
  ['Title\nid,dx,age,weight\n,,Jahre,Pfund\n', ['id', 'dx', 'age', 'weight']],
])('the rows of the header %j are joined', async (header, names) => {
  const table = await read(header + body);
  expect([namesOf(table), table.rows.length]).toEqual([names, 3]);
});

test('a row of units, or a kind of score over the names, is kept', async () => {
  const unitsOf = async (header) => (await read(header + body)).columns.map(({ unit }) => unit).slice(2);
  expect(await unitsOf('id,dx,crp,alb\n,,(mg/L),g/L\n')).toEqual(['mg/L', 'g/L']);
  expect(await unitsOf(',,T scores,\nid,dx,RC6,SFD\n')).toEqual(['T scores', 'T scores']);
});

test.each(['0,A,pending,lost', ',B,pending,lost', 'Smith,C,absent,absent'])(
  'a first patient %j is no header',
  async (row) => {
    expect((await read(`id,dx,crp,alb\n${row}\n${body}`)).rows).toHaveLength(4);
  },
);

const patients = 'id,a,b,c\nAB,1,2,3\nCD,4,5,6\n';

test.each([
  'P103,,,\nP104,,,',
  'Anna Maria Berg,,,',
  '\nP103,,,',
  'SD,,,',
  'Müller,did not attend the visit,,',
  '山田,,,',
])('the last rows %j could be patients, and stay', async (rows) => {
  for (const table of [await read(patients + rows), (await readParts(patients + rows, 3)).at(-1)]) {
    expect(table.reading.notes).toEqual([]);
    expect(table.rows.at(-1)[0]).toBe(rows.split('\n').at(-1).split(',')[0]);
  }
});

test.each(['Quelle: Klinik,,,', '* raw,,,', 'All scores are raw scores,,,', '\nDraft only,,,', 'Mean,2,3,4\nSD,1,1,1'])(
  'the notes %j are left out, but not the patient before them',
  async (rows) => {
    expect((await read(`${patients}P103,,,\n${rows}`)).rows.map(([id]) => id)).toEqual(['AB', 'CD', 'P103']);
  },
);

test.each([' ', '\t', ',', ';'])("R's write.table, with row names and %j, is read", async (by) => {
  const table = await read('"dx"|"crp"\n"1"|"Type A"|35\n"2"|"B"|NA\n'.replaceAll('|', by));
  expect([namesOf(table), table.rows[0]]).toEqual([
    ['Column A', 'dx', 'crp'],
    ['1', 'Type A', '35'],
  ]);
});

test.each([
  ['dx\tcrp\n1\tA\t35\n2\tB\t11\n', 'row names'],
  ['<stata_dta><header>', 'Stata'],
  [Buffer.from('7202010003000000', 'hex'), 'Stata'],
  [Buffer.from(`${'00'.repeat(12)}c2ea8160b314`, 'hex'), 'SAS'],
  ['HEADER RECORD*******LIBRARY HEADER RECORD', 'SAS transport'],
  [`${'@'.repeat(40)}ASCII SPSS PORT FILE`, '.por'],
  [gzipSync('X\n\0\0\0\x03\0\x04'), '.rds'],
  [gzipSync('a,b\n1,2\n'), 'gzip'],
])('another format is refused by its name (%#)', async (content, name) => {
  await expect(read(content)).rejects.toThrow(name);
});
