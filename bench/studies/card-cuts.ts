// Do a card's printed sensitivities and specificities hold for that card in new patients?
// npx tsx bench/studies/card-cuts.ts [DRAWS]
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { decimal, percent } from '../../src/core/wording.js';
import { derive, score, table } from '../../src/index.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { mean } from '../../src/numeric/summary.js';
import { benchmark, type Patient, splitsOf } from './benchmark.js';

const draws = Number(process.argv[2] ?? 12);
const adult = Papa.parse<Patient>(readFileSync('../shared/data/adult.csv', 'utf8'), {
  header: true,
  dynamicTyping: true,
  preview: 4000,
}).data;
const cohorts = [
  ...benchmark.pairs
    .filter(({ rows }) => rows > 560)
    .map((task) => ({ ...task, patients: Object.values(splitsOf(task)[0]!).flat() })),
  { file: 'adult.csv', diagnosis: 'Over50K', groups: ['1', '0'], predictors: undefined, patients: adult },
];

console.log('| Cohort | Lines | Mean error | Root mean square error | Within the interval |');
console.log(`${'| --- '.repeat(5)}|`);
const everything = cohorts.flatMap(({ file, diagnosis, groups, predictors, patients }) =>
  [3, 5].flatMap((maxPredictors) => {
    const found = Array.from({ length: draws }, (_, draw) => {
      const mixed = shuffle([...patients], randomStream(draw, 'patients'));
      const [fitted, fresh] = [mixed.slice(0, 150), mixed.slice(150)];
      const options = { diagnosis, groups, predictors, maxPredictors, repeats: 2, resamples: 200 };
      const { model } = derive(fitted, { ...options, method: 'points' });
      const { results } = score(model, fresh);
      const [first, second] = groups.map((group) =>
        results.flatMap(({ raw }, at) => (raw !== null && String(fresh[at]![diagnosis]) === group ? [raw] : [])),
      );
      // Everyone reaches the lowest total, so its row cannot be wrong.
      const rows = table(model, { rbr: 0.5 }).tables[0]!.rows.slice(0, -1);
      return rows.flatMap((row) =>
        (['sensitivity', 'specificity'] as const).flatMap((kind) => {
          const calls =
            kind === 'sensitivity' ? first!.map((raw) => raw >= row.raw) : second!.map((raw) => raw < row.raw);
          const [printed, real] = [row[kind], mean(calls.map(Number))];
          const holds = row[`${kind}Lower`]! <= real && real <= row[`${kind}Upper`]!;
          return printed === null ? [] : [{ error: printed - real, holds }];
        }),
      );
    }).flat();
    print(`${file} | ${maxPredictors}`, found);
    return found;
  }),
);
print('All | ', everything);

function print(name: string, found: { error: number; holds: boolean }[]): void {
  const errors = [mean(found.map(({ error }) => error)), Math.sqrt(mean(found.map(({ error }) => error ** 2)))];
  const within = percent(mean(found.map(({ holds }) => Number(holds))));
  console.log(`| ${name} | ${errors.map((error) => decimal(error, 3)).join(' | ')} | ${within} |`);
}
