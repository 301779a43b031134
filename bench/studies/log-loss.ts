// Our indices against cv.glmnet, on unseen patients of 40 real pairs of diagnoses:
// npx tsx bench/studies/log-loss.ts ['{"method":"lasso"}' [PATTERN OF FILES]]
import { decimal } from '../../src/core/wording.js';
import { mean } from '../../src/numeric/summary.js';
import { type BenchmarkTask, benchmark, type PairFigures, pooled, runPair } from './benchmark.js';

const [options = '{}', pattern = ''] = process.argv.slice(2);
const tasks = benchmark.pairs.filter(({ file }) => new RegExp(pattern).test(file));

function printRow(name: string, ours: PairFigures, of: BenchmarkTask[]): void {
  const peer = (key: 'auc' | 'logLoss'): number => mean(of.map(({ lasso }) => lasso[key]!));
  const means = [ours.auc, peer('auc'), ours.logLoss, peer('logLoss')].map((value) => decimal(value, 4));
  const counts = [ours.patients, ours.underHundredth, ours.underThousandth, ours.noProbability];
  console.log(`| ${[name, ...means, ...counts].join(' | ')} |`);
}

console.log('| Pair | AUC | cv.glmnet | Log loss | cv.glmnet | Patients | Under .01 | Under .001 | No probability |');
console.log(`${'| --- '.repeat(9)}|`);
const figures = tasks.map((task) => {
  const ours = runPair(task, JSON.parse(options));
  printRow(`${task.file}: ${task.groups.join(', ')}`, ours, [task]);
  return ours;
});
printRow('All', pooled(figures), tasks);
