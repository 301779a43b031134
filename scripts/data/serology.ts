// Writes data/synthetic-serology.csv: 500 patients with a culture and four antibody tests, and no gold standard.
// The truth is `population`. The antibody tests err together, most of all among the diseased.
import { writeFileSync } from 'node:fs';
import { drawPerson, type Population } from '../../src/accuracy/latent/study/population.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';

const tests = ['culture', 'agglutination', 'rapid_igm', 'rapid_igg', 'elisa'];
const population: Population = {
  prevalence: 0.4,
  diseased: { accuracy: [0.6, 0.75, 0.85, 0.9, 0.88], sd: [0, 1.5, 1.5, 1.5, 1.5] },
  healthy: { accuracy: [1, 0.9, 0.8, 0.85, 0.97], sd: [0, 1, 1, 1, 1] },
};
const random = samplers(randomStream(2, 'serology'));
const rows = Array.from({ length: 500 }, (_, row) => {
  const positive = drawPerson(population, random);
  const results = tests.map((_, test) => ((positive >> test) & 1 ? 'pos' : 'neg'));
  return `P${String(row + 1).padStart(3, '0')},${results.join(',')}\n`;
});
writeFileSync('data/synthetic-serology.csv', `id,${tests.join(',')}\n${rows.join('')}`);
