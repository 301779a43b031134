import { expect, test } from 'vitest';
import { readTable, readTableParts } from '../../src/read/read.js';

const text = 'a,b\n1,999\n';
const bytes = new TextEncoder().encode(text);
const inside = new DataView(new TextEncoder().encode(`xx${text}yy`).buffer, 2, bytes.length);
const firstPart = async (...given) => (await readTableParts(...given).next()).value;

test.each([readTable, firstPart])('a buffer or any view of one is read, and text is refused', async (read) => {
  for (const content of [bytes, bytes.buffer, inside])
    expect((await read(content, 'file', { na: [999] })).rows).toEqual([['1', null]]);
  for (const content of [text, [text], [...bytes], null]) await expect(read(content)).rejects.toThrow('as its bytes');
  await expect(read(bytes, { na: [999] })).rejects.toThrow('Options come third');
});

test('chunks may come from an array or a web stream', async () => {
  for (const chunks of [[bytes.slice(0, 3).buffer, bytes.subarray(3)], new Blob([text]).stream()])
    expect((await firstPart(chunks)).rows).toEqual([['1', '999']]);
});
