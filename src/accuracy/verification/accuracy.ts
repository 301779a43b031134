import type { Job } from '../../core/job.js';
import { clamp, sum } from '../../numeric/summary.js';
import { thinCurve } from '../../roc/curve.js';
import { bootstrapJob } from './bootstrap.js';
import type { Correction, Figure } from './figures.js';
import { filled } from './gaps.js';
import type { VerificationSettings } from './options.js';
import type { Accuracy, CutName, Measures } from './result.js';
import { type CurvePoint, cutMeasures, type Statistic, type Totals } from './statistics.js';

export type NamedCut = CutName & { rank: number };

type IntervalSettings = Pick<VerificationSettings, 'interval' | 'seed' | 'resamples'>;

export function* figuresJob(
  correction: Correction,
  statistics: readonly Statistic[],
  settings: IntervalSettings,
): Job<(Figure | null)[]> {
  const { interval } = settings;
  const methods =
    interval === 'bootstrap' ? yield* bootstrapJob(correction, statistics, settings) : statistics.map(() => interval);
  return statistics.map((statistic, at) => correction.figure(statistic, methods[at]!));
}

/** `byStratum` is the same correction of the coarsened cohort, where that gives the same figures at the cuts sooner. */
export function* accuracyJob(
  correction: Correction,
  cuts: readonly NamedCut[],
  settings: IntervalSettings,
  byStratum?: Correction,
): Job<Accuracy> {
  const placeOf = (rank: number): number => (byStratum ? correction.cohort.starts.indexOf(rank) : rank);
  const atCuts = cuts.flatMap(({ rank }) => cutMeasures.map((name) => ({ name, cut: placeOf(rank) })));
  const area = { name: 'auc' } as const;
  const [auc, ...figures] = byStratum
    ? [...(yield* figuresJob(correction, [area], settings)), ...(yield* figuresJob(byStratum, atCuts, settings))]
    : yield* figuresJob(correction, [area, ...atCuts], settings);
  const measures = cuts.map(
    (_, at) =>
      Object.fromEntries(cutMeasures.map((name, j) => [name, figures[at * cutMeasures.length + j]])) as Measures,
  );
  return {
    auc: auc!,
    cuts: cuts.map(({ cut, label }, at) => ({ cut, label, ...measures[at]! })),
    curves: curvesOf(correction),
  };
}

export function curvesOf(correction: Correction): CurvePoint[][] {
  return correction
    .readings({ name: 'auc' })
    .map(({ filling }) => curveOf(filled(correction.fit, correction.cohort, filling).totals));
}

function curveOf({ positives, negatives }: Totals): CurvePoint[] {
  const [diseased, healthy] = [sum(positives), sum(negatives)];
  const points = [{ sensitivity: 0, specificity: 1 }];
  let [truePositives, falsePositives] = [0, 0];
  for (let rank = positives.length - 1; rank >= 0; rank--) {
    truePositives += positives[rank]!;
    falsePositives += negatives[rank]!;
    points.push({
      sensitivity: clamp(truePositives / diseased, 0, 1),
      specificity: clamp(1 - falsePositives / healthy, 0, 1),
    });
  }
  return thinCurve(points);
}
