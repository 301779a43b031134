import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';

export function normalCdf(z: number): number {
  return erfc(-z / Math.SQRT2) / 2;
}

/** Through the inverse complementary error function, which keeps its precision in the lower tail. */
export function normalQuantile(probability: number): number {
  return -Math.SQRT2 * erfcinv(2 * probability);
}

/** The z of a two-sided interval: 1.96 for a level of .95. */
export function criticalZ(level: number): number {
  return -normalQuantile((1 - level) / 2);
}

/** The two-sided p value of a standard normal statistic. */
export function normalP(z: number): number {
  return 2 * normalCdf(-Math.abs(z));
}
