/** The root of a non-decreasing function, by bisection. If the root lies outside the range, gives the nearer end. */
export function increasingRoot(excess: (x: number) => number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (high - low > 1e-11 * (to - from)) {
    const middle = (low + high) / 2;
    if (excess(middle) < 0) low = middle;
    else high = middle;
  }
  return low === from ? low : high;
}
