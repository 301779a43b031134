import { cholesky, choleskyInverse } from '../cholesky.js';
import { maximiseByBfgs } from './bfgs.js';
import type { Density, NormalApproximation } from './density.js';
import { logDeterminant, whiten } from './whitening.js';

/** A mode with less mass than this, relative to the greatest, cannot move a 95% interval. */
const negligible = Math.log(1e-4);
const mostModes = 4;

/** The distinct modes that these starts lead to, each with its curvature, from the greatest mass down. */
export function findModes(density: Density, starts: readonly Float64Array[]): NormalApproximation[] {
  const maxima = starts
    .map((start) => maximiseByBfgs(density, start))
    .filter(({ logDensity }) => Number.isFinite(logDensity))
    .sort((a, b) => b.logDensity - a.logDensity);
  const found: { mode: NormalApproximation; logMass: number }[] = [];
  for (const { point, logDensity } of maxima) {
    if (found.some(({ mode }) => Math.hypot(...whiten(mode, point)) < 1)) continue;
    const mode = { centre: point, lower: laplaceFactor(density, point) };
    found.push({ mode, logMass: logDensity + logDeterminant(mode) });
  }
  found.sort((a, b) => b.logMass - a.logMass);
  return found
    .filter(({ logMass }) => logMass - found[0]!.logMass > negligible)
    .slice(0, mostModes)
    .map(({ mode }) => mode);
}

/** The Cholesky factor of the Laplace approximation's covariance, from differences of the gradient. */
function laplaceFactor(density: Density, point: Float64Array): Float64Array {
  const { size } = density;
  const epsilon = 1e-4;
  const precision = new Float64Array(size * size);
  const gradient = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    for (const sign of [-1, 1]) {
      density.evaluate(point.with(i, point[i]! + sign * epsilon), gradient);
      for (let j = 0; j < size; j++) {
        precision[i * size + j]! -= (sign * gradient[j]!) / (4 * epsilon);
        precision[j * size + i]! -= (sign * gradient[j]!) / (4 * epsilon);
      }
    }
  }
  // A ridge keeps a flat direction finite, and grows where the search stopped short of a true maximum.
  for (let ridge = 0.05; ridge < 1e15; ridge *= 4) {
    const factor = cholesky(
      precision.map((value, at) => (at % (size + 1) === 0 ? value + ridge : value)),
      size,
    );
    const lower = factor && cholesky(choleskyInverse(factor, size), size);
    if (lower) return lower;
  }
  return precision.map((_, at) => Number(at % (size + 1) === 0));
}
