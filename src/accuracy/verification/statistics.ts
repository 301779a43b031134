import { sum } from '../../numeric/summary.js';
import { tallyAuc } from '../../roc/auc.js';
import type { RocPoint } from '../../roc/curve.js';
import type { ByOutcome } from './cohort.js';

/** How many people with each score have the disease, and how many do not, by rank. */
export interface Totals {
  positives: Float64Array;
  negatives: Float64Array;
}

/** An estimator's fit to a cohort. */
export interface Fit {
  totals: Totals;
  /** Whether each stratum's verified patients stand for that stratum, where a smooth curve would pool them. */
  weighted: boolean;
  /** The influence function. From a statistic's gradient: how far one more patient of each pattern and outcome would move it, to first order. */
  influence(derivatives: Totals): ByOutcome;
}

export const cutMeasures = ['sensitivity', 'specificity', 'ppv', 'npv'] as const;
export type CutMeasure = (typeof cutMeasures)[number];

/** `cut` is the first rank that is called positive. */
export type Statistic = { name: 'auc' } | { name: CutMeasure | 'prevalence'; cut: number };

/** True positives, false negatives, false positives and true negatives. */
type Cells = readonly [number, number, number, number];

/** Each statistic but the AUC is the share that some cells of the 2x2 table have of others. */
const shares: Record<CutMeasure | 'prevalence', { part: Cells; whole: Cells }> = {
  sensitivity: { part: [1, 0, 0, 0], whole: [1, 1, 0, 0] },
  specificity: { part: [0, 0, 0, 1], whole: [0, 0, 1, 1] },
  ppv: { part: [1, 0, 0, 0], whole: [1, 0, 1, 0] },
  npv: { part: [0, 0, 0, 1], whole: [0, 1, 0, 1] },
  prevalence: { part: [1, 1, 0, 0], whole: [1, 1, 1, 1] },
};

function countIn(wanted: Cells, { positives, negatives }: Totals, cut: number): number {
  const cells = [
    positives.subarray(cut),
    positives.subarray(0, cut),
    negatives.subarray(cut),
    negatives.subarray(0, cut),
  ];
  return sum(cells.map((cell, at) => (wanted[at] ? sum(cell) : 0)));
}

/** NaN where there is nobody to take a share of. */
export function statisticOf(totals: Totals, statistic: Statistic): number {
  if (statistic.name === 'auc') return tallyAuc(totals);
  const { part, whole } = shares[statistic.name];
  return countIn(part, totals, statistic.cut) / countIn(whole, totals, statistic.cut);
}

/** The statistic's derivative by each total. */
export function gradientOf(totals: Totals, statistic: Statistic): Totals {
  const value = statisticOf(totals, statistic);
  if (statistic.name !== 'auc') {
    const { part, whole } = shares[statistic.name];
    const size = countIn(whole, totals, statistic.cut);
    return byCell(totals, statistic.cut, (cell) => (part[cell]! - value * whole[cell]!) / size);
  }
  const [positives, negatives] = [totals.positives.slice(), totals.negatives.slice()];
  const [diseased, healthy] = [sum(positives), sum(negatives)];
  let [diseasedAbove, healthyBelow] = [diseased, 0];
  for (let rank = 0; rank < positives.length; rank++) {
    const [cases, others] = [positives[rank]!, negatives[rank]!];
    positives[rank] = ((healthyBelow + others / 2) / healthy - value) / diseased;
    negatives[rank] = ((diseasedAbove - cases / 2) / diseased - value) / healthy;
    diseasedAbove -= cases;
    healthyBelow += others;
  }
  return { positives, negatives };
}

/** The derivative by each total of the log of the statistic's denominator: for the AUC, the number of pairs. */
export function logDenominatorGradient(totals: Totals, statistic: Statistic): Totals {
  if (statistic.name === 'auc')
    return byCell(totals, 0, (cell) => 1 / sum(cell < 2 ? totals.positives : totals.negatives));
  const { whole } = shares[statistic.name];
  const size = countIn(whole, totals, statistic.cut);
  return byCell(totals, statistic.cut, (cell) => whole[cell]! / size);
}

function byCell({ positives: { length } }: Totals, cut: number, slope: (cell: number) => number): Totals {
  const twoLevels = (above: number, below: number): Float64Array =>
    new Float64Array(length).fill(slope(above)).fill(slope(below), 0, cut);
  return { positives: twoLevels(0, 1), negatives: twoLevels(2, 3) };
}

export type CurvePoint = Omit<RocPoint, 'cut'>;
