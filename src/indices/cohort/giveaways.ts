// Columns that may know the diagnosis because they were filled in after it.
import { proportionGap } from '../../numeric/two-proportions.js';
import { orient } from '../evaluation/best-scale.js';
import type { Pair } from '../sampling/pairs.js';
import type { GroupSizes } from '../sampling/sample.js';
import type { Predictor } from './predictors.js';

export type Giveaway = { index: string; column: string } & (
  | {
      /** The column's AUC on its own is far above that of every other. */
      kind: 'carries';
      auc: number;
      nextAuc: number;
    }
  /** Its few whole numbers each fill one stretch of the file, as the codes of sites do in files that were stacked. */
  | { kind: 'stacked' }
  | {
      /** It is empty much more often in one of the groups. */
      kind: 'gaps';
      target: string;
      contrast: string;
      empty: GroupSizes;
      rows: GroupSizes;
    }
);

export function giveaways(pairs: readonly Pair[], predictors: readonly Predictor[]): Giveaway[] {
  const columns = [...new Map(predictors.map((one) => [one.column, one])).values()];
  const stacked = columns.filter(isStacked).map(({ input }) => input.name);
  return pairs.flatMap((pair): Giveaway[] => [
    ...carrier(pair, predictors),
    ...stacked.map((column) => ({ kind: 'stacked' as const, index: pair.name, column })),
    ...columns.flatMap((one) => tellingGaps(pair, one)),
  ]);
}

function isStacked({ input, values }: Predictor): boolean {
  if (input.levels || input.range) return false;
  const seen = new Set<number>();
  const isInStretches = values.every(
    (value, row) => value === values[row - 1] || (Number.isInteger(value) && seen.size < seen.add(value).size),
  );
  return isInStretches && seen.size >= 2 && 15 * seen.size <= values.length;
}

function carrier({ name, all }: Pair, predictors: readonly Predictor[]): Giveaway[] {
  const ranked = predictors.map(({ input, values }) => ({ column: input.name, auc: orient(values, all).auc }));
  const [best] = ranked.sort((a, b) => b.auc - a.auc);
  const next = ranked.find(({ column }) => column !== best!.column);
  if (!best || !next || best.auc < 0.75) return [];
  // Twice as far above chance as the next, or a quarter of its errors.
  const standsOut = best.auc - 0.5 > 2 * (next.auc - 0.5) || (next.auc < 0.9 && 1 - best.auc < (1 - next.auc) / 4);
  return standsOut ? [{ kind: 'carries', index: name, ...best, nextAuc: next.auc }] : [];
}

function tellingGaps({ name, target, contrast, all }: Pair, { input, values }: Predictor): Giveaway[] {
  const [empty, rows] = [0, 1].map(() => ({ target: 0, contrast: 0 })) as [GroupSizes, GroupSizes];
  for (let at = 0; at < all.rows.length; at++) {
    const side = all.outcome[at] ? 'target' : 'contrast';
    rows[side]++;
    if (Number.isNaN(values[all.rows[at]!])) empty[side]++;
  }
  const { difference, standardError } = proportionGap([empty.target, rows.target], [empty.contrast, rows.contrast]);
  const tells = difference >= 0.25 && difference > 3.5 * standardError;
  return tells ? [{ kind: 'gaps', index: name, column: input.name, target, contrast, empty, rows }] : [];
}
