/** A distribution over all of real space, known up to a constant. */
export interface Density {
  size: number;
  /** Gives the log density, and writes its gradient. Anything but a finite number means that the point is impossible. */
  evaluate(point: Float64Array, gradient: Float64Array): number;
}

/** A normal approximation. The sampler's metric is its covariance. */
export interface NormalApproximation {
  centre: Float64Array;
  /** The lower Cholesky factor of the covariance, row-major. */
  lower: Float64Array;
}
