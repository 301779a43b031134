import { type GivenScores, type Scores, toScores } from './scores.js';
import { tally } from './tally.js';

export interface RocPoint {
  /** A score at or above it is called positive. Null where nobody is. */
  cut: number | null;
  sensitivity: number;
  specificity: number;
}

/**
 * The empirical ROC curve: one point for each distinct score, from nobody called positive to everybody (Fawcett, 2006).
 *
 * @example
 * rocCurve({ positives: [2, 3], negatives: [1, 2] })[1]; // { cut: 3, sensitivity: 0.5, specificity: 1 }
 */
export function rocCurve(given: GivenScores): RocPoint[] {
  const scores = toScores(given);
  const { values, positives, negatives } = tally(scores);
  const points: RocPoint[] = [{ cut: null, sensitivity: 0, specificity: 1 }];
  let [truePositives, trueNegatives] = [0, scores.negatives.length];
  for (let at = values.length - 1; at >= 0; at--) {
    truePositives += positives[at]!;
    trueNegatives -= negatives[at]!;
    points.push({
      cut: values[at]!,
      sensitivity: truePositives / scores.positives.length,
      specificity: trueNegatives / scores.negatives.length,
    });
  }
  return points;
}

/** A few hundred points at most. Every point left out lies within `tolerance` of the line through those kept. */
export function thinCurve<Point extends Omit<RocPoint, 'cut'>>(points: readonly Point[], tolerance = 0.002): Point[] {
  const kept = points.slice(0, 1);
  for (let at = 1; at < points.length; at++) {
    const [last, next] = [kept.at(-1)!, points[at + 1]];
    const strays =
      !next || Math.min(next.sensitivity - last.sensitivity, last.specificity - next.specificity) > tolerance;
    if (strays) kept.push(points[at]!);
  }
  return kept;
}

/** Without the cuts, which are patients' scores. */
export function plottedCurve(scores: Scores): Omit<RocPoint, 'cut'>[] {
  return thinCurve(rocCurve(scores)).map(({ sensitivity, specificity }) => ({ sensitivity, specificity }));
}
