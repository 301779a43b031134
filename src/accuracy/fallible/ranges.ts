import { clamp } from '../../numeric/summary.js';
import { type Parts, roundingSlack } from './equations.js';
import type { Limits } from './limits.js';

/** Two bounds, the lower limit of the lower one, and the upper limit of the upper one. */
export interface Range {
  from: number;
  to: number;
  lower: number;
  upper: number;
}

/** Equations 23 and 24. */
export function plainRange({ floor, ceiling }: Parts<Limits>): Range {
  return {
    from: Math.max(0, floor.estimate),
    to: Math.min(1, ceiling.estimate),
    lower: Math.max(0, floor.lower),
    upper: Math.min(1, ceiling.upper),
  };
}

/**
 * Equations 25 and 26, within 23 and 24. The neighborhood estimate never lies outside the plain bounds, so it is always
 * the lower bound. `to` is below `from` where the test is positive less often among the reference's positives.
 */
export function testValidationRange(parts: Parts<Limits>): Range {
  const { mixedGroup, neighborhood, ceiling } = parts;
  const to = Math.min(1, mixedGroup.estimate, ceiling.estimate);
  return {
    from: neighborhood.estimate,
    to: Math.abs(to - neighborhood.estimate) < roundingSlack ? neighborhood.estimate : to,
    lower: Math.max(0, neighborhood.lower),
    // Where the bounds cross, their limits would narrow and overstate precision, so the lower bound's interval is kept.
    upper: clamp(upperLimit(parts), neighborhood.upper, 1),
  };
}

/**
 * Whether the bounds cross by more than chance allows. Both rest on the same two rates, so with a good reference their
 * own limits overlap however plainly the test runs backwards. The limits of the rates then show it.
 */
export function crossBeyondChance(parts: Parts<Limits>, inPositives: Limits, inNegatives: Limits): boolean {
  if (upperLimit(parts) < parts.neighborhood.lower - roundingSlack) return true;
  if (inPositives.upper >= inNegatives.lower) return false;
  const { from, to } = testValidationRange(parts);
  return to < from;
}

function upperLimit({ mixedGroup, ceiling }: Parts<Limits>): number {
  return Math.min(1, mixedGroup.upper, ceiling.upper);
}
