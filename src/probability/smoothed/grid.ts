import { clamp, mean, sortedQuantile } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';

/** One group's scores. `counts` are its patients at each point of the grid. */
export interface GriddedGroup {
  n: number;
  mean: number;
  variance: number;
  counts: Float64Array;
}

/** Scores tallied on fixed points, so that a fit's cost does not grow with the cohort, and no point is a patient's own. */
export interface Grid {
  scores: Float64Array;
  /** Evenly spaced: the inverse hyperbolic sine of the standardised score, which draws in long tails. */
  positions: Float64Array;
  target: GriddedGroup;
  contrast: GriddedGroup;
}

const pointsEachSide = 150;
/** The grid reaches sinh(2.4), or 5.5, SDs from its centre. */
const step = 2.4 / pointsEachSide;

/** How many times each patient of the target, and of the contrast, stands in the scores. */
export type Copies = readonly [target: number, contrast: number];

export function gridOf(scores: Scores, copiesByGroup: Copies): Grid {
  const groups = winsorised(scores).map((values) => {
    const centre = mean(values);
    return { values, mean: centre, variance: mean(values.map((value) => (value - centre) ** 2)) };
  });
  const [first, second] = [groups[0]!, groups[1]!];
  const centre = (first.mean + second.mean) / 2;
  const spread = Math.sqrt((first.variance + second.variance) / 2 + (first.mean - centre) ** 2);
  const sd = spread > 1e-9 * Math.abs(centre) ? spread : Math.max(1, Math.abs(centre));
  const positions = Float64Array.from({ length: 2 * pointsEachSide + 1 }, (_, at) => (at - pointsEachSide) * step);
  const [target, contrast] = groups.map(({ values, ...moments }, group): GriddedGroup => {
    const copies = copiesByGroup[group]!;
    const counts = new Float64Array(positions.length);
    for (const value of values) {
      const place = clamp(Math.asinh((value - centre) / sd) / step + pointsEachSide, 0, 2 * pointsEachSide);
      const below = Math.min(Math.floor(place), 2 * pointsEachSide - 1);
      counts[below]! += (below + 1 - place) / copies;
      counts[below + 1]! += (place - below) / copies;
    }
    return { ...moments, n: values.length / copies, counts };
  });
  return {
    scores: positions.map((at) => centre + sd * Math.sinh(at)),
    positions,
    target: target!,
    contrast: contrast!,
  };
}

/** Draws in scores that lie beyond the bulk of both groups by more than its width, so that one cannot set the scale. */
function winsorised({ positives, negatives }: Scores): Float64Array[] {
  const groups = [positives.toSorted(), negatives.toSorted()];
  const least = Math.min(...groups.map((sorted) => sortedQuantile(sorted, 0.1)));
  const greatest = Math.max(...groups.map((sorted) => sortedQuantile(sorted, 0.9)));
  const width = greatest - least;
  return width > 0
    ? groups.map((sorted) => sorted.map((value) => clamp(value, least - width, greatest + width)))
    : groups;
}
