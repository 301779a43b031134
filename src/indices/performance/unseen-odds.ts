// A derived index's probabilities, checked on patients whom neither its weights nor its curve have seen.

import { inParallel, type Job, type Task } from '../../core/job.js';
import type { Subgroup } from '../../data/subgroups.js';
import type { Resampling } from '../../numeric/bootstrap.js';
import { logit } from '../../numeric/logit.js';
import { randomStream } from '../../numeric/random.js';
import { curveOf, logLikelihoodRatio } from '../../probability/likelihood-ratio.js';
import { hasBothGroups, type Scores } from '../../roc/auc.js';
import { subgroupAucs } from '../../roc/subgroups.js';
import { type CurveSource, fitCurve } from '../evaluation/curve.js';
import type { Derived } from '../evaluation/evaluate.js';
import type { DeriveSettings } from '../options.js';
import { type Sample, scoresOf, subsample } from '../sampling/sample.js';
import { absentGroup, checkProbabilities, type ProbabilityCheck, targetShare, unchecked } from './check.js';
import type { UnseenPerformance } from './result.js';

interface Judged extends CurveSource {
  crossValidation: { outOfFold: { folds: Uint8Array }[] };
}

/**
 * By row of the file, each checked patient's log likelihood ratio, from a curve that was fitted without that patient's
 * fold; NaN for other rows. Gives the reason instead where some fold leaves no curve.
 */
export function unseenLogRatios(
  judged: Judged,
  settings: Pick<DeriveSettings, 'probability'>,
): { logRatios: Float64Array } | { reason: string } {
  const { pair, unseen, crossValidation } = judged;
  const foldOf = new Int8Array(unseen.crss.length);
  for (const [at, fold] of crossValidation.outOfFold[0]!.folds.entries()) foldOf[pair.all.rows[at]!] = fold;
  const logRatios = new Float64Array(foldOf.length).fill(Number.NaN);
  const scored = pair.validation.rows.filter((row) => !Number.isNaN(unseen.crss[row]));
  for (const fold of new Set(Array.from(scored, (row) => foldOf[row]))) {
    const { likelihood } = fitCurve(judged, settings, (row) => foldOf[row] !== fold);
    if (likelihood.kind === 'none') return { reason: 'too few patients are left for a curve once some are set aside' };
    const curve = curveOf(likelihood);
    for (const row of scored) if (foldOf[row] === fold) logRatios[row] = logLikelihoodRatio(curve, unseen.crss[row]!);
  }
  return { logRatios };
}

/** Checks log likelihood ratios at the base rate of these very patients. */
export function checkLogRatios(logRatios: Scores, resampling: Resampling): ProbabilityCheck {
  const prior = logit(targetShare(logRatios).estimate);
  const odds = (group: Float64Array): Float64Array => group.map((logRatio) => logRatio + prior);
  return checkProbabilities(
    { positives: odds(logRatios.positives), negatives: odds(logRatios.negatives) },
    undefined,
    resampling,
  );
}

/** `logRatios` are those of `unseenLogRatios`, for the check of the differential. */
type Checked = { performance: UnseenPerformance; logRatios: Float64Array | null };

export const performanceTask: Task<{ settings: DeriveSettings; subgroups: Subgroup[] }, Judged, Checked> = {
  name: 'check probabilities',
  run({ settings, subgroups }, judged) {
    const { pair, unseen } = judged;
    const resampling = (purpose: string): Resampling => ({
      random: randomStream(settings.seed, 'unseen', purpose),
      resamples: settings.resamples,
    });
    const found = unseenLogRatios(judged, settings);
    const crssOf = (sample: Sample): Scores => scoresOf(sample, (row) => unseen.crss[row]!);
    const check = (sample: Sample): ProbabilityCheck => {
      if (!hasBothGroups(crssOf(sample))) return unchecked(absentGroup(pair, crssOf(sample)));
      if ('reason' in found) return unchecked(found.reason);
      const logRatios = scoresOf(sample, (row) => found.logRatios[row]!);
      return checkLogRatios(logRatios, resampling('brier'));
    };
    const parts = subgroups.map(({ name, rows }) => {
      const members = new Set(rows);
      const sample = subsample(pair.validation, (row) => members.has(row));
      return { name, sample, scores: crssOf(sample) };
    });
    const performance = {
      probabilityCheck: check(pair.validation),
      subgroups: subgroupAucs(parts, resampling('subgroups'))
        .map((subgroup, at) => ({ ...subgroup, ...check(parts[at]!.sample) }))
        .filter(({ positives, negatives }) => positives + negatives > 0),
    };
    return { performance, logRatios: 'reason' in found ? null : found.logRatios };
  },
};

export function unseenPerformance(
  derived: readonly Derived[],
  subgroups: Subgroup[],
  settings: DeriveSettings,
): Job<Checked[]> {
  const items = derived.map(({ pair, unseen: { source, crss, byRepeat }, crossValidation }) => ({
    pair,
    unseen: { source, crss, byRepeat },
    crossValidation: { outOfFold: [{ folds: crossValidation.outOfFold[0]!.folds }] },
  }));
  return inParallel('Checking probabilities', performanceTask, { settings, subgroups }, items);
}
