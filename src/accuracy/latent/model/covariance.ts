import type { ClassValues } from './model.js';

/**
 * A fixed effect: two tests agree more often than independence allows, by a covariance between 0 and the greatest
 * that their error rates permit. It multiplies the probability of each of the pair's four outcomes by a factor.
 */
export class Covariance {
  /** For each pattern: 1 if the first test is wrong, plus 2 if the second is; or 4 where either is missing. */
  private readonly cells: Uint8Array;
  private readonly factors = new Float64Array(5).fill(1);
  private readonly members = new Float64Array(5);

  constructor(
    private readonly pair: readonly [number, number],
    /** Its place in `dependence`. */
    private readonly place: number,
    wrong: Int32Array,
    missing: Int32Array,
  ) {
    const cellOf = (bits: number): number => ((bits >> pair[0]) & 1) + 2 * ((bits >> pair[1]) & 1);
    this.cells = Uint8Array.from(wrong, (bits, at) => (cellOf(missing[at]!) > 0 ? 4 : cellOf(bits)));
  }

  /** With error rates e <= f, the covariance is share x e (1 - f). In odds, each factor is 1 + share x a ratio. */
  multiply({ errorOdds, dependence }: ClassValues, probabilities: Float64Array): void {
    const { cells, factors, pair } = this;
    const first = errorOdds[pair[0]]!;
    const second = errorOdds[pair[1]]!;
    const lesser = Math.min(first, second);
    const share = dependence[this.place]!;
    factors[0] = 1 + share * lesser;
    factors[1] = 1 - (share * lesser) / first;
    factors[2] = 1 - (share * lesser) / second;
    factors[3] = 1 + (share * lesser) / (first * second);
    for (let at = 0; at < cells.length; at++) probabilities[at]! *= factors[cells[at]!]!;
  }

  addGradient({ errorOdds, dependence }: ClassValues, weights: Float64Array, derivatives: ClassValues): void {
    const { cells, factors, members, pair } = this;
    members.fill(0);
    for (let at = 0; at < cells.length; at++) members[cells[at]!]! += weights[at]!;
    const lesser = errorOdds[pair[0]]! < errorOdds[pair[1]]! ? pair[0] : pair[1];
    for (let cell = 0; cell < 4; cell++) {
      if (members[cell] === 0) continue;
      const derivative = members[cell]! * (1 - 1 / factors[cell]!);
      derivatives.dependence[this.place]! += derivative / dependence[this.place]!;
      derivatives.errorOdds[lesser]! += derivative;
      if (cell & 1) derivatives.errorOdds[pair[0]]! -= derivative;
      if (cell & 2) derivatives.errorOdds[pair[1]]! -= derivative;
    }
  }
}
