// Each feature at its usual size and at ten times that, as a whole process of the command and as a call of the library.
// Needs a build.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as diffdx from '../../dist/index.js';
import { asFlag, textFromValue } from '../../src/core/option-text.js';
import { scratch, timeProcess } from '../support.js';
import { repeated } from './repeated.js';

type Options = Record<string, string | number | string[] | number[] | Record<string, number>>;
type Call = (...given: unknown[]) => unknown;

const pair = { diagnosis: 'diagnosis', groups: ['Schizophrenia', 'Bipolar'] };
const three = { ...pair, groups: [...pair.groups, 'Depression'], instrument: 'mmpi-2-rf' };
const instrument = 'data/synthetic-instrument.csv';
/** What comes before the data, for the command and for the library. */
const leads: Record<string, [string, unknown]> = {
  score: ['mmpi-2-rf', diffdx.mmpi2rf],
  validate: ['mmpi-2-rf', diffdx.mmpi2rf],
  scales: [instrument, await diffdx.readTable(readFileSync(instrument))],
};

const cases: [name: string, data: string, rows: number, options: Options][] = [
  ['inspect', 'cohort', 3945, {}],
  ['derive, three diagnoses', 'cohort', 3945, three],
  ['derive, a point score', 'clinic', 580, { ...pair, method: 'points' }],
  ['derive, the elastic net', 'clinic', 580, { ...pair, method: 'elastic' }],
  ['score', 'cohort', 3945, { baseRates: { SCZ: 30, BD: 45, MDD: 120 } }],
  ['scales', 'items', 240, {}],
  ['validate', 'clinic', 580, { diagnosis: 'diagnosis' }],
  ['validate, against a scale', 'clinic', 580, { diagnosis: 'diagnosis', index: 'SvB', against: ['THD'] }],
  ['roc', 'markers', 240, { outcome: 'diagnosis', positive: 'Dementia', markers: ['ptau', 'informant'] }],
  [
    'fallible',
    'screening',
    600,
    { test: 'screen', reference: 'interview', referenceSensitivity: 0.85, referenceSpecificity: 0.95, prevalence: 0.3 },
  ],
  ['verification', 'biopsy', 2000, { test: 'marker', disease: 'biopsy', cut: [4], covariates: ['scan'] }],
  ['latent', 'serology', 500, { independent: ['culture'] }],
];

const file = join(scratch, 'data.csv');
console.log(`| Work | Rows | Command | Library | Command, ten times the rows | Library |\n${'| --- '.repeat(6)}|`);
for (const [name, data, rows, options] of cases) {
  const command = name.split(',')[0]!;
  const lead = leads[command];
  const flags = Object.entries(options).flatMap(([key, value]) => [asFlag({ option: key }), textFromValue(value)]);
  const times: string[] = [];
  for (const count of [rows, 10 * rows]) {
    writeFileSync(file, repeated(`data/synthetic-${data}.csv`, count));
    const words = ['dist/cli.cjs', command, ...(lead ? [lead[0]] : []), file, ...flags];
    const { seconds, megabytes } = timeProcess(process.execPath, words, 3);
    const start = performance.now();
    const table = await diffdx.readTable(readFileSync(file));
    (diffdx as unknown as Record<string, Call>)[command]!(...(lead ? [lead[1]] : []), table, options);
    const own = (performance.now() - start) / 1000;
    times.push(`${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`, `${own.toFixed(2)} s`);
  }
  console.log(`| ${[name, rows, ...times].join(' | ')} |`);
}
