// npx tsx bench/studies/verification-coverage.ts [STUDIES]
// Coverage of the default interval beyond the paper's design: other kinds of test, small studies and covariates.

import { countPatterns } from '../../src/accuracy/verification/cohort.js';
import { Correction } from '../../src/accuracy/verification/figures.js';
import { stratify } from '../../src/accuracy/verification/strata.js';
import { percent, proportion } from '../../src/core/wording.js';
import { normalCdf } from '../../src/numeric/normal.js';
import { randomStream } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';
import { tallyAuc } from '../../src/roc/auc.js';
import { firstAtOrAbove } from '../../src/roc/tally.js';

/** Scores are normal, `shift` higher in cases, and positive from 1 up. With `edges` they are cut into grades. */
interface Design {
  name: string;
  people: number;
  prevalence: number;
  shift: number;
  edges?: number[];
  /** The chance that a test-negative is verified. A test-positive's is .8. */
  negatives: number;
  /** A sign, in 60% of cases and 10% of others, that raises a test-negative's chance to .5. */
  sign?: boolean;
}

const usual = { people: 1000, prevalence: 0.15, shift: 1.5 };
const designs: Design[] = [
  ...[0.02, 0.04, 0.06, 0.1, 0.3].map((negatives) => ({ name: 'binary', ...usual, edges: [1], negatives })),
  ...[0.04, 0.1].map((negatives) => ({ name: 'four grades', ...usual, edges: [0, 1, 2], negatives })),
  ...[0.04, 0.1, 0.3].map((negatives) => ({ name: 'continuous', ...usual, negatives })),
  { name: 'continuous, 150 people', people: 150, prevalence: 0.4, shift: 1.5, negatives: 0.3 },
  { name: 'continuous, 60 people, AUC .96', people: 60, prevalence: 0.4, shift: 2.5, negatives: 0.8 },
  { name: 'continuous, prevalence .02', people: 3000, prevalence: 0.02, shift: 2.5, negatives: 0.1 },
  { name: 'binary, with a covariate', ...usual, edges: [1], negatives: 0.04, sign: true },
  { name: 'continuous, with a covariate', ...usual, negatives: 0.04, sign: true },
];

const studies = Number(process.argv[2] ?? 1000);
console.log(
  '| Test | Test-negatives verified | AUC | Its width | Sensitivity | Specificity |\n| --- | --- | --- | --- | --- | --- |',
);
for (const { name, people, prevalence, shift, edges, negatives, sign } of designs) {
  const shares = (centre: number): number[] =>
    [...edges!, 99].map((edge, at) => normalCdf(edge - centre) - normalCdf((edges![at - 1] ?? -99) - centre));
  const area = edges ? tallyAuc({ positives: shares(shift), negatives: shares(0) }) : normalCdf(shift / Math.SQRT2);
  const truths = { auc: area, sensitivity: normalCdf(shift - 1), specificity: normalCdf(1) };
  const covered = { auc: 0, sensitivity: 0, specificity: 0 };
  let width = 0;
  for (let study = 0; study < studies; study++) {
    const draw = samplers(randomStream(1, name, negatives, study));
    const [scores, signs, disease] = [new Float64Array(people), new Float64Array(people), new Int8Array(people)];
    for (let at = 0; at < people; at++) {
      const diseased = Number(draw.uniform() < prevalence);
      const score = draw.normal() + shift * diseased;
      scores[at] = edges ? (edges.findLast((edge) => score >= edge) ?? -9) : score;
      signs[at] = Number(sign === true && draw.uniform() < (diseased ? 0.6 : 0.1));
      disease[at] = draw.uniform() < (score >= 1 ? 0.8 : signs[at] ? 0.5 : negatives) ? diseased : -1;
    }
    const patterns = countPatterns({ scores, disease, covariates: sign ? [signs] : [] });
    const cut = firstAtOrAbove(patterns.scores, 1);
    const correction = Correction.of(stratify(patterns, [cut]), 'beggGreenes')!;
    for (const key of ['auc', 'sensitivity', 'specificity'] as const) {
      const { lower, upper } = correction.figure({ name: key, cut })!;
      covered[key] += Number(lower <= truths[key] && truths[key] <= upper) / studies;
      if (key === 'auc') width += (upper - lower) / studies;
    }
  }
  const [auc, ...others] = Object.values(covered).map((share) => percent(share, 1));
  console.log(`| ${[name, percent(negatives), auc, proportion(width), ...others].join(' | ')} |`);
}
