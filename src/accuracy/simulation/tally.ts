/** A count, a centre, and the sums of the first four powers of the values' distances from that centre. */
export type Sums = [n: number, centre: number, first: number, second: number, third: number, fourth: number];

/** Gathers values in constant memory. Centring on the first value keeps the sums from cancelling. */
export class Tally {
  private n = 0;
  private centre = 0;
  private first = 0;
  private second = 0;
  private third = 0;
  private fourth = 0;

  /** `kept` collects the values themselves, for quantiles. */
  constructor(readonly kept?: number[]) {}

  /** NaN and infinities are left out, which shows in the summary's `n`. */
  add(value: number): void {
    if (!Number.isFinite(value)) return;
    if (this.n++ === 0) this.centre = value;
    const distance = value - this.centre;
    const square = distance * distance;
    this.first += distance;
    this.second += square;
    this.third += square * distance;
    this.fourth += square * square;
    this.kept?.push(value);
  }

  sums(): Sums {
    return [this.n, this.centre, this.first, this.second, this.third, this.fourth];
  }
}

/** As a `Tally` of ones and zeros, whose powers are all alike, at a fraction of the cost. */
export class ShareTally {
  private n = 0;
  private count = 0;

  add(happened: boolean): void {
    this.n++;
    this.count += happened ? 1 : 0;
  }

  sums(): Sums {
    return shareSums(this.count, this.n);
  }
}

export function shareSums(count: number, n: number): Sums {
  return [n, 0, count, count, count, count];
}

/** The same values' sums about another centre, by the binomial theorem. */
export function recentred([n, from, first, second, third, fourth]: Sums, centre: number): Sums {
  const d = from - centre;
  return [
    n,
    centre,
    first + n * d,
    second + d * (2 * first + n * d),
    third + d * (3 * second + d * (3 * first + n * d)),
    fourth + d * (4 * third + d * (6 * second + d * (4 * first + n * d))),
  ];
}

export function pooled(earlier: Sums, later: Sums): Sums {
  if (earlier[0] === 0) return later;
  const moved = recentred(later, earlier[1]);
  return earlier.map((sum, at) => (at === 1 ? sum : sum + moved[at]!)) as Sums;
}
