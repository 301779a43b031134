import { type ClassValues, classValues, type LatentClass } from './model.js';
import { greatestSd } from './quadrature.js';

/** A random effect shrinks the average patient's log odds by about sqrt(1 + this x SD^2). */
const attenuation = 0.346;
/** SD = scale x softplus(offset + rate x coordinate): 1.5 at 0, and near to linear above .5. */
const [sdScale, sdOffset, sdRate] = [0.5, 3, 3];

/**
 * Maps one class's slice of the sampler's point to its parameters, and applies the chain rule to their gradient.
 * The coordinates are
 * chosen to leave the posterior near to normal:
 *
 * - A dependent test's coordinate is about its average log odds, which the data fix whatever the SD is.
 * - The SD is a softplus. On a log scale, the likelihood would fall so steeply that trajectories diverge.
 * - The odds of a sensitivity are sqrt(o^2 + z^2), where o are the odds of a false positive. That keeps it above
 *   1 - specificity, and barely ties the two together when it is well above.
 */
export class ClassParameters {
  readonly values: ClassValues;
  readonly logOdds: Float64Array;
  /** For the likelihood and the prior to add to, before `chainRule`. */
  readonly derivatives: ClassValues;
  /** Where the next class's slice of the point starts. */
  readonly end: number;
  /** The SD's place in the point, if the class has one. */
  readonly sdPlaces: number[];
  private readonly free: Int32Array;
  private readonly isDependent: Uint8Array;
  private readonly hasEffect: boolean;
  /** z^2 / (o^2 + z^2) for each test, and the inverse logit of each dependence's coordinate. */
  private readonly clearance: Float64Array;
  private readonly shares: Float64Array;
  private inflation = 1;

  constructor(
    latentClass: LatentClass,
    private readonly start: number,
    /** For the diseased class, the healthy one. */
    private readonly healthy?: ClassParameters,
  ) {
    const { priors, dependent } = latentClass;
    this.values = classValues(latentClass);
    this.derivatives = classValues(latentClass);
    this.logOdds = new Float64Array(priors.length);
    this.free = Int32Array.from(priors.flatMap((prior, test) => (prior ? [test] : [])));
    this.isDependent = Uint8Array.from(priors, (_, test) => Number(dependent.includes(test)));
    this.hasEffect = dependent.length > 0;
    this.clearance = new Float64Array(priors.length).fill(1);
    this.shares = new Float64Array(this.values.dependence.length);
    this.end = start + this.free.length + this.shares.length;
    this.sdPlaces = this.hasEffect ? [this.end - 1] : [];
  }

  /** Sets the values. Gives the log Jacobian to the log odds and the dependence, or -Infinity out of range. */
  read(point: Float64Array): number {
    const { free, isDependent, clearance, shares, healthy, logOdds, start } = this;
    const { errorOdds, dependence } = this.values;
    let jacobian = 1;
    for (let at = 0; at < shares.length; at++) {
      const coordinate = point[start + free.length + at]!;
      const odds = Math.exp(this.hasEffect ? sdOffset + sdRate * coordinate : coordinate);
      const share = odds / (1 + odds);
      shares[at] = share;
      dependence[at] = this.hasEffect ? sdScale * Math.log1p(odds) : share;
      jacobian *= this.hasEffect ? share : share / (1 + odds);
    }
    if (this.hasEffect) {
      const sd = dependence[0]!;
      if (!(sd < greatestSd)) return -Infinity;
      this.inflation = Math.sqrt(1 + attenuation * sd * sd);
    }
    for (let at = 0; at < free.length; at++) {
      const test = free[at]!;
      const inflation = isDependent[test] ? this.inflation : 1;
      let logError = -inflation * point[start + at]!;
      let odds = Math.exp(logError);
      if (healthy) {
        const ratio = healthy.values.errorOdds[test]! * odds;
        const clear = 1 / (1 + ratio * ratio);
        clearance[test] = clear;
        odds *= Math.sqrt(clear);
        logError += 0.5 * Math.log(clear);
      }
      errorOdds[test] = odds;
      logOdds[test] = logError;
      jacobian *= inflation * clearance[test]!;
    }
    return Math.log(jacobian);
  }

  /** The chain rule: writes the gradient by the point, log Jacobian included, and clears `derivatives`. Call it for the
   * diseased class first, as that adds to the healthy class's `derivatives`. */
  chainRule(point: Float64Array, gradient: Float64Array): void {
    const { free, isDependent, clearance, shares, healthy, start } = this;
    const { errorOdds: byLogOdds, dependence: byDependence } = this.derivatives;
    let byInflation = 0;
    for (let at = 0; at < free.length; at++) {
      const test = free[at]!;
      const byRatio = -(1 - clearance[test]!) * (byLogOdds[test]! + 2);
      if (healthy) healthy.derivatives.errorOdds[test]! += byRatio;
      const derivative = -(byLogOdds[test]! + byRatio);
      gradient[start + at] = isDependent[test] ? derivative * this.inflation : derivative;
      if (isDependent[test]) byInflation += derivative * point[start + at]! + 1 / this.inflation;
    }
    for (let test = 0; test < byLogOdds.length; test++) byLogOdds[test] = 0;
    for (let at = 0; at < shares.length; at++) {
      const share = shares[at]!;
      const derivative = byDependence[at]! + (byInflation * attenuation * this.values.dependence[at]!) / this.inflation;
      gradient[start + free.length + at] = this.hasEffect
        ? sdRate * (sdScale * derivative * share + 1 - share)
        : derivative * share * (1 - share) + 1 - 2 * share;
      byDependence[at] = 0;
    }
  }
}
