import { leastPatients } from '../../data/few.js';
import { clamp, sortedQuantile } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';

export interface HistogramBin {
  from: number;
  to: number;
  target: number;
  contrast: number;
}

/**
 * Each group's count in bins of CRSS, or in bins of raw scores that are known to a `step`. The outer bins also take
 * the rare scores beyond them.
 */
export function histogram({ positives, negatives }: Scores, step?: number, leastRows = leastPatients): HistogramBin[] {
  const sorted = Float64Array.from([...positives, ...negatives]).sort();
  const tail = clamp((leastRows - 1) / (sorted.length - 1), 0.002, 0.5);
  const [low, high] = [sortedQuantile(sorted, tail), sortedQuantile(sorted, 1 - tail)];
  const [least, greatest] = step ? [low, high] : [Math.min(-10, low), Math.max(10, high)];
  const wanted = Math.max(step ?? 0, (greatest - least) / clamp(Math.sqrt(2 * sorted.length), 10, 30));
  const unit = 10 ** Math.floor(Math.log10(wanted));
  // Bins of 2.5 would hold two whole totals and three by turns.
  const width = unit * (step ? [1, 2, 5, 10] : [1, 2, 2.5, 5, 10]).find((times) => times * unit >= wanted)!;
  const first = Math.floor(least / width);
  const bins = Array.from({ length: Math.floor(greatest / width) - first + 1 }, (_, at) => ({
    from: (first + at) * width,
    to: (first + at + 1) * width,
    target: 0,
    contrast: 0,
  }));
  const binOf = (crss: number): HistogramBin => bins[clamp(Math.floor(crss / width) - first, 0, bins.length - 1)]!;
  for (const crss of positives) binOf(crss).target++;
  for (const crss of negatives) binOf(crss).contrast++;
  return withoutThinEnd(withoutThinEnd(bins, leastRows).reverse(), leastRows).reverse();
}

/** The last bin must hold several patients, or it would show the extreme ones' scores and diagnoses. */
function withoutThinEnd(bins: HistogramBin[], leastRows: number): HistogramBin[] {
  while (bins.length > 1 && bins.at(-1)!.target + bins.at(-1)!.contrast < leastRows) {
    const { target, contrast } = bins.pop()!;
    bins.at(-1)!.target += target;
    bins.at(-1)!.contrast += contrast;
  }
  return bins;
}
