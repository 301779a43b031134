// The paper's marker is log-normal. Only ranks count, so its logarithm serves.
import { normalCdf, normalQuantile } from '../../../numeric/normal.js';
import type { Random } from '../../../numeric/random.js';
import { increasingRoot } from '../../../numeric/root.js';
import { samplers } from '../../../numeric/samplers.js';
import { tallyAuc } from '../../../roc/auc.js';
import { tally } from '../../../roc/tally.js';
import { byOutcome, type Cohort, inStrata } from '../cohort.js';
import type { VerificationCondition } from './design.js';

/** .954 for an AUC of .750. The paper states a shift of 1, which gives .760 and not its tables. */
const shiftFor = (auc: number): number => Math.SQRT2 * normalQuantile(auc);

export interface Truth {
  auc: number;
  /** The area under the curve through the deciles, which is what the paper's estimator aims at. */
  decileAuc: number;
  sensitivity: number;
}

export function truthOf({ auc, prevalence, normalCases, negativeDeciles }: VerificationCondition): Truth {
  const casesBelow = (x: number): number =>
    normalCases * normalCdf(x) + (1 - normalCases) * normalCdf(x - shiftFor(auc));
  const edges = Array.from({ length: 11 }, (_, at) =>
    increasingRoot((x) => prevalence * casesBelow(x) + (1 - prevalence) * normalCdf(x) - at / 10, -30, 30),
  );
  const byDecile = (below: (x: number) => number): number[] =>
    edges.slice(1).map((edge, at) => below(edge) - below(edges[at]!));
  return {
    auc: normalCases / 2 + (1 - normalCases) * auc,
    decileAuc: tallyAuc({ positives: byDecile(casesBelow), negatives: byDecile(normalCdf) }),
    sensitivity: 1 - casesBelow(edges[negativeDeciles]!),
  };
}

/** Steps A and B of the paper: one study, in the deciles of its own marker. */
export function drawStudy(
  { people, prevalence, auc, normalCases, chances }: VerificationCondition,
  random: Random,
): Cohort {
  const [draw, shift] = [samplers(random), shiftFor(auc)];
  const cases = draw.binomial(people, prevalence);
  const markers = new Float64Array(people);
  for (let at = 0; at < people; at++)
    markers[at] = draw.normal() + (at < cases && draw.uniform() >= normalCases ? shift : 0);
  const {
    values: scores,
    positives,
    negatives,
  } = tally({ positives: markers.subarray(0, cases), negatives: markers.subarray(cases) });
  const starts = chances.map((_, at) => Math.round((at * scores.length) / 10));
  const rank = new Int32Array(scores.length).map((_, at) => at);
  const cohort = inStrata({ scores, rank, covariates: [], ...byOutcome(scores.length) }, starts);
  for (let at = 0; at < scores.length; at++) {
    if (draw.uniform() < chances[cohort.stratum[at]!]!)
      [cohort.diseased[at], cohort.healthy[at]] = [positives[at]!, negatives[at]!];
    else cohort.unverified[at] = positives[at]! + negatives[at]!;
  }
  return cohort;
}
