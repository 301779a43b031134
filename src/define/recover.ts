// Recovers unrounded figures from rounded ones.
import { PolynomialRegression } from 'ml-regression';
import { clamp } from '../numeric/summary.js';

/** What is known of a figure that was printed rounded. */
export interface Printed {
  x: number;
  y: number;
  low: number;
  high: number;
}

/**
 * A polynomial, lowest power first, that passes through every rounding interval, or null where none does. Least
 * squares alone misses some, so each figure is moved to the nearest point of its interval and the fit is repeated
 * until none needs to move.
 */
export function fitThroughIntervals(printed: readonly Printed[], degree: number): number[] | null {
  const xs = printed.map(({ x }) => x);
  if (new Set(xs).size <= degree) return null;
  const margins = printed.map(({ low, high }) => Math.min(1e-4, (high - low) / 100));
  let ys = printed.map(({ y }) => y);
  for (let pass = 0; pass < 100_000; pass++) {
    const fit = new PolynomialRegression(xs, ys, degree);
    const fitted: number[] = fit.predict(xs);
    if (printed.every(({ low, high }, at) => fitted[at]! > low + margins[at]! && fitted[at]! < high - margins[at]!))
      return fit.coefficients.map((value: number) => Number(value.toPrecision(9)));
    const moved = printed.map(({ low, high }, at) =>
      clamp(fitted[at]!, low + 2 * margins[at]!, high - 2 * margins[at]!),
    );
    // The fit has settled outside some interval.
    if (moved.every((y, at) => Math.abs(y - ys[at]!) < 1e-5 * margins[at]!)) return null;
    ys = moved;
  }
  return null;
}

export const cutFigures = ['sensitivity', 'specificity', 'ppv', 'npv', 'hitRate'] as const;

/** A cut's statistics as printed; null where the table leaves a blank. */
export type PrintedCut = Record<(typeof cutFigures)[number], number | null>;

/**
 * Pairs of counts at or above a cut, out of `targets` and `contrasts` patients, that round to the printed figures. The
 * pair that comes nearest to them is first. `unit` is that of the last printed digit.
 */
export function countsBehind(printed: PrintedCut, targets: number, contrasts: number, unit = 0.01): [number, number][] {
  const slack = unit / 2 + 1e-9;
  const near = (share: number, total: number): number[] =>
    Array.from({ length: 41 }, (_, at) => Math.round(share * total) + at - 20).filter(
      (count) => count >= 0 && count <= total && Math.abs(count / total - share) <= slack,
    );
  const { sensitivity, specificity } = printed;
  const found = near(sensitivity!, targets).flatMap((hits) =>
    (specificity === null ? [0] : near(1 - specificity, contrasts)).map((alarms) => {
      const exact: PrintedCut = {
        sensitivity: hits / targets,
        specificity: 1 - alarms / contrasts,
        ppv: hits / (hits + alarms),
        npv: (contrasts - alarms) / (targets + contrasts - hits - alarms),
        hitRate: (hits + contrasts - alarms) / (targets + contrasts),
      };
      const misses = cutFigures.map((key) => (printed[key] === null ? 0 : Math.abs(exact[key]! - printed[key])));
      return { counts: [hits, alarms] as [number, number], misses };
    }),
  );
  return found
    .filter(({ misses }) => misses.every((miss) => miss <= slack))
    .sort((a, b) => Math.hypot(...a.misses) - Math.hypot(...b.misses))
    .map(({ counts }) => counts);
}
