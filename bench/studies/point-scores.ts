// Point scores on unseen patients of real cohorts: npx tsx bench/studies/point-scores.ts [others]
// By default the 11 pairs that have the peers' figures; with `others`, the remaining 29.
// REPEATS sets the cross-validation's repeats, which shape the probabilities but not the cards.
import { proportion } from '../../src/core/wording.js';
import { mean } from '../../src/numeric/summary.js';
import { benchmark, pooled, runPair } from './benchmark.js';

const repeats = process.env.REPEATS ? Number(process.env.REPEATS) : undefined;
const tasks = benchmark.pairs.filter(({ fasterRisk }) => !fasterRisk === (process.argv[2] === 'others'));
const peers = (task: (typeof tasks)[number]): (number | undefined)[] => [
  task.fasterRisk?.auc,
  task.fasterRisk?.logLoss,
  task.autoScore?.auc,
  task.lasso.auc,
  task.lasso.logLoss,
];
const print = (name: string, figures: (number | undefined)[]): void =>
  console.log(
    `| ${name} | ${figures.map((figure) => (Number.isFinite(figure) ? proportion(figure!, 3) : '')).join(' | ')} |`,
  );

console.log(
  "| Pair | AUC | Log loss | FasterRisk's AUC | Its log loss | AutoScore's AUC | glmnet's AUC | Its log loss |",
);
console.log(`|${' --- |'.repeat(8)}`);
const found = tasks.map((task) => {
  const figures = runPair(task, { method: 'points', repeats });
  print(`${task.file}: ${task.groups.join(', ')}`, [figures.auc, figures.logLoss, ...peers(task)]);
  return figures;
});
const all = pooled(found);
print('Mean', [all.auc, all.logLoss, ...peers(tasks[0]!).map((_, at) => mean(tasks.map((task) => peers(task)[at]!)))]);
console.log(
  `\nOf ${all.patients} unseen patients, the true diagnosis was given under .01 for ${all.underHundredth} and under .001 for ${all.underThousandth}; ${all.noProbability} got no probability.`,
);
