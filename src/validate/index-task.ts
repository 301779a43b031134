import type { Task } from '../core/job.js';
import { toCrss } from '../crss/crss.js';
import type { Subgroup } from '../data/subgroups.js';
import { histogram } from '../indices/evaluation/histogram.js';
import { absentGroup } from '../indices/performance/check.js';
import { aucOfPatients } from '../indices/sampling/repeats.js';
import { noticeTexts } from '../model/notices.js';
import { type Letters, subindicesOf } from '../model/parts.js';
import type { FallibleDiagnosis, Index } from '../model/schema.js';
import type { Resampling } from '../numeric/bootstrap.js';
import { randomStream } from '../numeric/random.js';
import { wilsonInterval } from '../numeric/wilson.js';
import type { BaseRate } from '../probability/base-rates.js';
import { cutStatistics } from '../probability/cuts.js';
import { hasBothGroups, type Scores, splitByOutcome } from '../roc/auc.js';
import { aucInterval } from '../roc/auc-interval.js';
import { subgroupAucs } from '../roc/subgroups.js';
import type { ListedScore } from '../scoring/lookup-scores.js';
import { evidenceScore } from '../scoring/raw-score.js';
import type { CaseCuts } from './cuts.js';
import { groupMeans, performanceOf } from './performance.js';
import type { CutCheck, GroupMean, IndexValidation } from './result.js';
import type { IndexSample } from './sample.js';
import { type SizedSites, validateSites } from './sites.js';

interface Shared {
  subgroups: Subgroup[];
  seed: number;
  resamples: number;
}

export interface IndexCase extends CaseCuts {
  index: Index;
  letters: Letters;
  sample: IndexSample;
  sites: SizedSites;
  baseRate: BaseRate | undefined;
  fallibleDiagnosis: FallibleDiagnosis | undefined;
}

export const indexTask: Task<Shared, IndexCase, IndexValidation> = { name: 'validate index', run: validateIndex };

function validateIndex(
  { subgroups, seed, resamples }: Shared,
  { index, letters, sample, sites, baseRate, scale, cuts }: IndexCase,
): IndexValidation {
  const { name, target, contrast } = index;
  const { codes, rows, repeats, unscored, extrapolated } = sample;
  const resampling = (purpose: string): Resampling => ({ random: randomStream(seed, 'validate', purpose), resamples });
  const scores = splitByOutcome(sample.scores, codes);
  const n = { target: scores.positives.length, contrast: scores.negatives.length };
  const complete = hasBothGroups(scores);
  const parts = subgroups.map((subgroup) => ({
    name: subgroup.name,
    scores: splitByOutcome(sample.scores, codes, subgroup.rows),
  }));
  return {
    name,
    target,
    contrast,
    letters,
    hasCrss: index.standard !== undefined,
    notices: noticeTexts(index),
    n,
    rows,
    unscored,
    extrapolated,
    auc: complete ? aucOfPatients(aucInterval(scores, resampling('auc')), n, repeats.rowsEach) : null,
    noAuc: complete ? null : absentGroup(index, scores),
    ...performanceOf(index, scores, baseRate, resampling('means')),
    subindexMeans: subindexMeans(index, sample, resampling('subindices')),
    cuts: complete ? checkCuts(index, cuts, scores) : [],
    histogram: complete ? histogram(scores, 'step' in scale ? scale.step : undefined, repeats.discreetRows) : [],
    ...validateSites(index, sample, sites, baseRate, () => resampling('site')),
    subgroups: subgroupAucs(parts, resampling('subgroups'))
      .map((subgroup, at) => ({
        ...subgroup,
        ...performanceOf(index, parts[at]!.scores, baseRate, resampling('means')),
      }))
      .filter(({ positives, negatives }) => positives + negatives > 0),
  };
}

/** A subindex was scaled to 10 in its own group and 0 in the other. */
function subindexMeans(index: Index, { sides, codes }: IndexSample, resampling: Resampling): GroupMean[] {
  return subindicesOf(index).flatMap(({ name, side, standard }) => {
    if (!standard) return [];
    const scores = splitByOutcome(
      sides[side].map((raw) => toCrss(raw, standard)),
      codes,
    );
    return groupMeans(name, index, scores, side === 'target' ? [10, 0] : [0, 10], resampling);
  });
}

/** A cut is the raw score that the lookup table prints. */
function checkCuts(index: Index, cuts: readonly ListedScore[], { positives, negatives }: Scores): CutCheck[] {
  return cuts.map(({ raw, crss }) => {
    const cut = evidenceScore(index, raw);
    const { sensitivity, specificity } = cutStatistics(index.evidence?.cuts, crss ?? raw, null);
    return {
      raw,
      crss,
      sensitivity: wilsonInterval(positives.filter((score) => score >= cut).length, positives.length),
      specificity: wilsonInterval(negatives.filter((score) => score < cut).length, negatives.length),
      modelSensitivity: sensitivity,
      modelSpecificity: specificity,
    };
  });
}
