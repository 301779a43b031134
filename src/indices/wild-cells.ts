// A slip such as 260 for 26 cannot be told from a real extreme, so neither is allowed to steer a fit.

import { rowNumber } from '../data/table.js';
import { finestStep } from '../model/summarise.js';
import { clamp, sortedPresent } from '../numeric/summary.js';
import type { Cohort } from './cohort/cohort.js';
import { membersOf } from './describe-cohort.js';

/** A cell that was fitted and checked as the nearest of its column's other values. */
export interface WildCell {
  row: number;
  column: string;
}

/** Fewer other values than this say too little of what is usual. */
const leastOthers = 15;

/**
 * Winsorizes the few values at either end that lie beyond a gap of over half the span of the rest. The diagnosis plays
 * no part, so nothing leaks into a validation. `kept` are values that the user says are real.
 */
export function winsorized(values: Float64Array, rows: readonly number[], kept: readonly number[] = []): Float64Array {
  const sorted = sortedPresent(values, rows);
  const most = Math.min(Math.max(2, Math.floor(sorted.length / 200)), Math.floor((sorted.length - leastOthers) / 2));
  if (most < 1) return values;
  // Among a few grades, one that is skipped makes no gap.
  const leastGap = 4 * finestStep(sorted);
  const last = sorted.length - 1;
  const isGap = (gap: number, span: number): boolean => span > 0 && gap > span / 2 && gap > leastGap;
  let [low, high] = [sorted[0]!, sorted[last]!];
  for (let count = 1; count <= most; count++) {
    const [below, above] = [sorted[count]!, sorted[last - count]!];
    if (isGap(below - sorted[count - 1]!, sorted[last - most]! - below)) low = below;
    if (isGap(sorted[last - count + 1]! - above, above - sorted[most]!)) high = above;
  }
  if (low === sorted[0] && high === sorted[last]) return values;
  const held = values.slice();
  for (const row of rows) if (!kept.includes(values[row]!)) held[row] = clamp(values[row]!, low, high);
  return held;
}

/** The cohort with its wild cells winsorized. A scale with a stated range has been checked against that. */
export function holdWildCells(cohort: Cohort): { cohort: Cohort; wildCells: WildCell[] } {
  const { table } = cohort;
  const rows = [...new Set(membersOf(cohort).flatMap((members) => members.rows))].sort((a, b) => a - b);
  const wildCells: WildCell[] = [];
  const predictors = cohort.predictors.map((predictor) => {
    const { input, values } = predictor;
    const held = input.levels || input.range ? values : winsorized(values, rows, table.keptCodes);
    if (held === values) return predictor;
    for (const row of rows)
      if (Math.abs(held[row]! - values[row]!) > 0) wildCells.push({ row: rowNumber(table, row), column: input.name });
    return { ...predictor, values: held };
  });
  return { cohort: { ...cohort, predictors }, wildCells };
}
