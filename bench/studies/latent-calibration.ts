// npx tsx bench/studies/latent-calibration.ts [DATA SETS]: simulation-based calibration (Talts et al. 2018).
// Parameters are drawn from the prior and data from the parameters. If the prior, the likelihood and the sampler are all
// right, the rank of each true value among its posterior draws is uniform.

import { freeDraws } from '../../src/accuracy/latent/draws.js';
import { fitJob } from '../../src/accuracy/latent/fit.js';
import { type LatentStructure, latentStructures, modelOf } from '../../src/accuracy/latent/model/structure.js';
import { drawPatterns, type Population, paperAssumptions } from '../../src/accuracy/latent/study/population.js';
import { runJob } from '../../src/core/job.js';
import { normalCdf } from '../../src/numeric/normal.js';
import { randomStream } from '../../src/numeric/random.js';
import { type Samplers, samplers } from '../../src/numeric/samplers.js';
import { sum } from '../../src/numeric/summary.js';

const dataSets = Number(process.argv[2] ?? 300);
const people = 200;
/** Few enough, spread over the chains, to be nearly independent. */
const keptDraws = 99;
const bins = 10;

function drawTruth(structure: LatentStructure, random: Samplers): { population: Population; truth: number[] } {
  const prevalence = random.uniform();
  const specificity = [10, 5, 5, 5, 5].map((alpha) => random.beta(alpha, 1));
  const sensitivity = specificity.map((own) => 1 - own * random.uniform());
  const sdIn = (own: LatentStructure): number[] => (structure === own || structure === 'both' ? [random.gamma(1)] : []);
  const [healthySd, diseasedSd] = [sdIn('negatives'), sdIn('positives')];
  const spread = ([sd = 0]: number[]): number[] => [0, sd, sd, sd, sd];
  return {
    population: {
      prevalence,
      healthy: { accuracy: specificity, sd: spread(healthySd) },
      diseased: { accuracy: sensitivity, sd: spread(diseasedSd) },
    },
    truth: [prevalence, ...specificity, ...healthySd, ...sensitivity, ...diseasedSd],
  };
}

/** Pearson's test of equal counts, by the Wilson-Hilferty approximation. */
function uniformityP(counts: number[]): number {
  const expected = sum(counts) / bins;
  const ratio = sum(counts.map((count) => (count - expected) ** 2 / expected)) / (bins - 1);
  const variance = 2 / (9 * (bins - 1));
  return normalCdf((1 - variance - Math.cbrt(ratio)) / Math.sqrt(variance));
}

console.log('| Model | Parameters | Least p | Least p x parameters | Ranks in each tenth, % | Failed checks |');
console.log('| --- | --- | --- | --- | --- | --- |');
for (const structure of latentStructures) {
  const histograms: number[][] = [];
  let failed = 0;
  for (let set = 0; set < dataSets; set++) {
    const random = samplers(randomStream(1, 'calibration', structure, set));
    const { population, truth } = drawTruth(structure, random);
    const model = modelOf(drawPatterns(population, people, random), structure, paperAssumptions);
    const [fit] = runJob(fitJob([{ model, draws: 250 }], set));
    // A fit that failed still counts, as leaving it out would bend the ranks.
    if (!fit!.diagnostics.converged) failed++;
    for (const [at, draws] of freeDraws(model, fit!.draws).entries()) {
      const kept = Array.from(
        { length: keptDraws },
        (_, draw) => draws[Math.floor((draw * draws.length) / keptDraws)]!,
      );
      const rank = kept.filter((draw) => draw < truth[at]!).length;
      histograms[at] ??= new Array(bins).fill(0);
      histograms[at][Math.floor((rank * bins) / (keptDraws + 1))]!++;
    }
  }
  const least = Math.min(...histograms.map(uniformityP));
  const adjusted = Math.min(1, least * histograms.length);
  const shares = histograms[0]!.map(
    (_, bin) => (100 * sum(histograms.map((own) => own[bin]!))) / sum(histograms.flat()),
  );
  const cells = [structure, histograms.length, least.toFixed(3), adjusted.toFixed(2)];
  console.log(`| ${[...cells, shares.map((share) => share.toFixed(1)).join(' '), failed].join(' | ')} |`);
  if (adjusted < 0.05 / latentStructures.length) process.exitCode = 1;
}
