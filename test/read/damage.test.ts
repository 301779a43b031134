import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { inspect } from '../../src/data/inspect.js';
import { derive } from '../../src/indices/derive.js';
import { parseModel } from '../../src/model/parse.js';
import { workbook } from '../../src/report/xlsx.js';
import { lookupTables } from '../../src/scoring/lookup.js';
import { score } from '../../src/scoring/score.js';
import { nonFinite } from '../support/finite.js';
import { read, reference } from './support.js';

const numRuns = Number(process.env.DAMAGE_RUNS ?? 400);
const savFiles = ['none.sav', 'byte.sav', 'zsav.sav'];

/** The result, or undefined after a clear error. Any other error fails the test. */
async function outcome(attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** A few bytes changed, or a length or count made extreme. */
function corruptions(original) {
  const word = fc.constantFrom(-1, -2, 0, 255, 2 ** 20, 2 ** 31 - 1, -(2 ** 31));
  const change = fc.tuple(fc.nat(original.length - 4), fc.nat(255), fc.option(word, { freq: 2 }));
  return fc.noBias(fc.array(change, { minLength: 1, maxLength: 4 })).map((changes) => {
    const bytes = Buffer.from(original);
    for (const [at, byte, extreme] of changes)
      extreme === null ? bytes.writeUInt8(byte, at) : bytes.writeInt32LE(extreme, at & ~3);
    return bytes;
  });
}

test.each(savFiles)('%s, cut anywhere, never passes as a shorter file', async (name) => {
  const bytes = reference(name);
  const { rows } = await read(bytes);
  // The last bytes may be padding, which holds no data.
  for (let length = 1; length < bytes.length; length += length > bytes.length - 600 ? 1 : 7) {
    const table = await outcome(() => read(bytes.subarray(0, length)));
    if (table) expect(table.rows, `cut at ${length}`).toEqual(rows);
  }
});

test.each([
  ...savFiles.map((name) => [name, reference(name)]),
  ['workbook', workbook([{ name: 'a', headers: ['id', 'x'], rows: [['P1', 2]] }])],
  ['CSV file', Buffer.from('Title\nid;x;"y"\nP1;1,5;"a"\nP2;3;b\nNote\n')],
])('a corrupted %s gives a table or a clear error, with no huge allocation', async (_, original) => {
  // The first file that is not UTF-8 unpacks the tables that tell encodings apart, whatever its size.
  await read(Buffer.from('Größe\n1\n', 'latin1'));
  const property = fc.asyncProperty(corruptions(original), async (bytes) => {
    const before = process.memoryUsage().arrayBuffers;
    const table = await outcome(() => read(bytes));
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(20e6);
    if (table) expect(inspect(table).rows).toBeLessThan(10);
  });
  await fc.assert(property, { seed: 1, numRuns });
});

test('a cut or corrupted model gives finite scores or a clear error', async () => {
  const options = { diagnosis: 'diagnosis', groups: ['Schizophrenia', 'Bipolar'], predictors: ['THD', 'ACT', 'RC9'] };
  const json = JSON.stringify(derive(await read(readFileSync('data/synthetic-cohort.csv')), options).model);
  const patients = await read(readFileSync('data/synthetic-patients.csv'));
  for (let length = 0; length < json.length; length += 13)
    expect(() => parseModel(json.slice(0, length))).toThrow(InputError);

  const numbers = [...json.matchAll(/(?<=[:,[])-?\d[\d.e-]*(?=[,}\]])/g)];
  const withWeight = json.replace(/"weight":-?\d+/, '"weight":1e308');
  expect(() => parseModel(withWeight)).toThrow('damaged');
  const extreme = fc.constantFrom('0', '-1', '0.5', '1e9', '1e308', '-1e308', '1e-320', 'null', '"1"', '[]');
  const changedNumber = fc
    .tuple(fc.noBias(fc.constantFrom(...numbers)), extreme)
    .map(([{ 0: old, index }, value]) => json.slice(0, index) + value + json.slice(index + old.length));
  const property = fc.asyncProperty(
    fc.oneof(corruptions(Buffer.from(json)).map(String), changedNumber),
    async (text) => {
      const model = await outcome(() => parseModel(text));
      if (!model) return;
      expect(nonFinite(await outcome(() => score(model, patients, { rbr: 0.5 })))).toEqual([]);
      expect(nonFinite(await outcome(() => lookupTables(model, { rbr: [0.5] })))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns });
});
