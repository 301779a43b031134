// The log likelihood ratio of src/probability, as expressions.

import { apply, type Expression } from '../model/expression.js';
import { type BareKnot, slopeBetween } from '../probability/knots.js';
import { curveOf, type FittedLikelihood, greatestLogRatio } from '../probability/likelihood-ratio.js';
import type { Case } from './formula.js';
import type { Steps } from './steps.js';

export function addLogRatio(
  steps: Steps,
  name: string,
  likelihood: FittedLikelihood,
  score: Expression,
  unscored: Case,
): Expression {
  const curve = curveOf(likelihood);
  const clamped = (ending: string, value: Expression, least: number, greatest: number): Expression => {
    const ends = [
      ['<', least],
      ['>', greatest],
    ] as const;
    const beyond = ends
      .filter(([, end]) => Number.isFinite(end))
      .map(([op, end]): Case => [apply(op, value, end), end]);
    return steps.add(name, ending, { cases: [unscored, ...beyond], otherwise: value });
  };
  let fitted: Expression;
  if ('knots' in curve) {
    const cases = [unscored, ...segments(curve.knots, score)];
    fitted = steps.add(name, 'curve', { cases, otherwise: curve.knots.at(-1)!.logRatio });
  } else {
    const held = clamped('held', score, curve.from, curve.to);
    fitted = apply('+', curve.constant, apply('*', held, apply('+', curve.linear, apply('*', held, curve.square))));
  }
  return clamped('loglr', fitted, -greatestLogRatio, greatestLogRatio);
}

/** The line that holds below each knot. */
function segments(knots: readonly BareKnot[], score: Expression): Case[] {
  return knots.map((right, at): Case => {
    const left = knots[at - 1];
    const slope = left ? slopeBetween(left, right, 'logRatio') : 0;
    const line = left && slope !== 0 && apply('+', left.logRatio, apply('*', slope, apply('-', score, left.score)));
    return [apply('<', score, right.score), line || right.logRatio];
  });
}
