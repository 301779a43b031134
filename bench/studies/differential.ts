// The differential against multinomial cv.glmnet, on unseen patients of five real cohorts:
// npx tsx bench/studies/differential.ts ['{"method":"points"}' [PATTERN OF FILES]]
import { decimal } from '../../src/core/wording.js';
import { derive, score } from '../../src/index.js';
import { clamp, mean, sum } from '../../src/numeric/summary.js';
import { type BenchmarkTask, benchmark, splitsOf } from './benchmark.js';

const [options = '{}', pattern = ''] = process.argv.slice(2);

/** Means over the splits, and the number of patients with no differential, who are given the base rates. */
function run(task: BenchmarkTask): number[] {
  const { diagnosis, groups, predictors, lasso } = task;
  const bySplit = splitsOf(task).map(({ train, test }) => {
    const shareOf = (group: string): number => mean(train.map((patient) => Number(patient[diagnosis] === group)));
    const baseRates = Object.fromEntries(groups.map((group) => [group, shareOf(group)]));
    const byRate = groups
      .map((name) => ({ name, probability: baseRates[name]! }))
      .sort((a, b) => b.probability - a.probability);
    // The bootstrap changes no weight and no probability, so it is kept short.
    const derived = derive(train, { diagnosis, groups, predictors, resamples: 200, ...JSON.parse(options) });
    const differentials = score(derived.model, test, { baseRates }).differentials!;
    const ranked = differentials.map(({ fault, diagnoses }) => (fault ? byRate : diagnoses));
    const ofTruth = ranked.map((own, at) => own.find(({ name }) => name === test[at]![diagnosis])!.probability!);
    return {
      accuracy: mean(ranked.map((own, at) => Number(own[0]!.name === test[at]![diagnosis]))),
      logLoss: mean(ofTruth.map((p) => -Math.log(clamp(p, 1e-5, 1 - 1e-5)))),
      foretold: derived.differential,
      refused: differentials.filter(({ fault }) => fault).length,
    };
  });
  const over = (get: (split: (typeof bySplit)[number]) => number): number => mean(bySplit.map(get));
  return [
    ...[over(({ accuracy }) => accuracy), lasso.accuracy!, over(({ foretold }) => foretold!.accuracy.estimate)],
    ...[over(({ logLoss }) => logLoss), lasso.logLoss!, over(({ foretold }) => foretold!.logLoss.estimate)],
    sum(bySplit.map(({ refused }) => refused)),
  ];
}

const printRow = (name: string, figures: number[]): void =>
  console.log(`| ${[name, ...figures.map((figure, at) => decimal(figure, at < 6 ? 4 : 0))].join(' | ')} |`);

console.log(
  "| Cohort | Accuracy | cv.glmnet | derive's own estimate | Log loss | cv.glmnet | derive's own estimate | Refused |",
);
console.log(`${'| --- '.repeat(8)}|`);
const rows = benchmark.differentials
  .filter(({ file }) => new RegExp(pattern).test(file))
  .map((task) => {
    const figures = run(task);
    printRow(task.file, figures);
    return figures;
  });
printRow(
  'All',
  rows[0]!.map((_, at) => (at < 6 ? mean : sum)(rows.map((row) => row[at]!))),
);
