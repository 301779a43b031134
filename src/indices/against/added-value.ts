// Whether one score says anything more once another is known. Comparing the two fits' AUCs would be no valid test.
import { fitLogistic, type LogisticFit, waldInterval } from '../../numeric/logistic.js';
import { normalP } from '../../numeric/normal.js';
import { dot, mean, standardDeviation } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';
import { firstAtOrAbove } from '../../roc/tally.js';
import type { AddedValue } from './result.js';

const nothing: AddedValue = { chiSquare: 0, p: 1, curvedP: 1, oddsRatio: null };

/** Both list the same patients, in the same order. Null where the scores separate the groups, and no regression fits. */
export function addedValue(added: Scores, known: Scores): AddedValue | null {
  const [extra, base] = [standardised(added), standardised(known)];
  const outcome = extra.map((_, at) => Number(at < added.positives.length));
  const sorted = base.toSorted();
  const ranks = base.map((value) => firstAtOrAbove(sorted, value) / base.length - 0.5);
  const test = (columns: Float64Array[]): { chiSquare: number; fit: LogisticFit | undefined } | null => {
    const own = independent(columns);
    if (independent([...own, extra]).length === own.length) return { chiSquare: 0, fit: undefined };
    const [before, fit] = [fitLogistic({ columns: own, outcome }), fitLogistic({ columns: [extra, ...own], outcome })];
    return before && fit && { chiSquare: Math.max(0, before.deviance - fit.deviance), fit };
  };
  const [straight, curved] = [test([base]), test([base, ranks, ranks.map((rank) => rank * rank)])];
  if (!straight) return null;
  if (!straight.fit) return nothing;
  const slope = waldInterval(straight.fit, 1);
  const exp = (logOdds: number): number => Math.exp(Math.min(700, logOdds));
  const pOf = (chiSquare: number): number => normalP(Math.sqrt(chiSquare));
  return {
    chiSquare: straight.chiSquare,
    p: pOf(straight.chiSquare),
    curvedP: curved && pOf(curved.chiSquare),
    oddsRatio: { ...slope, estimate: exp(slope.estimate), lower: exp(slope.lower), upper: exp(slope.upper) },
  };
}

function standardised({ positives, negatives }: Scores): Float64Array {
  const values = Float64Array.from([...positives, ...negatives]);
  const [centre, spread] = [mean(values), standardDeviation(values) || 1];
  return values.map((value) => (value - centre) / spread);
}

/** The columns that are not, all but exactly, a weighted sum of a constant and the earlier ones (Gram-Schmidt). */
function independent(columns: readonly Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  return columns.filter((column) => {
    const centre = mean(column);
    let rest = column.map((value) => value - centre);
    for (const earlier of basis) {
      const share = dot(rest, earlier) / dot(earlier, earlier);
      rest = rest.map((value, at) => value - share * earlier[at]!);
    }
    return dot(rest, rest) > 1e-10 * column.length && basis.push(rest) > 0;
  });
}
