// Our default probabilities against the plain recipe's, on the real cohorts: npx tsx bench/studies/log-loss.ts [SEED]
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { settleOptions } from '../../src/core/options.js';
import { decimal } from '../../src/core/wording.js';
import { derive, readTable, score } from '../../src/index.js';
import { prepareCohort } from '../../src/indices/cohort/cohort.js';
import { deriveOptions } from '../../src/indices/options.js';
import { pairsOf } from '../../src/indices/sampling/pairs.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { clamp, mean, standardDeviation } from '../../src/numeric/summary.js';
import { rscript, scratch, timeProcess } from '../support.js';

const seed = Number(process.argv[2] ?? 1);
const splits = 30;
const [calibration, validation, test] = [0, 1, 2];
const cohorts = {
  cnp_scales: 'diagnosis',
  cnp_items: 'diagnosis',
  neurocog: 'Dx',
  dermatology: 'diagnosis',
  wdbc: 'Diagnosis',
};

/** A quarter of each group is the test set, and the rest is split 70/30. Both recipes get the same parts. */
function parts(outcome: number[], split: number): number[] {
  const assigned = outcome.map(() => calibration);
  for (const group of [0, 1]) {
    const rows = shuffle(
      [...outcome.keys()].filter((row) => outcome[row] === group),
      randomStream(seed, 'outer', split, group),
    );
    const tested = Math.round(rows.length / 4);
    rows.slice(0, tested + Math.round(0.3 * (rows.length - tested))).forEach((row, at) => {
      assigned[row] = at < tested ? test : validation;
    });
  }
  return assigned;
}

const pairs = [];
for (const [file, diagnosis] of Object.entries(cohorts)) {
  const cohort = prepareCohort(
    await readTable(readFileSync(`../shared/data/${file}.csv`)),
    settleOptions(deriveOptions, { diagnosis }),
  );
  for (const { target, contrast, all } of pairsOf(cohort)) {
    const y = [...all.outcome];
    const x = Array.from(all.rows, (row) => cohort.predictors.map(({ values }) => values[row]!));
    pairs.push({ file, target, contrast, x, y, splits: Array.from({ length: splits }, (_, split) => parts(y, split)) });
  }
}

// R takes minutes, so PLAIN_RESULTS may name a file in which to keep its results for this seed.
const [given, found] = [join(scratch, 'pairs.json'), process.env.PLAIN_RESULTS ?? join(scratch, 'plain.json')];
if (!existsSync(found)) {
  writeFileSync(given, JSON.stringify(pairs));
  timeProcess(rscript, ['bench/peers/plain-recipe.R', given, found]);
}
const plain: Record<'min' | 'oneSe', (number | null)[]>[][] = JSON.parse(readFileSync(found, 'utf8'));

console.log(
  '| Cohort | Pair | Ours | Plain (min) | Difference (SE) | Plain (1se) | Difference (SE) |\n| --- | --- | --- | --- | --- | --- | --- |',
);
const averages = pairs.map(({ file, target, contrast, x, y, splits: allParts }, pair) => {
  const rows = x.map((values, row) => ({
    ...Object.fromEntries(values.map((value, at) => [`x${at}`, value])),
    dx: y[row] ? 'A' : 'B',
  }));
  const losses = allParts.map((part, split) => {
    const rbr = mean(y.filter((_, row) => part[row] !== test));
    const known = rows.flatMap((row, at) =>
      part[at] === test ? [] : [{ ...row, part: part[at] ? 'validation' : 'calibration' }],
    );
    const { model } = derive(known, { diagnosis: 'dx', splitColumn: 'part', repeats: 1, resamples: 200, seed: split });
    const [held, truth] = [rows.filter((_, at) => part[at] === test), y.filter((_, at) => part[at] === test)];
    const ours =
      model.indices.length === 0
        ? held.map(() => rbr)
        : score(model, held, { rbr }).results.map(({ status, probability }) =>
            status === 'scored' ? (probability ?? rbr) : null,
          );
    const recipes = [ours, plain[pair]![split]!.min, plain[pair]![split]!.oneSe];
    // Nobody is imputed, so the test patients are those whom every recipe can score.
    const scored = [...truth.keys()].filter((at) => recipes.every((p) => p[at] !== null));
    return recipes.map((p) =>
      mean(scored.map((at) => -Math.log(clamp(truth[at] ? p[at]! : 1 - p[at]!, 1e-5, 1 - 1e-5)))),
    );
  });
  const means = [0, 1, 2].map((recipe) => mean(losses.map((loss) => loss[recipe]!)));
  const against = (recipe: number): string => {
    const differences = losses.map((loss) => loss[0]! - loss[recipe]!);
    const error = standardDeviation(differences) / Math.sqrt(splits);
    return `${decimal(means[recipe]!, 3)} | ${decimal(mean(differences), 3)} (${decimal(error, 3)})${mean(differences) > 2 * error ? ' worse' : ''}`;
  };
  console.log(`| ${file} | ${target}, ${contrast} | ${decimal(means[0]!, 3)} | ${against(1)} | ${against(2)} |`);
  return means;
});
const [ours, min, oneSe] = [0, 1, 2].map((recipe) => mean(averages.map((means) => means[recipe]!))) as [
  number,
  number,
  number,
];
console.log(
  `| All | Mean | ${[ours, min, ours - min, oneSe, ours - oneSe].map((value) => decimal(value, 3)).join(' | ')} |`,
);
