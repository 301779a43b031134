// The plots that derivation, validation and comparison share.
import type { ProbabilityCheck } from '../../indices/performance/check.js';
import type { IndexResult } from '../../indices/result.js';
import type { Letters } from '../../model/parts.js';
import type { Mark, Plot, Point } from '../../report/plot.js';
import { scoreAxis } from '../lookup/probability-plot.js';

type Checked = ProbabilityCheck & { label: string };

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

export function calibrationPlot(name: string, target: string, samples: Checked[]): Plot {
  const alone = samples.length === 1;
  const marks = samples.flatMap(({ label, calibration }, series): Mark[] => {
    if (!calibration) return [];
    const { curve, bins } = calibration;
    const dots = alone || curve.length === 0 ? bins : [];
    return [
      { type: 'band', points: curve.map(({ predicted, lower, upper }) => [predicted, lower, upper]), series },
      { type: 'line', points: curve.map(({ predicted, observed }) => [predicted, observed]), series, label },
      { type: 'dots', points: dots.map(({ predicted, observed }) => [predicted, observed.estimate]), series },
    ];
  });
  return {
    id: `${name}-calibration`,
    title: `${name}: calibration`,
    caption: `Right probabilities follow the dashed line. The curve is a smooth fit in its 95% band${alone ? ', and each dot is a group of patients with similar probabilities' : ''}.`,
    x: { label: `Predicted probability of ${target}`, domain: [0, 1] },
    y: { label: 'Share who have it', domain: [0, 1] },
    aspect: 1,
    marks: [{ type: 'line', points: [0, 1].map((end) => [end, end]), dashed: true, thin: true }, ...marks],
  };
}

export function decisionPlot(name: string, target: string, samples: Checked[]): Plot {
  // At a threshold of 1%, treating everyone gains the base rate, less a hundredth at most.
  const top = 1.05 * Math.max(...samples.map(({ decisionCurve }) => (decisionCurve[0]?.treatAll ?? 0) + 0.01));
  const marks = samples.flatMap(({ label, decisionCurve }, series): Mark[] => {
    const line = (key: 'netBenefit' | 'treatAll'): Point[] =>
      decisionCurve.map((point) => [point.threshold, point[key]]);
    return [
      { type: 'line', points: line('treatAll'), dashed: true, thin: true, series },
      { type: 'line', points: line('netBenefit'), series, label },
    ];
  });
  return {
    id: `${name}-decisions`,
    title: `${name}: decision curve`,
    caption: `The threshold is the probability from which you would treat a patient as having ${target}. The index helps where its line lies above both dashed ones: treating everyone so (sloping) and nobody (level).`,
    x: { label: 'Threshold probability', domain: [0, 1] },
    y: { label: 'Net benefit', domain: [-top / 6, top] },
    marks: [{ type: 'rule', y: 0 }, ...marks],
  };
}
