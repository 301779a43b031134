import type { Likelihood } from '../model/schema.js';
import { inverseLogit, logit } from '../numeric/logit.js';
import { clamp } from '../numeric/summary.js';
import { type BareKnot, interpolate } from './knots.js';

export type FittedLikelihood = Exclude<Likelihood, { kind: 'none' }>;

/** The log likelihood ratio at a CRSS x is `constant + linear x + square x²`, with x held between `from` and `to`. */
export interface Parabola {
  constant: number;
  linear: number;
  square: number;
  from: number;
  to: number;
}

/** `from` and `to` are the curve's turning points, and are infinite where it has none. */
export type Curve = Parabola | { knots: readonly BareKnot[]; from: number; to: number };

/** A log likelihood ratio stops here, so that a ratio is always finite and a probability is never 0 or 1. */
export const greatestLogRatio = 25;

export function curveOf(likelihood: FittedLikelihood): Curve {
  return 'knots' in likelihood ? { knots: likelihood.knots, from: -Infinity, to: Infinity } : parabolaOf(likelihood);
}

type Parametric = Exclude<FittedLikelihood, { kind: 'smoothed' | 'printed' }>;

/**
 * With unequal SDs the parabola turns back, and a score more like the target would lower its probability. So the
 * curve is held level beyond its turning point.
 */
export function parabolaOf(likelihood: Parametric): Parabola {
  const { constant, linear, square } = coefficientsOf(likelihood);
  const turn = -linear / (2 * square);
  return { constant, linear, square, from: square > 0 ? turn : -Infinity, to: square < 0 ? turn : Infinity };
}

function coefficientsOf(likelihood: Parametric): Pick<Parabola, 'constant' | 'linear' | 'square'> {
  if (likelihood.kind !== 'gaussian') return { square: 0, ...likelihood };
  const { target, contrast } = likelihood;
  return {
    constant:
      Math.log(contrast.sd / target.sd) + ((contrast.mean / contrast.sd) ** 2 - (target.mean / target.sd) ** 2) / 2,
    linear: target.mean / target.sd ** 2 - contrast.mean / contrast.sd ** 2,
    square: (1 / contrast.sd ** 2 - 1 / target.sd ** 2) / 2,
  };
}

/** The parabola itself, turning point or not. */
export function parabolaAt({ constant, linear, square }: Parabola, crss: number): number {
  return constant + crss * (linear + crss * square);
}

export function logLikelihoodRatio(curve: Curve, crss: number): number {
  const logRatio =
    'knots' in curve
      ? interpolate(curve.knots, 'logRatio', crss)
      : parabolaAt(curve, clamp(crss, curve.from, curve.to));
  return clamp(logRatio, -greatestLogRatio, greatestLogRatio);
}

/** Bayes' rule: the probability of the target, with the relative base rate as prior. */
export function posteriorProbability(logRatio: number, relativeBaseRate: number): number {
  return inverseLogit(logRatio + logit(relativeBaseRate));
}
