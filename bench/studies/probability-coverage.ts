// How often the default 95% interval holds a new patient's true probability, given the saved index's score, and how
// often noise beats chance: npx tsx bench/studies/probability-coverage.ts coverage|noise [COHORTS [SIZES [SHAPES]]]
import { percent } from '../../src/core/wording.js';
import { toCrss } from '../../src/crss/crss.js';
import { beatsChance } from '../../src/indices/cautions.js';
import { derive } from '../../src/indices/derive.js';
import { inverseLogit } from '../../src/numeric/logit.js';
import { type Random, randomStream } from '../../src/numeric/random.js';
import { dot } from '../../src/numeric/summary.js';
import { evidenceAt } from '../../src/probability/evidence.js';
import { normal, type Population, populations } from './score-populations.js';

const [study = 'coverage', count, groupSizes = '20,50,200', pattern = ''] = process.argv.slice(2);
const cohorts = Number(count ?? (study === 'noise' ? 400 : 100));
const sizes = groupSizes.split(',').map(Number);
const modes = ['holdout', 'cross'] as const;
type Mode = (typeof modes)[number];

function derived(population: Population, size: number, validation: Mode, random: Random) {
  const rows = Array.from({ length: 2 * size }, (_, at) => ({
    dx: at < size ? 'A' : 'B',
    ...Object.fromEntries(population.draw(at < size, random).map((value, j) => [`x${j}`, value])),
  }));
  const predictors = Object.keys(rows[0]!).slice(1);
  const { indices } = derive(rows, { diagnosis: 'dx', predictors, validation, resamples: 200 });
  return { predictors, index: indices[0] };
}

function coverage(population: Population, size: number, validation: Mode): { share: number; width: number } {
  const random = randomStream(1, 'coverage', size, validation);
  let [covered, given, width] = [0, 0, 0];
  for (let cohort = 0; cohort < cohorts; cohort++) {
    const { predictors, index } = derived(population, size, validation, random);
    if (!index || index.likelihood.kind === 'none') continue;
    const weights = predictors.map((name) => index.weights[name] ?? 0);
    for (let patient = 0; patient < 50; patient++) {
      const values = population.draw(patient % 2 === 0, random);
      const truth = inverseLogit(population.logRatio(weights, values));
      const found = evidenceAt(index.likelihood, toCrss(dot(weights, values), index), 0.5);
      covered += Number(found.probabilityLower! <= truth && truth <= found.probabilityUpper!);
      width += found.probabilityUpper! - found.probabilityLower!;
      given++;
    }
  }
  return { share: covered / given, width: width / given };
}

function noise(size: number, validation: Mode): number {
  const random = randomStream(1, 'noise', size, validation);
  const indices = Array.from({ length: cohorts }, () => derived(normal(0, 1), size, validation, random).index);
  return indices.filter((index) => index && beatsChance(index)).length;
}

for (const size of sizes) {
  for (const validation of modes) {
    const cell = `${size} a group, ${validation}`;
    if (study === 'noise') {
      console.log(`${cell}: noise beat chance in ${noise(size, validation)} of ${cohorts} cohorts`);
      continue;
    }
    for (const [name, variants] of Object.entries(populations)) {
      if (!new RegExp(pattern).test(name)) continue;
      const found = variants.map((one) => coverage(one, size, validation));
      const figures = found.map(({ share, width }) => `${percent(share, 1)} (width ${width.toFixed(2)})`);
      console.log(`${cell}, ${name}: ${figures.join(', ')}`);
    }
  }
}
