import { Design } from './design.as';
import { Doubles } from './vectors.as';

/**
 * What each column pays in one fit, per unit of penalty: `slope * |beta| + ridge * beta^2 / 2`. Scaling these by the
 * column's spread in the training rows is the same as standardising those rows afresh.
 */
export class Penalties {
  /** 0 for the intercept and other free columns. Infinite for a constant, which bars it. */
  slopes: Doubles;
  ridges: Doubles;

  constructor(design: Design, heldOutFrom: i32, heldOutTo: i32) {
    const slopes = new StaticArray<f64>(design.width);
    const ridges = new StaticArray<f64>(design.width);
    for (let j = 1; j < design.width; j++) {
      const variance = design.trainingVariance(j, heldOutFrom, heldOutTo);
      slopes[j] = variance > 1e-24 ? design.lassoShares[j] * sqrt(variance) : Infinity;
      ridges[j] = design.ridgeShares[j] * variance;
    }
    this.slopes = slopes;
    this.ridges = ridges;
  }

  /** For a column that is not barred. */
  of(column: i32, beta: f64): f64 {
    return abs(beta) * this.slopes[column] + 0.5 * beta * beta * this.ridges[column];
  }
}
