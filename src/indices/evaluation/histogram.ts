import { clamp, sortedQuantile } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';

export interface HistogramBin {
  from: number;
  to: number;
  target: number;
  contrast: number;
}

/** Each group's count in bins of CRSS. The outer bins also take the rare scores beyond them. */
export function histogram({ positives, negatives }: Scores): HistogramBin[] {
  const sorted = Float64Array.from([...positives, ...negatives]).sort();
  const [least, greatest] = [Math.min(-10, sortedQuantile(sorted, 0.002)), Math.max(10, sortedQuantile(sorted, 0.998))];
  const wanted = (greatest - least) / clamp(Math.sqrt(2 * sorted.length), 10, 30);
  const unit = 10 ** Math.floor(Math.log10(wanted));
  const width = unit * [1, 2, 2.5, 5, 10].find((step) => step * unit >= wanted)!;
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
  return bins;
}
