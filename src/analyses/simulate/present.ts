// What the reports of all simulations share.

import type { Figure } from '../../accuracy/simulation/figures.js';
import type { SimulationRun } from '../../accuracy/simulation/simulation.js';
import type { Failures } from '../../accuracy/simulation/summaries.js';
import { counted, percent, proportion, withThousands } from '../../core/wording.js';
import { type Block, note } from '../../report/report.js';
import { type Field, numberField } from '../../report/table.js';

/** `48 conditions, 500,000 replicates each, seed 1`. */
export function runSubtitle({ replicates, seed }: SimulationRun, conditions: number): string {
  return `${counted(conditions, 'condition')}, ${counted(replicates, 'replicate')}${conditions > 1 ? ' each' : ''}, seed ${seed}`;
}

/** The figure for a reader, and the figure with its Monte Carlo error for a spreadsheet. */
export function figureField<Row>(
  header: string,
  get: (row: Row) => Figure | null | undefined,
  format: (value: number) => string = proportion,
): Field<Row> {
  return {
    ...numberField(header, (row: Row) => get(row)?.value, format),
    dataHeaders: [header, `${header} Monte Carlo error`],
    data: (row) => [get(row)?.value ?? null, get(row)?.error ?? null],
  };
}

/** A table's note on the largest Monte Carlo errors among its means and among its shares, such as coverage. */
export function errorNote(means: (Figure | null | undefined)[], shares: (Figure | null | undefined)[]): string {
  const largest = (figures: typeof means): number =>
    figures.reduce((most, figure) => Math.max(most, figure?.error ?? -1), -1);
  const [ofMean, ofShare] = [largest(means), largest(shares)];
  const parts = [
    ...(ofMean < 0 ? [] : [`${proportion(ofMean, 4)} for a mean`]),
    ...(ofShare < 0 ? [] : [`${(100 * ofShare).toFixed(2)} points for a percentage`]),
  ];
  return parts.length === 0
    ? 'There are too few replicates for Monte Carlo errors.'
    : `The largest Monte Carlo error is ${parts.join(' and ')}.`;
}

/** A caution where any replicate failed, and otherwise nothing. */
export function failureNotes(conditions: readonly Failures[]): Block[] {
  const counts = new Map<string, number>();
  for (const { reason, count } of conditions.flatMap(({ reasons }) => reasons))
    counts.set(reason, (counts.get(reason) ?? 0) + count);
  if (counts.size === 0) return [];
  const worst = Math.max(...conditions.map(({ count, n }) => count / n));
  const reasons = [...counts].map(([reason, count]) => `${reason} (${withThousands(count)})`).join('; ');
  return [note('caution', `Some replicates failed, up to ${percent(worst, 1)} in one condition: ${reasons}.`)];
}
