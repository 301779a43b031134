// Who is refused or called atypical, on real cohorts: npx tsx bench/studies/unlike-groups.ts pairs|skin [SPLITS]
import { derive, type Model, score } from '../../src/index.js';
import { mean } from '../../src/numeric/summary.js';
import { benchmarkTasks, type Row, splitOf, type Task } from './benchmark-tasks.js';

const { pairs, differentials } = benchmarkTasks;
const splits = [...Array(Number(process.argv[3] ?? 12)).keys()];
const percent = (flags: boolean[]): string => `${(100 * mean(flags.map(Number))).toFixed(2)}% of ${flags.length}`;

function modelOf({ diagnosis, groups, predictors }: Task, rows: Row[]): Model {
  return derive(rows, { diagnosis, groups, predictors, repeats: 1, resamples: 200 }).model;
}

function onPairs(): void {
  const byFile = new Map<string, Record<'refused' | 'atypical' | 'zScores' | 'tenfold', boolean[]>>();
  for (const task of pairs) {
    for (const split of splits) {
      const [train, test] = splitOf(task, split);
      const model = modelOf(task, train);
      if (model.indices.length === 0) continue;
      const changed = (change: (value: number, input: Model['inputs'][number]) => number): boolean[] =>
        score(
          model,
          test.map((row) =>
            Object.fromEntries(model.inputs.map((input) => [input.name, change(Number(row[input.name]), input)])),
          ),
        ).results.map(({ fault }) => fault !== null);
      const zScores = changed((value, { groups }) =>
        groups ? (value - groups[0]!.mean) / (groups[0]!.sd || 1) : value,
      );
      const tenfold = changed((value) => 10 * value);
      const { results } = score(model, test);
      for (const key of [task.file, 'all']) {
        if (!byFile.has(key)) byFile.set(key, { refused: [], atypical: [], zScores: [], tenfold: [] });
        const tally = byFile.get(key)!;
        tally.refused.push(...results.map(({ fault }) => fault !== null));
        tally.atypical.push(...results.map(({ atypical }) => atypical === true));
        tally.zScores.push(...zScores);
        tally.tenfold.push(...tenfold);
      }
    }
  }
  console.log('File | Real patients refused | Atypical | Refused as z-scores | Refused at ten times their values');
  for (const [file, tally] of byFile) console.log([file, ...Object.values(tally).map(percent)].join(' | '));
}

/** Leaves out each skin diagnosis in turn. A patient who is refused counts as flagged. */
function onSkin(): void {
  const task = differentials.find(({ file }) => file === 'dermatology.csv')!;
  const known: boolean[] = [];
  const shares = task.groups.map((absent) => {
    const flags = splits.flatMap((split) => {
      const [train, test] = splitOf(task, split);
      const model = modelOf({ ...task, groups: task.groups.filter((group) => group !== absent) }, train);
      const flagged = (rows: Row[]): boolean[] =>
        score(model, rows).differentials!.map(({ fault, atypical }) => fault !== null || atypical === true);
      known.push(...flagged(test.filter((row) => row[task.diagnosis] !== absent)));
      return flagged([...train, ...test].filter((row) => row[task.diagnosis] === absent));
    });
    console.log(`${absent}: ${percent(flags)}`);
    return mean(flags.map(Number));
  });
  console.log(`Left out, on average: ${(100 * mean(shares)).toFixed(1)}%. Known diagnoses: ${percent(known)}`);
}

if (process.argv[2] === 'skin') onSkin();
else onPairs();
