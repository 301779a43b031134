import { clamp } from '../numeric/summary.js';
import { interpolate } from './knots.js';
import { type FittedLikelihood, greatestLogRatio, parabolaAt, parabolaOf } from './likelihood-ratio.js';

const z = 1.959963984540054;

/** 95% limits for the log likelihood ratio at a CRSS, or null where the model lacks the sample behind its curve. */
export function logRatioLimits(likelihood: FittedLikelihood, crss: number): [number, number] | null {
  if (likelihood.kind === 'quadratic' || likelihood.kind === 'printed') return null;
  if (likelihood.kind === 'smoothed') {
    const limit = (side: 'lower' | 'upper'): number =>
      clamp(interpolate(likelihood.knots, side, crss), -greatestLogRatio, greatestLogRatio);
    return [limit('lower'), limit('upper')];
  }
  const curve = parabolaOf(likelihood);
  // Beyond the turning point the true curve may be level or may run on, so the limits allow for both.
  let [lower, upper] = [greatestLogRatio, -greatestLogRatio];
  for (const at of [crss, clamp(crss, curve.from, curve.to)]) {
    const [centre, margin] = [parabolaAt(curve, at), marginAt(likelihood, at)];
    lower = clamp(centre - margin, -greatestLogRatio, lower);
    upper = clamp(centre + margin, upper, greatestLogRatio);
  }
  return [lower, upper];
}

/** By the delta method. */
function marginAt(likelihood: Extract<FittedLikelihood, { kind: 'gaussian' | 'logistic' }>, crss: number): number {
  if (likelihood.kind === 'logistic') {
    const { constant, linear, between } = likelihood.covariance;
    return z * Math.sqrt(Math.max(0, constant + 2 * crss * between + crss ** 2 * linear));
  }
  let squares = 0;
  for (const { mean, sd, n } of [likelihood.target, likelihood.contrast]) {
    const distance = ((crss - mean) / sd) ** 2;
    squares += criticalT(n - 1) ** 2 * (distance / n + (distance - 1) ** 2 / (2 * (n - 1)));
  }
  return Math.sqrt(squares);
}

/** The .975 quantile of t by Fisher's expansion, within .2% from 4 degrees of freedom. It keeps the beta function out of the calculator. */
function criticalT(degrees: number): number {
  return z + (2.3722712 + (2.8224986 + 2.5558497 / degrees) / degrees) / degrees;
}
