import { listed } from '../../core/wording.js';
import type { Comparison } from '../../indices/against/result.js';
import type { DeriveResult } from '../../indices/result.js';
import { type Block, details, heading, paragraph, plots } from '../../report/report.js';
import { calibrationPlot, decisionPlot } from '../performance/plots.js';
import { rocPlot } from '../roc/plots.js';
import { addedValueTable, differencesTable, probabilitiesTable, scoresTable } from './tables.js';

/** `unseen` says which patients they were, where the index was derived from the same file. */
export function comparisonBlocks(comparisons: readonly Comparison[] = [], unseen?: string): Block[] {
  const made = comparisons.filter(({ scores }) => scores.length > 0);
  if (made.length === 0) return [];
  return [
    heading('Against other scores'),
    ...(unseen ? [paragraph(unseen)] : []),
    ...made.flatMap((comparison) => [
      scoresTable(comparison),
      differencesTable(comparison),
      ...probabilitiesTable(comparison),
      ...details(addedValueTable(comparison), comparisonPlots(comparison)),
    ]),
  ];
}

export function unseenText({ validationMode, comparisons = [], predictors }: DeriveResult): string {
  const columns = comparisons.flatMap(({ scores }) => scores.filter(({ kind }) => kind === 'column'));
  const names = [...new Set(columns.map(({ name }) => name))];
  const isOffered = (name: string): boolean => predictors.some((predictor) => predictor.name === name);
  const [offered, withheld] = [names.filter(isOffered), names.filter((name) => !isOffered(name))];
  return [
    validationMode === 'holdout'
      ? 'The patients are those of the hold-out.'
      : "Each patient's index comes from a fit that left that patient out. A difference in AUCs has the wider of DeLong's interval and that of Nadeau and Bengio over the folds. The other tests take the scores as fixed.",
    withheld.length > 0 && `No index could use ${listed(withheld, 12, 'or')}.`,
    offered.length > 0 && `An index could itself use ${listed(offered)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function comparisonPlots({ index, target, scores }: Comparison): Block {
  const name = `${index} and other scores`;
  const curves = scores.map(({ name, roc, sensitivity, specificity }) => ({
    label: name,
    points: roc,
    marked: { sensitivity: sensitivity.estimate, specificity: specificity.estimate },
  }));
  const labelled = scores.map((score) => ({
    ...score,
    label: score.calibration ? score.name : `${score.name}, at its cut`,
  }));
  return plots(
    rocPlot({ id: `${name}-roc`, title: `${name}: ROC curves`, curves }),
    ...(scores.some(({ calibration }) => calibration) ? [calibrationPlot(name, target, labelled)] : []),
    decisionPlot(name, target, labelled),
  );
}
