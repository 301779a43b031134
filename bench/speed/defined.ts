// A million rows scored on a defined model, against a derived one with the same five inputs.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { integerBelow, randomStream } from '../../src/numeric/random.js';
import { type Comparison, scratch, timeProcess } from '../support.js';

const node = process.execPath;
const inputs = ['RC6', 'PSYC-r', 'MLS', 'SFD', 'EID'];
const sheets = {
  'a seven-line points rule':
    'RC6,2-4,1\nRC6,>= 5,2.5\nPSYC-r,> 6,1.5\nMLS,< 5,1\nSFD,< 3,1\nEID,< 15,1\nEID,15-24,0.5\n(risk),< 2,10%\n(risk),2 to <4.5,35%\n(risk),>= 4.5,75%',
  'a logistic equation': 'RC6,,0.21\nPSYC-r,,0.13\nMLS,,-0.17\nSFD,,-0.31\nEID,,-0.06\n(intercept),,-0.4',
};

export function* compare(): Generator<Comparison> {
  const [header, ...rows] = readFileSync('data/synthetic-cohort.csv', 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const path = (name: string): string => join(scratch, `defined-${name}`);
  const diffdx = (...args: string[]): unknown =>
    execFileSync(node, ['dist/cli.cjs', ...args, '--force'], { stdio: 'ignore' });
  const random = randomStream(1, 'million');
  const columns = inputs.map((name) => header!.indexOf(name));
  const patient = (id: number): string =>
    `${id},${columns.map((at) => rows[integerBelow(random, rows.length)]![at])}\n`;
  writeFileSync(path('rows.csv'), `id,${inputs}\n`);
  for (let start = 0; start < 1e6; start += 1e4)
    appendFileSync(path('rows.csv'), Array.from({ length: 1e4 }, (_, at) => patient(start + at)).join(''));
  const time = (model: string) =>
    timeProcess(
      node,
      ['dist/cli.cjs', 'score', model, path('rows.csv'), '--rbr', '0.3', '--out', path('scores.csv')],
      3,
    );

  const groups = ['--groups', 'Schizophrenia,Depression'];
  const chosen = ['--predictors', inputs.join(), '--lambda', '0.001'];
  diffdx(
    'derive',
    'data/synthetic-cohort.csv',
    '--diagnosis',
    'diagnosis',
    ...groups,
    ...chosen,
    '--out',
    path('derived'),
  );
  const theirs = time(join(path('derived'), 'model.json'));
  for (const [kind, lines] of Object.entries(sheets)) {
    writeFileSync(path('sheet.csv'), `predictor,condition,points\n${lines}\n`);
    diffdx('define', path('sheet.csv'), ...groups, '--source-rate', '0.4', '--out', path('model.json'));
    const ours = time(path('model.json'));
    const written = Number.parseInt(execFileSync('wc', ['-l', path('scores.csv')], { encoding: 'utf8' }), 10) - 1;
    const agreement = { holds: written === 1e6, detail: `${written} rows written` };
    yield {
      work: `Scoring 1,000,000 rows on ${kind}`,
      peer: 'A derived index',
      theirs,
      ours,
      target: 1 / 2,
      agreement,
    };
  }
}
