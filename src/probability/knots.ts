// A curve saved as points that are joined by straight lines, and held level beyond the first and the last.

import type { Likelihood } from '../model/schema.js';

export type Knot = Extract<Likelihood, { kind: 'smoothed' }>['knots'][number];
type Point<Series extends string> = Record<'score' | Series, number>;
/** A knot with or without limits. */
export type BareKnot = Point<'logRatio'>;

export function interpolate<Series extends string>(
  knots: readonly Point<NoInfer<Series>>[],
  series: Series,
  score: number,
): number {
  let next = 0;
  while (next < knots.length && knots[next]!.score <= score) next++;
  const [left, right] = [knots[next - 1], knots[next]];
  if (!left || !right) return (left ?? right)![series];
  return left[series] + slopeBetween(left, right, series) * (score - left.score);
}

export function slopeBetween<Series extends string>(
  left: Point<NoInfer<Series>>,
  right: Point<NoInfer<Series>>,
  series: Series,
): number {
  return (right[series] - left[series]) / (right.score - left.score);
}

/** A log ratio as it is saved. */
export const rounded = (value: number): number => Number(value.toFixed(4)) + 0;

/** Few enough for one formula in a spreadsheet or a form. */
const mostKnots = 24;
/** An error of .02 in a log ratio moves a probability by .005 at most. */
const tolerances = { logRatio: 0.02, lower: 0.08, upper: 0.08 };

/** Keeps the ends and the `needed` points, then adds the worst-fitted point until all are near the line (Douglas and Peucker 1973). */
export function simplify(points: readonly Knot[], needed: readonly Knot[] = [], most: number = mostKnots): Knot[] {
  const kept = new Set([points[0], points.at(-1), ...needed]);
  for (;;) {
    const knots = points.filter((point) => kept.has(point));
    const errors = points.map((point) =>
      Math.max(
        ...(['logRatio', 'lower', 'upper'] as const).map(
          (series) => Math.abs(point[series] - interpolate(knots, series, point.score)) / tolerances[series],
        ),
      ),
    );
    const worst = Math.max(...errors);
    if (worst <= 1 || knots.length >= most) return knots;
    // Tied points enter together, so that swapping the groups mirrors the curve.
    for (const [at, point] of points.entries()) if (errors[at]! > worst - 1e-9) kept.add(point);
  }
}
