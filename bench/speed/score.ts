// Scoring as a whole process: a million protocols, and one.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { integerBelow, randomStream } from '../../src/numeric/random.js';
import { type Comparison, scratch, timeProcess } from '../support.js';

const node = process.execPath;
const rates = ['--base-rates', 'Schizophrenia=30,Bipolar=45,Depression=120'];
const lineCount = (path: string): number => Number.parseInt(execFileSync('wc', ['-l', path], { encoding: 'utf8' }), 10);

export function* compare(): Generator<Comparison> {
  const [header, ...rows] = readFileSync('data/synthetic-cohort.csv', 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const [file, theirFile, ourFile] = ['million.csv', 'copied.csv', 'scores.csv'].map((name) => join(scratch, name)) as [
    string,
    string,
    string,
  ];
  // Each protocol is pieced together from several, so that no two are alike.
  const random = randomStream(1, 'million');
  const piece = (from: number): string[] => rows[integerBelow(random, rows.length)]!.slice(from, from + 7);
  writeFileSync(file, `${header}\n`);
  for (let start = 0; start < 1e6; start += 1e4) {
    appendFileSync(
      file,
      Array.from({ length: 1e4 }, (_, at) => `${start + at},${[1, 8, 15, 22, 29, 36, 43].map(piece)}\n`).join(''),
    );
  }

  for (const [chosen, copies] of [
    [['--index', 'SvD'], 1],
    [[], 3],
  ] as const) {
    const theirs = timeProcess(node, ['bench/peers/papaparse.cjs', file, theirFile, String(copies)], 3);
    const ours = timeProcess(
      node,
      ['dist/cli.cjs', 'score', 'mmpi-2-rf', file, ...chosen, ...rates, '--out', ourFile],
      3,
    );
    const lines = lineCount(ourFile) - 1;
    const agreement = { holds: lines === lineCount(theirFile) - copies, detail: `${lines} rows written` };
    yield {
      work: `Scoring 1,000,000 protocols on ${copies === 1 ? 'one index' : 'three indices'}`,
      peer: 'papaparse, copying',
      theirs,
      ours,
      target: 1 / 1.5,
      agreement,
    };
  }

  writeFileSync(file, readFileSync('data/synthetic-patients.csv', 'utf8').split('\n', 2).join('\n'));
  const ours = timeProcess(node, ['dist/cli.cjs', 'score', 'mmpi-2-rf', file, ...rates], 31);
  const agreement = { holds: ours.stdout.includes('3 of 3'), detail: 'scored' };
  yield {
    work: 'Scoring one patient',
    peer: '`node -e 0`',
    theirs: timeProcess(node, ['-e', '0'], 31),
    ours,
    target: 1 / 5,
    agreement,
  };
}
