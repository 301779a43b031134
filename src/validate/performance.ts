import {
  absentGroup,
  checkProbabilities,
  type ProbabilityCheck,
  targetShare,
  unchecked,
} from '../indices/performance/check.js';
import { likelihoodOf } from '../model/parts.js';
import type { Index } from '../model/schema.js';
import { meanInterval, type Resampling } from '../numeric/bootstrap.js';
import { logit } from '../numeric/logit.js';
import { mean } from '../numeric/summary.js';
import type { BaseRate } from '../probability/base-rates.js';
import { curveOf, logLikelihoodRatio } from '../probability/likelihood-ratio.js';
import { publishedLogOdds } from '../probability/log-odds.js';
import { hasBothGroups, type Scores } from '../roc/auc.js';
import { plottedCurve } from '../roc/curve.js';
import type { GroupMean, Performance } from './result.js';

/** `scores` are CRSS, or raw where there is no standard. Without a stated base rate, the probabilities take that of these very patients. */
export function performanceOf(
  index: Index,
  scores: Scores,
  stated: BaseRate | undefined,
  resampling: Resampling,
): Performance {
  const likelihood = likelihoodOf(index);
  const published = checkPublishedRisk(index, scores, resampling);
  const measured = {
    crssMeans: index.standard ? groupMeans(index.name, index, scores, [10, -10], resampling) : [],
    rawMeans: index.standard ? [] : groupMeans(index.name, index, scores, null, resampling),
    publishedCalibration: published?.calibration ?? null,
    roc: hasBothGroups(scores) ? plottedCurve(scores) : [],
  };
  const without = (noCalibration: string): Performance => ({ ...measured, ...unchecked(noCalibration) });
  if (!hasBothGroups(scores)) return without(absentGroup(index, scores));
  if (likelihood.kind === 'none' && published) return { ...measured, ...published };
  if (likelihood.kind === 'none')
    return without(`the model has no probabilities for ${index.name} (${likelihood.reason})`);

  const { rbr } = stated ?? { rbr: targetShare(scores).estimate };
  const curve = curveOf(likelihood);
  const predict = (score: number): number => logLikelihoodRatio(curve, score) + logit(rbr);
  // Sorted here and below, so that the order of the rows does not change the resamples.
  const logOdds = { positives: scores.positives.map(predict).sort(), negatives: scores.negatives.map(predict).sort() };
  return { ...measured, ...checkProbabilities(logOdds, stated, resampling) };
}

/** The risks as printed, at no base rate of ours, in the patients whose scores have one. */
function checkPublishedRisk(index: Index, scores: Scores, resampling: Resampling): ProbabilityCheck | null {
  if (!index.publishedRisk) return null;
  const predict = publishedLogOdds(index);
  const [positives, negatives] = [scores.positives, scores.negatives].map((own) =>
    own.map(predict).filter(Number.isFinite).sort(),
  );
  const logOdds = { positives: positives!, negatives: negatives! };
  return hasBothGroups(logOdds) ? checkProbabilities(logOdds, undefined, resampling, true) : null;
}

export function groupMeans(
  name: string,
  { target, contrast }: Index,
  scores: Scores,
  expected: [number, number] | null,
  resampling: Resampling,
): GroupMean[] {
  return [scores.positives, scores.negatives].map((values, at) => ({
    index: name,
    group: at === 0 ? target : contrast,
    n: values.length,
    expected: expected?.[at] ?? null,
    mean: values.length > 0 ? mean(values) : null,
    interval: meanInterval(values.toSorted(), resampling),
  }));
}
