import type { ProbabilityCheck } from '../../indices/performance/check.js';
import { type Block, plots } from '../../report/report.js';
import type { RocPoint } from '../../roc/curve.js';
import { calibrationPlot } from '../performance/plots.js';
import { rocPlot } from '../roc/plots.js';
import { mostTold, type Named } from './index-results.js';

type Plotted = Named & ProbabilityCheck & { roc: Omit<RocPoint, 'cut'>[] };

/** A journal takes few figures, so a few indices share one of ROC curves and one of calibration. */
export function overviewPlots(indices: readonly Plotted[]): Block[] {
  if (indices.length < 2 || indices.length > mostTold) return [];
  const labelled = indices.filter(({ roc }) => roc.length > 0).map((index) => ({ ...index, label: index.name }));
  if (labelled.length === 0) return [];
  const key = `${indices.map(({ name, target, contrast }) => `${name}: ${target} versus ${contrast}`).join('; ')}.`;
  const curves = rocPlot({
    id: 'all-roc',
    title: 'ROC curves of the indices',
    curves: labelled.map(({ label, roc }) => ({ label, points: roc })),
  });
  const calibration = calibrationPlot('all', "the pair's first diagnosis", labelled);
  return [
    plots(
      { ...curves, caption: `${curves.caption} ${key}` },
      ...(labelled.some((index) => index.calibration)
        ? [
            {
              ...calibration,
              title: 'Calibration of the indices',
              caption: `Right probabilities follow the dashed line. Each index's own figure has its 95% band. ${key}`,
              marks: calibration.marks.filter(({ type }) => type !== 'band'),
            },
          ]
        : []),
    ),
  ];
}

/** The ids of the figures of one kind for a paper: the shared one, or those of a single index. */
export function figuresFor(indices: readonly Named[], ...kinds: ('roc' | 'calibration' | 'decisions')[]): string[] {
  return kinds.map((kind) => `Figure ${indices.length === 1 ? indices[0]!.name : 'all'}-${kind}`);
}
