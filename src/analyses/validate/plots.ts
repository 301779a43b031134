import type { Plot } from '../../report/plot.js';
import type { IndexValidation, Performance } from '../../validate/result.js';
import { calibrationPlot, decisionPlot, distributionPlot } from '../performance/plots.js';
import { plottedSubgroups } from '../performance/subgroups.js';
import { rocPlot } from '../roc/plots.js';

type Labelled = Performance & { label: string };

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
