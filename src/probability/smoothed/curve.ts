// The default probability curve. docs/methods/indices.md gives the reasons, and the studies behind its constants.

import type { Likelihood } from '../../model/schema.js';
import { isotonic } from '../../numeric/isotonic.js';
import { criticalZ } from '../../numeric/normal.js';
import { clamp } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';
import { type Knot, rounded, simplify } from '../knots.js';
import { corrected, type Freedom } from './correction.js';
import { firstGuess } from './first-guess.js';
import { type Grid, gridOf } from './grid.js';
import { widenedForSkew } from './skew.js';

/** Where a curve's scores came from, if not from the index itself, once for each patient. */
export interface Origin {
  /** For out-of-fold scores, how many each row has: one from each repeat of a cross-validation. */
  repeats?: number;
  /** How many of each group's rows count as one patient. */
  rowsEach?: { target: number; contrast: number };
}

/** The estimate leans on the first guess. The limits must hold where that is wrong, so they barely do. */
const ofEstimate: Freedom = { level: 0.3, slope: 0.3, bump: 0.3, tail: 0 };
const ofLimits: Freedom = { level: 2, slope: 3, bump: 0.6, tail: 2 };
/** A group of n patients cannot show that a score is rarer in it than about 1 in this many times n. */
const rarest = 6;
/** Out-of-fold scores depend on each other, and come from fits that differ from the one that is saved. */
export const outOfFoldWidening = 1.2;

/** A log likelihood ratio that never falls, with 95% limits. It is flat where the target group scores no higher. */
export function fitSmoothedCurve(scores: Scores, origin: Origin = {}): Extract<Likelihood, { kind: 'smoothed' }> {
  const fit = (own: Scores): Knot[] => pointsOf(own, origin);
  return { kind: 'smoothed', knots: widenedForSkew(simplify(fit(scores)), scores, fit) };
}

function pointsOf(scores: Scores, { repeats, rowsEach = { target: 1, contrast: 1 } }: Origin): Knot[] {
  const grid = gridOf(scores, [(repeats ?? 1) * rowsEach.target, (repeats ?? 1) * rowsEach.contrast]);
  const rises = grid.target.mean - grid.contrast.mean > 1e-9 * (grid.scores.at(-1)! - grid.scores[0]!);
  const guess = rises ? firstGuess(grid) : grid.scores.map(() => 0);
  const estimate = rises ? risingEstimate(grid, guess) : guess;
  const free = corrected(grid, guess, ofLimits);
  const z = criticalZ(0.95) * (repeats ? outOfFoldWidening : 1);
  return Array.from(estimate, (logRatio, at) => {
    // Where the free curve strays from the estimate, the estimate keeps half a margin of its own.
    const [centre, margin] = [free.logRatios[at]!, z * free.errors[at]!];
    return {
      score: Number(grid.scores[at]!.toPrecision(12)),
      logRatio: rounded(logRatio),
      lower: rounded(Math.min(centre - margin, logRatio - margin / 2)),
      upper: rounded(Math.max(centre + margin, logRatio + margin / 2)),
    };
  });
}

function risingEstimate(grid: Grid, guess: Float64Array): Float64Array {
  const { target, contrast } = grid;
  // An empty point of the grid follows its neighbours.
  const weights = target.counts.map((count, at) => count + contrast.counts[at]! + 1e-6);
  return isotonic(corrected(grid, guess, ofEstimate).logRatios, weights).map((logRatio) =>
    clamp(logRatio, -Math.log(rarest * target.n), Math.log(rarest * contrast.n)),
  );
}
