import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { derive, readTable, score } from '../../src/index.js';
import { diffdxJson, scratchFolder } from '../support/cli.js';
import { cohort, quick, toCsv } from '../support/cohort.js';

const folder = scratchFolder();

test("a file that is streamed in parts gives the library's differentials, in JSON and once a patient in CSV", async () => {
  const baseRates = { Alpha: 60, Beta: 50, Gamma: 40 };
  const { model } = derive(cohort({ sizes: baseRates }), { ...quick, groups: Object.keys(baseRates) });
  const file = toCsv(cohort({ sizes: { Alpha: 2000, Beta: 2000, Gamma: 2000 }, seed: 2 }));
  writeFileSync(join(folder, 'model.json'), JSON.stringify(model));
  writeFileSync(join(folder, 'patients.csv'), file);
  const words = ['score', 'model.json', 'patients.csv', '--base-rates=Alpha=60,Beta=50,Gamma=40', '--out=scores.csv'];
  const found = diffdxJson(words, { cwd: folder });
  const { differentials, counts, differential } = score(model, await readTable(Buffer.from(file)), { baseRates });
  expect(JSON.stringify([found.differentials, found.differential])).toBe(JSON.stringify([differentials, differential]));
  expect(found.counts.differential).toEqual(counts.differential);
  const { data, errors } = Papa.parse(readFileSync(join(folder, 'scores.csv'), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  expect([errors, data.length]).toEqual([[], 18_000]);
  expect(
    data
      .filter((row) => row['Differential status'])
      .map((row) => [row.Id, row['Ranked first']])
      .join(),
  ).toBe(differentials.map(({ id, diagnoses }) => [id, diagnoses[0]?.name]).join());
});
