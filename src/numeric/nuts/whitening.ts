// The sampler moves in coordinates in which a normal approximation is standard normal. That is the same as a dense metric, and
// keeps matrices out of the dynamics.
import type { NormalApproximation } from './density.js';

/** point = centre + L white, where `white` starts at `offset`. */
export function unwhiten(
  { centre, lower }: NormalApproximation,
  white: Float64Array,
  offset: number,
  point: Float64Array,
): void {
  const size = centre.length;
  for (let i = 0, row = 0; i < size; i++, row += size) {
    let value = centre[i]!;
    for (let k = 0; k <= i; k++) value += lower[row + k]! * white[offset + k]!;
    point[i] = value;
  }
}

/** The inverse of `unwhiten`. */
export function whiten({ centre, lower }: NormalApproximation, point: Float64Array): Float64Array {
  const size = centre.length;
  const white = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    let rest = point[i]! - centre[i]!;
    for (let k = 0; k < i; k++) rest -= lower[i * size + k]! * white[k]!;
    white[i] = rest / lower[i * size + i]!;
  }
  return white;
}

/** L' gradient, written to `white` from `offset`. */
export function whitenGradient(
  { lower }: NormalApproximation,
  gradient: Float64Array,
  white: Float64Array,
  offset: number,
): void {
  const size = gradient.length;
  for (let k = 0; k < size; k++) {
    let value = 0;
    for (let i = k, at = k * size + k; i < size; i++, at += size) value += lower[at]! * gradient[i]!;
    white[offset + k] = value;
  }
}

/** The log determinant of L, which is half that of the covariance. */
export function logDeterminant({ centre, lower }: NormalApproximation): number {
  return centre.reduce((total, _, i) => total + Math.log(lower[i * centre.length + i]!), 0);
}
