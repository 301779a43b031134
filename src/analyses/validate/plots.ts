import type { ProbabilityCheck } from '../../indices/performance/check.js';
import type { Mark, Plot, Point } from '../../report/plot.js';
import type { IndexValidation, Performance } from '../../validate/result.js';
import { distributionPlot } from '../derive/plots.js';
import { plottedSubgroups } from '../performance/subgroups.js';
import { rocPlot } from '../roc/plots.js';

type Labelled = Performance & { label: string };
type Checked = ProbabilityCheck & { label: string };

export function indexPlots(index: IndexValidation): Plot[] {
  if (!index.auc) return [];
  return [
    ...performancePlots(index, index.name, [{ ...index, label: index.name }]),
    distributionPlot({ ...index, validation: index.n }, index.hasCrss ? index.letters : null),
  ];
}

export function subgroupPlots(index: IndexValidation, by: string): Plot[] {
  const shown = plottedSubgroups(index.subgroups);
  return shown.length > 0 ? performancePlots(index, `${index.name} by ${by}`, shown) : [];
}

function performancePlots({ target }: IndexValidation, name: string, samples: Labelled[]): Plot[] {
  const curves = samples.map(({ label, roc }) => ({ label, points: roc }));
  const calibrated = samples.some(({ calibration }) => calibration);
  return [
    rocPlot({ id: `${name}-roc`, title: `${name}: ROC curve`, curves }),
    ...(calibrated ? [calibrationPlot(name, target, samples), decisionPlot(name, target, samples)] : []),
  ];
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
