/**
 * The change of variable x = y + y^3 for each class parameter, where the sampler moves in y. In x, an accuracy near 1
 * and an SD near 0 have long exponential tails, which make the posterior L-shaped. The cube shortens those tails. On
 * the paper's design, that gives three times as many effective draws for each gradient evaluation.
 */
export class CubicTransform {
  readonly transformed: Float64Array;
  /** The cube's weight above 0. An SD has no long tail there, and a cube would make trajectories diverge. */
  private readonly above: Float64Array;

  constructor(
    size: number,
    /** Coordinates before this index, the prevalences, are not transformed. */
    private readonly first: number,
    sdPlaces: readonly number[],
  ) {
    this.transformed = new Float64Array(size);
    this.above = this.transformed.map((_, at) => Number(!sdPlaces.includes(at)));
  }

  /** Sets `transformed`, and gives the log Jacobian. */
  read(point: Float64Array): number {
    const { transformed, above } = this;
    let jacobian = 1;
    for (let at = 0; at < this.first; at++) transformed[at] = point[at]!;
    for (let at = this.first; at < transformed.length; at++) {
      const value = point[at]!;
      const square = (value < 0 ? value : above[at]! * value) * value;
      transformed[at] = value * (1 + square);
      jacobian *= 1 + 3 * square;
    }
    return Math.log(jacobian);
  }

  /** Turns a gradient by `transformed` into one by the point, with that of the log Jacobian. */
  chainRule(point: Float64Array, gradient: Float64Array): void {
    const { above } = this;
    for (let at = this.first; at < gradient.length; at++) {
      const value = point[at]!;
      const bent = value < 0 ? value : above[at]! * value;
      const derivative = 1 + 3 * bent * value;
      gradient[at] = gradient[at]! * derivative + (6 * bent) / derivative;
    }
  }
}
