import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellNumber } from '../../src/data/cells.js';
import { numberColumn } from '../../src/data/numbers.js';
import { readTable } from '../../src/read/read.js';
import { namesOf, read, readParts } from './support.js';

const plain = 'id,group,score\nP1,Dépression,1.5\nP2,Bipolar,-2\nP3,Dépression,30\n';
const european = plain.replaceAll(',', ';').replace('.', ',');
const windows1252 = createSinglebyteEncoder('windows-1252');

test.each(
  Object.entries({
    semicolons: plain.replaceAll(',', ';'),
    'semicolons and decimal commas': european,
    'tabs and decimal commas': european.replaceAll(';', '\t'),
    'quoted decimal commas': plain.replace('1.5', '"1,5"'),
    'a sep= line': `sep=;\r\n${european}`,
    'a title with commas over semicolons': `Cohort, spring, final\n\n${european}`,
    'a title with a semicolon over commas': `Cohort; final\n${plain}`,
    'export details': `# Exported: today, 10:15\nStudy:,Mood,\n${plain}`,
    'group names above the header': `Patient,,Scales\n${plain}`,
    'group names repeated above the header': `Patient,Patient,Scales\n${plain}`,
    'notes below': `${plain}\nNote: scores are raw, not scaled, and provisional, too\nSource: clinic,,\n`,
    'a totals row': `${plain}Total,,29.5\n`,
    'empty rows': `\n,,\n${plain.replace('P2', '  \n,,\nP2')}\n\n`,
    'empty columns on both sides': plain.replace(/^(.+)$/gm, ',$1,,'),
    'a separator after each data row only': plain.replace(/(\d)$/gm, '$1,'),
    'a separator after the header only': plain.replace('score', 'score,'),
    'mixed line ends, and none at the end': plain.replace('\n', '\r\n').replace('5\n', '5\r').trim(),
    'spaces after separators': plain.replaceAll(',', ', '),
    'the Unicode minus': plain.replace('-', '\u2212'),
    'UTF-8 with a byte order mark': `\uFEFF${plain}`,
    'UTF-16': Buffer.from(`\uFEFF${plain}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\uFEFF${plain}`, 'utf16le').swap16(),
    'Windows-1252': windows1252(plain),
  }),
)('a file with %s is the same table, whole or a byte at a time', async (_, content) => {
  for (const table of [await read(content), ...(await readParts(content, 1))]) {
    expect(namesOf(table)).toEqual(['id', 'group', 'score']);
    expect(table.rows.map((cells) => cells[1].trim())).toEqual(['Dépression', 'Bipolar', 'Dépression']);
    expect([...numberColumn(table, 2)]).toEqual([1.5, -2, 30]);
  }
});

test('any text survives quoting, and rows keep the numbers that a spreadsheet shows', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a,;\t"\n é漢') });
  const property = fc.asyncProperty(fc.array(text, { minLength: 1 }), fc.constantFrom(...',;\t'), async (texts, by) => {
    const rows = texts.map((cell, at) => [`P${at}`, cell, String(at)]);
    const lines = [['id', 'text', 'n'], ...rows].map((row) =>
      row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(by),
    );
    const table = await read(`\uFEFF${lines.join('\r\n')}`);
    expect(table.rows).toEqual(rows);
    expect(table.rowNumbers).toEqual(rows.map((_, at) => at + 2));
  });
  await fc.assert(property, { seed: 1 });
});

describe('the header and the notes', () => {
  test.each([
    ['"",a,b\nP1,pos,neg\nP2,neg,pos\n', ['Column A', 'a', 'b'], 2],
    ['id,1,2,3\nP1,0,1,1\nP2,1,1,0\n', ['id', '1', '2', '3'], 2],
    ['id,dx,\nP1,pos,moved away\nP2,pos,\nP3,neg,\n', ['id', 'dx', 'Column C'], 3],
    ['id,a,b,c\nP1,1,2,3\nP2,,,\n', ['id', 'a', 'b', 'c'], 2],
    ['band,a\nAverage,1\nLow,2\nAverage,3\n', ['band', 'a'], 3],
    ['score\n1\n2\n', ['score'], 2],
    ['__proto__,constructor\n', ['__proto__', 'constructor'], 0],
  ])('no patient is taken for either in %j', async (content, names, rows) => {
    const table = await read(content);
    expect([namesOf(table), table.rows.length, table.reading.notes]).toEqual([names, rows, []]);
  });

  test('what is left out is listed', async () => {
    const { reading, rowNumbers } = await read(`Title\n\n${plain}\nThe end`);
    expect(rowNumbers).toEqual([4, 5, 6]);
    expect(reading.notes.join()).toMatch(/row 1, above.*row 8, below/);
    // Notes are saved with results, so only the advice quotes a cell.
    expect(reading.notes.join()).not.toContain('Title');
    expect(reading.advice.join()).toMatch(/"Title".*"The end"/);
  });

  test('--header-row overrides the search', async () => {
    expect(namesOf(await read('1,2\n0,1\n', { headerRow: 1 }))).toEqual(['1', '2']);
  });
});

test.each([
  ['a,b,c\n1,2,3\n4,5\n6,7,8\n', /row 3, column "c": The row has 2 cells/],
  ['a,b,c\n1,2,3\n4,5,6,7\n6,7,8\n', /row 3, column "c": The row has 4 cells/],
  ['a,b,c\n1,2,3\n4,5,5,\n6,7,8\n', /row 3, column "c": The row has 4 cells/],
  ['id,b,c\nP1,2,3\nP2,3,4\nP3', /row 4, column "b".*cut short/],
  ['a,b\n1,5,2,5\n3,5,4,5\n', /row 2, column "b": The row has 4 cells/],
  ['Title\nid,Age,x, AGE\n1,2,3,4\n', /row 2, column "AGE": Columns B \(2\) and D \(4\)/],
  ['a,b\n1,"x\n2,y\n3,z\n', /row 2, column "b": A cell starts with a quotation mark/],
  ['a,b\n1,"x\n2,"y"\n3,z\n', /row 2, column "b": A cell starts with a quotation mark/],
  ['1,2\n3,4\n', /row 1: The table starts with numbers/],
  [' \n', /file: The file is empty/],
  ['', /file: The file is empty/],
  ['{"format": "diffdx-model"}', /not a CSV/],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /old Excel file/],
])('%j is refused with its cause', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

describe('1,234', () => {
  const secondColumn = async (content, options?) => [...numberColumn(await read(content, options), 1)];

  test.each(['a,b\n1,"1,234"\n', 'a;b\n1;1,234\n', 'a\tb\n1\t1.234\n', 'a;b\n0.5;1,234\n', 'a;b\n0,5;1.234\n'])(
    'is not guessed in %j',
    async (content) => {
      await expect(secondColumn(content)).rejects.toThrow(
        /row 2, column "b": "1.234" could mean .* `decimal: "point"`/,
      );
    },
  );

  test('is a decimal where other numbers prove that mark, however late', async () => {
    expect(await secondColumn('a;b\n0,5;1,234\n')).toEqual([1.234]);
    expect((await secondColumn(`a;b\n${'1;1,234\n'.repeat(3000)}0,5;1\n`))[0]).toBe(1.234);
  });

  test('follows --decimal', async () => {
    expect(await secondColumn('a;b\n1;1,234\n', { decimal: 'point' })).toEqual([1234]);
    expect(await secondColumn('a;b\n1;1,234\n', { decimal: 'comma' })).toEqual([1.234]);
  });
});

describe('options', () => {
  test('--na matches a number however it is written, a word in any case, and one column if it names one', async () => {
    const table = await read('a;b;c\n999,0;\u221299;Unknown\n99;99;1,5\n', { na: ['999', '-99', 'unknown', 'B=99'] });
    expect(table.rows).toEqual([
      [null, null, null],
      ['99', null, '1,5'],
    ]);
    await expect(read(plain, { na: ['scor=9'] })).rejects.toThrow('Did you mean "score"?');
  });

  test('--map renames, and refuses an unknown or a doubled name', async () => {
    expect(namesOf(await read(plain, { map: { GROUP: 'score', score: 'RC1' } }))).toEqual(['id', 'score', 'RC1']);
    await expect(read(plain, { map: { grup: 'dx' } })).rejects.toThrow('Did you mean "group"?');
    await expect(read(plain, { map: { group: 'ID' } })).rejects.toThrow('two columns named');
  });

  test.each(['Größe', 'a\u00A0b', 'µ', '°C'])(
    'valid UTF-8 is UTF-8, however little of it is not ASCII: %s',
    async (name) => {
      const rows = Array.from({ length: 200 }, (_, at) => `${at},the patient and the other one`).join('\n');
      const { reading, rows: found } = await read(Buffer.from(`id,note\n${rows}\n200,${name}\n`));
      expect([reading.encoding, found.at(-1)[1]]).toEqual(['UTF-8', name]);
    },
  );

  test('--encoding overrides the guess', async () => {
    const bytes = createSinglebyteEncoder('windows-1251')('id,dx\n1,Депрессия\n');
    expect((await read(bytes, { encoding: 'windows-1251' })).rows).toEqual([['1', 'Депрессия']]);
    expect((await read(bytes)).reading.notes.join()).toContain('was guessed');
    await expect(read(bytes, { encoding: 'klingon' })).rejects.toThrow('"klingon" cannot be read');
  });
});

describe('reading in parts', () => {
  const long = `id;x;text\n${Array.from({ length: 30_000 }, (_, at) => `P${at};${at % 90};"a\r\nb"\r\n`).join('')}`;

  test('gives the rows and row numbers of the whole file', async () => {
    const [whole, parts] = [await read(`${long}\nThe end`), await readParts(`${long}\nThe end`, 10_007)];
    expect(parts.length).toBeGreaterThan(3);
    expect(parts.flatMap(({ rows }) => rows).join('|')).toBe(whole.rows.join('|'));
    expect(parts.flatMap(({ rowNumbers }) => rowNumbers).join()).toBe(whole.rows.map((_, at) => at + 2).join());
  });

  test('passes a ragged row on with its reason', async () => {
    const [{ rows, faults }] = await readParts('a,b\n1,2\n3\n4,5\n');
    expect(rows).toHaveLength(3);
    expect([...faults]).toEqual([[1, expect.stringContaining('has 1 cell,')]]);
  });

  test('confines a stray quotation mark to its row', async () => {
    const parts = await readParts('"Study" A\nid,b\nP1,"x\nP2,"y\nz"\nP3,"open\nP4,4\n', 5);
    expect(parts.flatMap(({ rows }) => rows.map(([id]) => id))).toEqual(['P1', 'P2', 'P3', 'P4']);
    expect(parts.flatMap(({ faults, rowNumbers }) => [...faults.keys()].map((at) => rowNumbers[at]))).toEqual([3, 5]);
  });

  test('does not misread what the first part gave no sign of', async () => {
    const last = (await readParts(`${long}P1;1,5;Größe\nP2;1,234;\n`)).at(-1);
    expect(last.rows.slice(-2).map((cells) => cellNumber(cells[1], last.decimalMark))).toEqual([1.5, undefined]);
    expect(last.rows.at(-2)[2]).toBe('Größe');
    await expect(readParts(windows1252(`${long}P1;1;Größe\n`))).rejects.toThrow('`encoding: "windows-1252"`');
  });

  test('gives one part for a file with no rows', async () => {
    expect((await readParts('a,b\n')).map(({ rows }) => rows)).toEqual([[]]);
  });
});

test('a file past a limit is refused', async () => {
  const wide = Array.from({ length: 20_001 }, (_, at) => `c${at}`).join();
  await expect(read(wide)).rejects.toThrow('limit of 20,000 columns');
  await expect(read(`a,b\n${'1,2\n'.repeat(2_100_000)}`)).rejects.toThrow('limit of 2,000,000 rows');
  await expect(read(`a,b\n${'x'.repeat(4_200_000)}`)).rejects.toThrow('limit of 4,000,000 characters');
  await expect(readTable(Buffer.from(plain), 'file', {}, 2)).rejects.toThrow('limit of 2 rows');
  expect((await readTable(Buffer.from(`${plain}Some notes\nand more\n`), 'file', {}, 3)).rows).toHaveLength(3);
});
