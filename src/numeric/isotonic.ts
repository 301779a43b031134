/** The closest sequence that never falls, by weighted least squares (pool adjacent violators). Weights must be positive. */
export function isotonic(values: ArrayLike<number>, weights: ArrayLike<number>): Float64Array {
  const pools: { start: number; value: number; weight: number }[] = [];
  for (let at = 0; at < values.length; at++) {
    let pool = { start: at, value: values[at]!, weight: weights[at]! };
    while (pools.length > 0 && pools.at(-1)!.value > pool.value) {
      const last = pools.pop()!;
      const weight = last.weight + pool.weight;
      pool = { start: last.start, value: (last.value * last.weight + pool.value * pool.weight) / weight, weight };
    }
    pools.push(pool);
  }
  const fitted = new Float64Array(values.length);
  for (const [at, { start, value }] of pools.entries()) fitted.fill(value, start, pools[at + 1]?.start);
  return fitted;
}
