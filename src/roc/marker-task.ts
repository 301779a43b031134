import type { Task } from '../core/job.js';
import type { Subgroup } from '../data/subgroups.js';
import type { Resampling } from '../numeric/bootstrap.js';
import { randomStream } from '../numeric/random.js';
import { mean, sortedQuantile, standardDeviation } from '../numeric/summary.js';
import { accuracyOf } from './accuracy.js';
import { splitByOutcome } from './auc.js';
import { aucInterval } from './auc-interval.js';
import { type Criterion, chooseRank } from './best-cut.js';
import { rocCurve, thinCurve } from './curve.js';
import { callsByRank, listedRanks } from './cuts.js';
import { delongInterval } from './delong.js';
import type { Marker } from './markers.js';
import type { RocSettings } from './options.js';
import { type CurvePart, partialAuc } from './partial-auc.js';
import type { GroupSummary, MarkerResult } from './result.js';
import { subgroupAucs } from './subgroups.js';
import { firstAtOrAbove, type Tally, tally } from './tally.js';

interface Study {
  codes: Int8Array;
  subgroups: Subgroup[];
  criterion: Criterion;
  settings: RocSettings;
}

export const markerTask: Task<Study, Marker, MarkerResult> = { name: 'ROC marker', run: judgeMarker };

function judgeMarker(study: Study, marker: Marker): MarkerResult {
  const { codes, subgroups, settings } = study;
  const { name, sign } = marker;
  const scores = splitByOutcome(marker.scores, codes);
  const counts = tally(scores);
  return {
    name,
    direction: sign > 0 ? 'higher' : 'lower',
    ...(marker.grades && { grades: marker.grades }),
    positives: summarize(scores.positives, sign),
    negatives: summarize(scores.negatives, sign),
    missing: codes.filter((code, row) => code >= 0 && Number.isNaN(marker.scores[row])).length,
    auc: aucInterval(scores, resamplingFor('auc', settings)),
    delong: delongInterval(scores, settings.level),
    partial: curveParts(settings).map((part) => partialAuc(scores, part, resamplingFor(part.focus, settings))),
    distinctValues: counts.values.length,
    ...judgeCuts(counts, marker, study),
    curve: thinCurve(rocCurve(scores)).map((point) => ({ ...point, cut: point.cut && sign * point.cut })),
    subgroups: subgroupAucs(
      subgroups.map(({ name, rows }) => ({ name, scores: splitByOutcome(marker.scores, codes, rows) })),
      resamplingFor('subgroups', settings),
    ),
  };
}

/** The stream does not depend on the marker, so its limits stay the same when it is renamed or others join it. */
function resamplingFor(purpose: string, { seed, resamples, level }: RocSettings): Resampling {
  return { random: randomStream(seed, 'roc', purpose), resamples, level };
}

function judgeCuts(
  counts: Tally,
  { sign, cut }: Marker,
  { criterion, settings }: Study,
): Pick<MarkerResult, 'best' | 'stated' | 'cuts'> {
  const callsAt = callsByRank(counts);
  const valueAt = (rank: number): number => sign * counts.values[Math.min(rank, counts.values.length - 1)]!;
  const accuracyAt = (rank: number): MarkerResult['cuts'][number] => ({
    cut: valueAt(rank),
    ...callsAt(rank),
    ...accuracyOf(callsAt(rank), settings),
  });
  const chosen = chooseRank(counts, criterion, resamplingFor('cut', settings));
  const middleOf = (ranks: Float64Array): [number, number] => {
    const cuts = ranks.map(valueAt).sort();
    const outside = Math.floor((cuts.length * (1 - settings.level)) / 2);
    return [cuts[outside]!, cuts.at(-1 - outside)!];
  };
  return {
    best: chosen && {
      ...accuracyAt(chosen.rank),
      corrected: accuracyOf(chosen.corrected, settings),
      range: middleOf(chosen.resampled),
      tied: chosen.tied.map(valueAt),
    },
    stated: cut === undefined ? null : { ...accuracyAt(firstAtOrAbove(counts.values, sign * cut)), cut },
    cuts: listedRanks(counts, settings.maxCuts).map(accuracyAt),
  };
}

function curveParts({ partialSpecificity, partialSensitivity }: RocSettings): CurvePart[] {
  const part = (focus: CurvePart['focus'], [a, b = 1]: readonly number[] = []): CurvePart[] =>
    a === undefined ? [] : [{ focus, from: Math.min(a, b), to: Math.max(a, b) }];
  return [...part('specificity', partialSpecificity), ...part('sensitivity', partialSensitivity)];
}

function summarize(scores: Float64Array, sign: number): GroupSummary {
  const values = scores.map((score) => sign * score).sort();
  return {
    n: values.length,
    mean: mean(values),
    sd: values.length > 1 ? standardDeviation(values) : null,
    quartiles: [0, 0.25, 0.5, 0.75, 1].map((share) => sortedQuantile(values, share)),
  };
}
