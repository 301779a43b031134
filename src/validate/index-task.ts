import type { Task } from '../core/job.js';
import { rawAt, toCrss } from '../crss/crss.js';
import type { Subgroup } from '../data/subgroups.js';
import { histogram } from '../indices/evaluation/histogram.js';
import { noticeTexts } from '../model/notices.js';
import type { Letters } from '../model/parts.js';
import type { FallibleDiagnosis, StandardIndex } from '../model/schema.js';
import type { Resampling } from '../numeric/bootstrap.js';
import { randomStream } from '../numeric/random.js';
import { wilsonInterval } from '../numeric/wilson.js';
import type { BaseRate } from '../probability/base-rates.js';
import { cutStatistics } from '../probability/cuts.js';
import { hasBothGroups, type Scores, splitByOutcome } from '../roc/auc.js';
import { aucInterval } from '../roc/auc-interval.js';
import { subgroupAucs } from '../roc/subgroups.js';
import { absentGroup, groupMeans, performanceOf } from './performance.js';
import type { CutCheck, GroupMean, IndexValidation } from './result.js';
import type { IndexSample } from './sample.js';

interface Shared {
  subgroups: Subgroup[];
  seed: number;
  resamples: number;
}

export interface IndexCase {
  index: StandardIndex;
  letters: Letters;
  sample: IndexSample;
  baseRate: BaseRate | undefined;
  fallibleDiagnosis: FallibleDiagnosis | undefined;
}

export const indexTask: Task<Shared, IndexCase, IndexValidation> = { name: 'validate index', run: validateIndex };

function validateIndex(
  { subgroups, seed, resamples }: Shared,
  { index, letters, sample, baseRate }: IndexCase,
): IndexValidation {
  const { name, target, contrast } = index;
  const { crss, codes, rows, unscored, extrapolated } = sample;
  const resampling = (purpose: string): Resampling => ({ random: randomStream(seed, 'validate', purpose), resamples });
  const scores = splitByOutcome(crss, codes);
  const complete = hasBothGroups(scores);
  const parts = subgroups.map((subgroup) => ({
    name: subgroup.name,
    scores: splitByOutcome(crss, codes, subgroup.rows),
  }));
  return {
    name,
    target,
    contrast,
    letters,
    notices: noticeTexts(index),
    n: { target: scores.positives.length, contrast: scores.negatives.length },
    rows,
    unscored,
    extrapolated,
    auc: complete ? aucInterval(scores, resampling('auc')) : null,
    noAuc: complete ? null : absentGroup(index, scores),
    ...performanceOf(index, scores, baseRate, resampling('means')),
    subindexMeans: subindexMeans(index, sample, resampling('subindices')),
    cuts: complete ? checkCuts(index, scores) : [],
    histogram: complete ? histogram(scores) : [],
    subgroups: subgroupAucs(parts, resampling('subgroups'))
      .map((subgroup, at) => ({
        ...subgroup,
        ...performanceOf(index, parts[at]!.scores, baseRate, resampling('means')),
      }))
      .filter(({ positives, negatives }) => positives + negatives > 0),
  };
}

/** A subindex was scaled to 10 in its own group and 0 in the other. */
function subindexMeans(index: StandardIndex, { sides, codes }: IndexSample, resampling: Resampling): GroupMean[] {
  return index.standard.subindices.flatMap(({ name, side, standard }) => {
    if (!standard) return [];
    const scores = splitByOutcome(
      sides[side].map((raw) => toCrss(raw, standard)),
      codes,
    );
    return groupMeans(name, index, scores, side === 'target' ? [10, 0] : [0, 10], resampling);
  });
}

export const checkedCuts = [20, 10, 0, -10, -20];

/** A cut is the raw score that the lookup table prints. */
function checkCuts(index: StandardIndex, { positives, negatives }: Scores): CutCheck[] {
  return checkedCuts.map((crss) => {
    const cut = toCrss(rawAt(crss, index.standard), index.standard);
    const { sensitivity, specificity } = cutStatistics(index.evidence?.cuts, crss, null);
    return {
      crss,
      sensitivity: wilsonInterval(positives.filter((score) => score >= cut).length, positives.length),
      specificity: wilsonInterval(negatives.filter((score) => score < cut).length, negatives.length),
      modelSensitivity: sensitivity,
      modelSpecificity: specificity,
    };
  });
}
