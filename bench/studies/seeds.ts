// How far the seed moves a patient's probability in a small cohort: npx tsx bench/studies/seeds.ts
import { readFileSync } from 'node:fs';
import { derive, readTable, score } from '../../src/index.js';
import { median } from '../../src/numeric/summary.js';

const cohort = await readTable(readFileSync('../shared/data/cnp_scales.csv'));
const groups = ['SCHZ', 'BIPOLAR'];
const column = cohort.columns.findIndex(({ name }) => name === 'diagnosis');
const bySeed = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => {
  const { model } = derive(cohort, { diagnosis: 'diagnosis', groups, seed, resamples: 200 });
  return score(model, cohort, { rbr: 0.5 }).results;
});
const spans = cohort.rows.flatMap((cells, row) => {
  const own = bySeed.flatMap((results) => results[row]!.probability ?? []);
  return groups.includes(String(cells[column])) && own.length === 8 ? Math.max(...own) - Math.min(...own) : [];
});
console.log(`Of ${spans.length} patients: median ${median(spans).toFixed(3)}, most ${Math.max(...spans).toFixed(3)}`);
