// Double-precision vectors. Indices are not checked: the build compiles the checks out.

export type Doubles = StaticArray<f64>;
export type Singles = StaticArray<f32>;
export type Integers = StaticArray<i32>;

export function address<T>(array: T): usize {
  return changetype<usize>(array);
}

export function copy<T>(to: StaticArray<T>, from: StaticArray<T>): void {
  memory.copy(address(to), address(from), from.length * sizeof<T>());
}

export function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The inner product of the first `count` values. */
export function dot(a: Doubles, b: Doubles, count: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  const whole = count & ~3;
  for (let at: usize = 0; at < usize(whole << 3); at += 32) {
    const x = address(a) + at;
    const y = address(b) + at;
    even = f64x2.add(even, f64x2.mul(v128.load(x), v128.load(y)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(x, 16), v128.load(y, 16)));
  }
  let rest: f64 = 0;
  for (let i = whole; i < count; i++) rest += a[i] * b[i];
  return total(f64x2.add(even, odd)) + rest;
}

/** Adds `factor` times the first `count` values of `from`. */
export function addMultiple(to: Doubles, factor: f64, from: Doubles, count: i32): void {
  const factors = f64x2.splat(factor);
  for (let at: usize = 0; at < usize((count & ~1) << 3); at += 16) {
    const x = address(to) + at;
    v128.store(x, f64x2.add(v128.load(x), f64x2.mul(factors, v128.load(address(from) + at))));
  }
  if (count & 1) to[count - 1] += factor * from[count - 1];
}

/** The length must be a multiple of four. */
export function sumOfSingles(values: Singles): f64 {
  let sum = f64x2.splat(0);
  for (let at: usize = 0, end = usize(values.length << 2); at < end; at += 16) {
    sum = addLanes(sum, v128.load(address(values) + at));
  }
  return total(sum);
}

export function sumOfLanes(four: v128): f64 {
  const halves = f32x4.add(four, v128.shuffle<f32>(four, four, 2, 3, 2, 3));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** The sum of the lanes of each. */
export function totalsOf(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}

/** Adds four singles to a pair of doubles. */
export function addLanes(pair: v128, four: v128): v128 {
  return f64x2.add(pair, f64x2.promote_low_f32x4(f32x4.add(four, v128.shuffle<f32>(four, four, 2, 3, 2, 3))));
}
