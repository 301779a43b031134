import { cholesky } from '../cholesky.js';
import type { NormalApproximation } from './density.js';

/**
 * The covariance of draws (one row each), shrunk towards the metric so far. That metric counts as a few draws for
 * each dimension, so a short window corrects it without adding much noise.
 */
export function adaptMetric(metric: NormalApproximation, draws: Float64Array): NormalApproximation {
  const size = metric.centre.length;
  const count = draws.length / size;
  const centre = new Float64Array(size);
  for (let at = 0; at < draws.length; at++) centre[at % size]! += draws[at]! / count;
  const earlier = 4 * size;
  const covariance = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let total = 0;
      for (let k = 0; k <= j; k++) total += earlier * metric.lower[i * size + k]! * metric.lower[j * size + k]!;
      for (let at = 0; at < draws.length; at += size)
        total += (draws[at + i]! - centre[i]!) * (draws[at + j]! - centre[j]!);
      covariance[i * size + j] = total / (earlier + count);
    }
  }
  return { centre, lower: cholesky(covariance, size) ?? metric.lower };
}
