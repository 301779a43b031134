// One search for a point score against one FasterRisk fit, by CPU time on one thread.
// FASTERRISK names the `src` folder of its source, and PYTHON a Python with its dependencies.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { derive } from '../../src/index.js';
import { fitLogistic } from '../../src/numeric/logistic.js';
import { softplus } from '../../src/numeric/logit.js';
import { median } from '../../src/numeric/summary.js';
import { cardSearch } from '../../src/points/search.js';
import { cpuTimed } from '../cpu-time.js';
import { benchmark, type Patient, splitsOf } from '../studies/benchmark.js';
import { type Comparison, scratch, timeProcess } from '../support.js';

interface Case {
  work: string;
  patients: Patient[];
  predictors: string[];
  outcome: number[];
  lines: number;
  target: number;
  /** Whether the two have the same conditions to choose from, so that their training losses can be compared. */
  isLikeForLike: boolean;
}

function wholeFile(file: string, diagnosis: string, positive: string, exclude: string[] = []) {
  const text = readFileSync(`../shared/data/${file}`, 'utf8');
  const patients = Papa.parse<Patient>(text, { header: true, skipEmptyLines: true }).data;
  const predictors = Object.keys(patients[0]!).filter((name) => name !== diagnosis && !exclude.includes(name));
  return { patients, predictors, outcome: patients.map((patient) => Number(patient[diagnosis] === positive)) };
}

/** The median of 25 calls, as a study makes 51 or more. */
function cpuSeconds(call: () => unknown, runs = 25): number {
  return median(Array.from({ length: runs }, () => cpuTimed(call)[1]));
}

function logLoss(totals: number[], outcome: number[]): number {
  const [intercept, slope] = fitLogistic({ columns: [totals], outcome })!.coefficients;
  return totals.reduce((sum, total, at) => sum + softplus((1 - 2 * outcome[at]!) * (intercept! + slope! * total)), 0);
}

export function* compare(): Generator<Comparison> {
  const { FASTERRISK: source, PYTHON: python = 'python3' } = process.env;
  if (!source) {
    console.error('Point scores are skipped, as FASTERRISK does not name the src folder of its source.');
    return;
  }
  const [mammo, adult] = [
    wholeFile('mammo.csv', 'Malignant', '1', ['Density']),
    wholeFile('adult.csv', 'Over50K', '1'),
  ];
  const wdbc = wholeFile('wdbc.csv', 'Diagnosis', 'M', ['ID', 'id']);
  const cases: Case[] = [
    ...[5, 10].flatMap((lines) => [
      { work: `mammo.csv, ${lines} lines`, ...mammo, lines, target: 20, isLikeForLike: true },
      { work: `adult.csv, ${lines} lines`, ...adult, lines, target: 100, isLikeForLike: true },
    ]),
    ...benchmark.pairs
      .filter(({ fasterRisk }) => fasterRisk)
      .map((task) => {
        const { file, diagnosis, groups, predictors } = task;
        const patients = splitsOf(task)[0]!.train;
        const outcome = patients.map((patient) => Number(patient[diagnosis] === groups[0]));
        const work = `${file}, ${groups.join(' against ')}, first split`;
        return { work, patients, predictors, outcome, lines: 5, target: 20, isLikeForLike: false };
      }),
    { work: 'wdbc.csv', ...wdbc, lines: 5, target: 20, isLikeForLike: false },
  ];
  const problems = cases.map(({ patients, predictors, outcome, lines }) => ({
    columns: predictors.map((name) => patients.map((patient) => Number(patient[name]))),
    outcome,
    lines,
  }));
  const file = join(scratch, 'points.json');
  writeFileSync(file, JSON.stringify(problems));
  const { stdout } = timeProcess(python, ['bench/peers/fasterrisk-fit.py', source, file]);
  const theirs: { seconds: number; totals: number[] }[] = JSON.parse(stdout.trimEnd().split('\n').at(-1)!);

  for (const [at, { work, predictors, outcome, lines, target, isLikeForLike }] of cases.entries()) {
    const measures = predictors.map((name, j) => ({ name, values: Float64Array.from(problems[at]!.columns[j]!) }));
    const problem = { measures, outcome: Uint8Array.from(outcome) };
    const search = (shrinkage: boolean): number =>
      cardSearch(problem, { maxLines: lines, maxPoints: 5, bands: 2, shrinkage }).cards().at(-1)!.loss;
    const [ours, peers] = isLikeForLike ? [search(false), logLoss(theirs[at]!.totals, outcome)] : [];
    yield {
      work: `One point score: ${work}`,
      peer: 'FasterRisk',
      theirs: theirs[at]!,
      ours: { seconds: cpuSeconds(() => search(true)) },
      target,
      agreement: isLikeForLike
        ? {
            holds: ours! <= peers! + 1e-3,
            detail: `Without shrinkage, a training loss of ${ours!.toFixed(2)} against ${peers!.toFixed(2)}`,
          }
        : { holds: true, detail: 'Not compared: the cuts differ' },
    };
  }
  yield {
    work: 'The whole cross-validated point-score study on wdbc.csv',
    peer: 'Five FasterRisk fits',
    theirs: { seconds: 5 * theirs.at(-1)!.seconds },
    ours: { seconds: cpuSeconds(() => derive(wdbc.patients, { diagnosis: 'Diagnosis', method: 'points' }), 1) },
    target: 1,
    agreement: { holds: true, detail: 'Not compared: the cuts differ' },
  };
}
