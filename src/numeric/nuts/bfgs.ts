import { dot } from '../summary.js';
import type { Density } from './density.js';

/** The furthest that one step may go in any coordinate, which keeps a search in the basin that it started in. */
const longestStep = 2;

/** Finds a local maximum by BFGS with a backtracking line search. */
export function maximiseByBfgs(density: Density, start: Float64Array): { point: Float64Array; logDensity: number } {
  const { size } = density;
  const vector = (): Float64Array => new Float64Array(size);
  let [point, gradient, next, nextGradient] = [vector(), vector(), vector(), vector()];
  const [step, gradientChange, predictedStep] = [vector(), vector(), vector()];
  point.set(start);
  let logDensity = density.evaluate(point, gradient);
  const inverseHessian = new Float64Array(size * size);
  for (let i = 0; i < size; i++) inverseHessian[i * size + i] = 1 / Math.sqrt(1 + dot(gradient, gradient));

  for (let iteration = 0; iteration < 200 + 20 * size; iteration++) {
    let longest = longestStep;
    for (let i = 0; i < size; i++) {
      step[i] = dot(gradient, inverseHessian, i * size);
      longest = Math.max(longest, Math.abs(step[i]!));
    }
    const slope = dot(gradient, step);
    if (!(slope > 1e-7)) break;
    let length = longestStep / longest;
    let reached = logDensity;
    for (; length > 1e-12; length /= 3) {
      for (let i = 0; i < size; i++) next[i] = point[i]! + length * step[i]!;
      reached = density.evaluate(next, nextGradient);
      if (reached >= logDensity + 1e-4 * length * slope) break;
    }
    if (!(reached > logDensity)) break;
    for (let i = 0; i < size; i++) {
      step[i]! *= length;
      gradientChange[i] = gradient[i]! - nextGradient[i]!;
    }
    [point, next, gradient, nextGradient, logDensity] = [next, point, nextGradient, gradient, reached];

    const curvature = dot(step, gradientChange);
    if (curvature <= 0) {
      // The curvature condition fails, so the update is skipped and the next step is doubled.
      for (let at = 0; at < inverseHessian.length; at++) inverseHessian[at]! *= 2;
      continue;
    }
    for (let i = 0; i < size; i++) predictedStep[i] = dot(gradientChange, inverseHessian, i * size);
    const stretch = 1 + dot(gradientChange, predictedStep) / curvature;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++)
        inverseHessian[i * size + j]! +=
          (stretch * step[i]! * step[j]! - predictedStep[i]! * step[j]! - step[i]! * predictedStep[j]!) / curvature;
    }
  }
  return { point, logDensity };
}
