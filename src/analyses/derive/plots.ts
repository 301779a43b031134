import type { IndexResult } from '../../indices/result.js';
import type { Letters } from '../../model/parts.js';
import type { Mark, Plot } from '../../report/plot.js';
import { scoreAxis } from '../lookup/probability-plot.js';

export function distributionPlot(
  {
    name,
    target,
    contrast,
    histogram,
    validation,
  }: Pick<IndexResult, 'name' | 'target' | 'contrast' | 'histogram' | 'validation'>,
  letters: Letters | null,
): Plot {
  const bars = (side: 'target' | 'contrast', label: string, series: number): Mark => ({
    type: 'bars',
    bars: histogram.map((bin) => [bin.from, bin.to, bin[side] / validation[side]]),
    label,
    series,
  });
  return {
    id: `${name}-scores`,
    title: `${name}: scores by group`,
    caption:
      'The patients on whom the index was checked. Where the bars overlap, a score cannot tell the groups apart.',
    x: scoreAxis(letters, [histogram[0]!.from, histogram.at(-1)!.to]),
    y: { label: 'Share of the group' },
    marks: [bars('target', target, 0), bars('contrast', contrast, 1)],
  };
}
