import { type GivenScores, type Scores, toScores } from './scores.js';
import { type Counts, tally } from './tally.js';

export type { Scores };

/** Splits the scores of some rows by outcome, leaving out rows that lack either. */
export function splitByOutcome(scores: Float64Array, codes: Int8Array, rows: Iterable<number> = codes.keys()): Scores {
  const groups: number[][] = [[], []];
  for (const row of rows) if (!Number.isNaN(scores[row])) groups[codes[row]!]?.push(scores[row]!);
  return { positives: Float64Array.from(groups[1]!), negatives: Float64Array.from(groups[0]!) };
}

export function hasBothGroups({ positives, negatives }: Scores): boolean {
  return positives.length > 0 && negatives.length > 0;
}

/**
 * The area under the ROC curve: the probability that a positive patient outscores a negative one, with ties counting
 * half. It is the Mann-Whitney U over the number of pairs (Hanley and McNeil, 1982).
 *
 * @example
 * auc({ positives: [10, 2, 3], negatives: [1, 9, 2.5] }); // 0.667
 */
export function auc(scores: GivenScores): number {
  return tallyAuc(tally(toScores(scores)));
}

/** The counts may be weights. */
export function tallyAuc({ positives, negatives }: Record<keyof Counts, ArrayLike<number>>): number {
  let [halfWins, seen, below] = [0, 0, 0];
  for (let at = 0; at < positives.length; at++) {
    halfWins += positives[at]! * (2 * below + negatives[at]!);
    seen += positives[at]!;
    below += negatives[at]!;
  }
  return halfWins / (2 * seen * below);
}
