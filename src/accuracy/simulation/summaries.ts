import { byCodePoint } from '../../core/names.js';
import type { BlockSums } from './block-sums.js';
import { type Figure, meanFigure, quantileFigure, rootMeanSquaredError, sdFigure, shareFigure } from './figures.js';
import type { Measure } from './recorder.js';
import { pooled, type Sums } from './tally.js';

/** `n` replicates gave a value. A figure is null where they are too few for it. */
export interface ValueSummary {
  n: number;
  mean: Figure | null;
  sd: Figure | null;
  /** Empty where `n` is 0. */
  quantiles: (Figure & { probability: number })[];
}

export interface ShareSummary {
  n: number;
  count: number;
  share: Figure | null;
}

export interface EstimateSummary extends ValueSummary {
  truth: number;
  bias: Figure | null;
  rmse: Figure | null;
  /** How many replicates gave an interval. The figures below are over these. */
  intervals: number;
  coverage: Figure | null;
  /** The share of intervals that lie wholly below the truth. */
  tooLow: Figure | null;
  width: Figure | null;
}

export interface Failures extends ShareSummary {
  reasons: { reason: string; count: number }[];
}

/** One condition's figures, by the names that were declared to the `Recorder`. */
export interface ConditionSummary<Condition> {
  condition: Condition;
  failed: Failures;
  values: Record<string, ValueSummary>;
  shares: Record<string, ShareSummary>;
  estimates: Record<string, EstimateSummary>;
}

/** Pools one condition's blocks, which are in order. */
export function summarise<Condition>(
  condition: Condition,
  measures: readonly Measure[],
  blocks: readonly BlockSums[],
  replicates: number,
): ConditionSummary<Condition> {
  const summary: ConditionSummary<Condition> = {
    condition,
    failed: failuresIn(blocks, replicates),
    values: {},
    shares: {},
    estimates: {},
  };
  for (const measure of measures) {
    if (measure.kind === 'estimate') summary.estimates[measure.name] = estimateSummary(blocks, measure, measure.truth);
    else if (measure.kind === 'value') summary.values[measure.name] = valueSummary(blocks, measure);
    else summary.shares[measure.name] = shareSummary(sumsOf(blocks, measure.at));
  }
  return summary;
}

function sumsOf(blocks: readonly BlockSums[], tally: number): Sums {
  return blocks.map(({ sums }) => sums.slice(6 * tally, 6 * tally + 6) as Sums).reduce(pooled);
}

function valueSummary(blocks: readonly BlockSums[], { at, quantiles }: Measure): ValueSummary {
  const sums = sumsOf(blocks, at);
  const sorted = Float64Array.from(
    blocks.flatMap(({ kept }) => kept.find(([tally]) => tally === at)?.[1] ?? []),
  ).sort();
  return {
    n: sums[0],
    mean: meanFigure(sums),
    sd: sdFigure(sums),
    quantiles:
      sorted.length === 0
        ? []
        : quantiles.map((probability) => ({ probability, ...quantileFigure(sorted, probability) })),
  };
}

function shareSummary([n, , count]: Sums): ShareSummary {
  return { n, count, share: shareFigure(count, n) };
}

function estimateSummary(blocks: readonly BlockSums[], measure: Measure, truth: number): EstimateSummary {
  const [point, covered, tooLow, width] = [0, 1, 2, 3].map((part) => sumsOf(blocks, measure.at + part));
  const values = valueSummary(blocks, measure);
  return {
    truth,
    ...values,
    bias: values.mean && { ...values.mean, value: values.mean.value - truth },
    rmse: rootMeanSquaredError(point!, truth),
    intervals: covered![0],
    coverage: shareSummary(covered!).share,
    tooLow: shareSummary(tooLow!).share,
    width: meanFigure(width!),
  };
}

function failuresIn(blocks: readonly BlockSums[], replicates: number): Failures {
  const counts = new Map<string, number>();
  let count = 0;
  for (const [reason, times] of blocks.flatMap(({ failures }) => failures)) {
    counts.set(reason, (counts.get(reason) ?? 0) + times);
    count += times;
  }
  const reasons = [...counts].sort((a, b) => b[1] - a[1] || byCodePoint(a[0], b[0]));
  return {
    n: replicates,
    count,
    share: shareFigure(count, replicates),
    reasons: reasons.map(([reason, times]) => ({ reason, count: times })),
  };
}
