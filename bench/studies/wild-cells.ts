// The harm of one slip in a cohort: npx tsx bench/studies/wild-cells.ts [CELLS]
// Each slip is planted in an input that the clean model uses. `as typed` declares the value real, which switches winsorizing off.
import { toTable } from '../../src/data/table.js';
import { derive, InputError, type Model, score } from '../../src/index.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { clamp, mean, sortedQuantile } from '../../src/numeric/summary.js';
import { benchmarkTasks, type Row, splitOf } from './benchmark-tasks.js';

const cells = Number(process.argv[2] ?? 8);
const chosen = ['Schizophrenia,Control', 'SCHZ,CONTROL', 'hyperthyroid,euthyroid', '3=Cirrhosis,1=Hepatitis', 'M,B'];
const slips: Record<string, (text: string) => number> = {
  'x 10': (text) => 10 * Number(text),
  'x 100': (text) => 100 * Number(text),
  '1e6': () => 1e6,
  'no decimal point': (text) => Number(text.replace('.', '')),
};

const harms = new Map<string, { shift: number; loss: number }[]>();
for (const task of benchmarkTasks.pairs.filter(({ groups }) => chosen.includes(groups.join()))) {
  const { diagnosis, groups, predictors } = task;
  const [train, test] = splitOf(task, 0);
  const rbr = mean(train.map((row) => Number(row[diagnosis] === groups[0])));
  const fit = (rows: Row[], keptCodes: number[] = []): Model =>
    derive({ ...toTable(rows), keptCodes }, { diagnosis, groups, predictors, repeats: 1, resamples: 200 }).model;
  const predict = (model: Model): number[] =>
    model.indices.length > 0
      ? score(model, test, { rbr }).results.map(({ probability }) => probability ?? rbr)
      : test.map(() => rbr);
  const logLoss = (p: number[]): number =>
    mean(p.map((own, at) => -Math.log(clamp(test[at]![diagnosis] === groups[0] ? own : 1 - own, 1e-5, 1))));
  const clean = fit(train);
  const before = predict(clean);
  const record = (kind: string, make: () => Model): void => {
    try {
      const after = predict(make());
      const shift = mean(after.map((p, at) => Math.abs(p - before[at]!)));
      harms.set(kind, [...(harms.get(kind) ?? []), { shift, loss: logLoss(after) - logLoss(before) }]);
    } catch (error) {
      // A run that stops by name does no harm.
      if (!(error instanceof InputError)) throw error;
    }
  };
  const rows = shuffle([...train.keys()], randomStream(1, 'slips', task.file)).slice(0, cells);
  for (const [count, at] of rows.entries()) {
    const { name } = clean.inputs[count % clean.inputs.length]!;
    record('row left out', () => fit(train.toSpliced(at, 1)));
    for (const [kind, slip] of Object.entries(slips)) {
      const value = slip(train[at]![name]!);
      if (value === Number(train[at]![name])) continue;
      const slipped = train.with(at, { ...train[at], [name]: String(value) });
      record(kind, () => fit(slipped));
      record(`${kind}, as typed`, () => fit(slipped, [value]));
    }
  }
}

console.log('Slip | Runs | Mean shift in probability: median, worst | Rise in log loss: mean, worst');
for (const [kind, found] of harms) {
  const [shifts, losses] = [found.map(({ shift }) => shift).sort((a, b) => a - b), found.map(({ loss }) => loss)];
  const figures = [sortedQuantile(shifts, 0.5), shifts.at(-1)!, mean(losses), Math.max(...losses)];
  console.log([kind, found.length, ...figures.map((figure) => figure.toFixed(3))].join(' | '));
}
