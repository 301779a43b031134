/** A count out of a total. */
type Share = [count: number, total: number];

/** How far apart two proportions lie, and the pooled standard error of that, as in the two-sample z test. */
export function proportionGap([a, m]: Share, [b, n]: Share): { difference: number; standardError: number } {
  const pooled = (a + b) / (m + n);
  return { difference: Math.abs(a / m - b / n), standardError: Math.sqrt(pooled * (1 - pooled) * (1 / m + 1 / n)) };
}
