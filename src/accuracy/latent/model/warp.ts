/**
 * x = y + y^3 for each coordinate of the classes. On a logit scale, an accuracy that may be 1 and an SD that may be 0 have long
 * exponential tails, which bend the posterior into an L. Drawing the tails in triples the effective draws per gradient
 * on the paper's design.
 */
export class Warp {
  readonly stretched: Float64Array;
  /** The cube's weight above 0. An SD has no long tail there, and a cube would make trajectories diverge. */
  private readonly above: Float64Array;

  constructor(
    size: number,
    /** The coordinates before this one stay as they are. */
    private readonly first: number,
    sdPlaces: readonly number[],
  ) {
    this.stretched = new Float64Array(size);
    this.above = this.stretched.map((_, at) => Number(!sdPlaces.includes(at)));
  }

  /** Sets `stretched`, and gives the log Jacobian. */
  read(point: Float64Array): number {
    const { stretched, above } = this;
    let jacobian = 1;
    for (let at = 0; at < this.first; at++) stretched[at] = point[at]!;
    for (let at = this.first; at < stretched.length; at++) {
      const value = point[at]!;
      const square = (value < 0 ? value : above[at]! * value) * value;
      stretched[at] = value * (1 + square);
      jacobian *= 1 + 3 * square;
    }
    return Math.log(jacobian);
  }

  /** Turns a gradient by `stretched` into one by the point, with that of the log Jacobian. */
  pullBack(point: Float64Array, gradient: Float64Array): void {
    const { above } = this;
    for (let at = this.first; at < gradient.length; at++) {
      const value = point[at]!;
      const bent = value < 0 ? value : above[at]! * value;
      const slope = 1 + 3 * bent * value;
      gradient[at] = gradient[at]! * slope + (6 * bent) / slope;
    }
  }
}
