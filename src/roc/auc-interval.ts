import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { settleOptions } from '../core/options.js';
import { resamplesOption } from '../core/values.js';
import { bcaInterval, jackknifeMeans, type Resampling } from '../numeric/bootstrap.js';
import type { Estimate } from '../numeric/estimate.js';
import { tallyAuc } from './auc.js';
import { placements } from './placements.js';
import { resampleArea } from './resample.js';
import { scoreInterval } from './score-interval.js';
import { checkLevel, type GivenScores, toScores } from './scores.js';
import { tally } from './tally.js';

/**
 * The AUC with a BCa bootstrap interval (Efron, 1987), resampled within each group. In a group of under 10, or where
 * the groups barely overlap, it is Newcombe's (2006) score interval, and `method` says so.
 *
 * @param resampling `random` is from `randomStream`; `resamples` is 200 or more; `level` is .95 by default.
 * @example
 * const { estimate, lower, upper } = aucInterval({ positives, negatives }, { random: randomStream(1), resamples: 2000 });
 */
export function aucInterval(given: GivenScores, resampling: Resampling): Estimate {
  const scores = toScores(given);
  const { random, resamples, level = 0.95 } = resampling ?? {};
  if (typeof random?.next !== 'function')
    throw new InputError(message`${mention('random')} must be a stream, such as randomStream(1).`, {
      option: 'random',
    });
  const settled = settleOptions({ resamples: resamplesOption }, { resamples });
  checkLevel(level);
  const counts = tally(scores);
  const [estimate, positives, negatives] = [tallyAuc(counts), scores.positives.length, scores.negatives.length];
  if (canBootstrap(estimate, Math.min(positives, negatives))) {
    const jackknife = Object.values(placements(scores, counts)).map(jackknifeMeans);
    const interval = bcaInterval(estimate, resampleArea(counts, tallyAuc, { random, ...settled }), jackknife, level);
    if (interval) return interval;
  }
  return scoreInterval(estimate, positives, negatives, level);
}

/**
 * A resample holds only the overlap that the sample shows. One patient of the smaller group on the wrong side of the
 * whole other group moves the AUC by 1 / size; a sample with less overlap than that cannot speak for such patients.
 */
function canBootstrap(estimate: number, smallerGroup: number): boolean {
  return smallerGroup >= 10 && smallerGroup * Math.min(estimate, 1 - estimate) >= 1 - 1e-9;
}
