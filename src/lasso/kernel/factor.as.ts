import { addProduct, address, Doubles, Singles, total, totalsOf } from './vectors.as';

/**
 * A lower Cholesky factor that gains and loses one variable at a time. It is in single precision, like the products
 * that it is made from: it only proposes steps, which are checked on the data. Loops take four rows at a time.
 */
export class Factor {
  size: i32 = 0;
  /** Whether rounding has made the matrix look indefinite. It cannot then be solved until it is cleared. */
  isBroken: bool = false;
  /** Row `i` holds the `i` values left of the diagonal, and spare places. Each is allocated when first needed. */
  private rows: StaticArray<Singles | null>;
  private inverseDiagonal: Singles;
  private cosines: Singles;
  private sines: Singles;
  private solution: Singles;

  constructor(capacity: i32) {
    this.rows = new StaticArray<Singles | null>(capacity);
    this.inverseDiagonal = new StaticArray<f32>(capacity);
    this.cosines = new StaticArray<f32>(capacity);
    this.sines = new StaticArray<f32>(capacity);
    this.solution = new StaticArray<f32>(capacity + 3);
  }

  takeMemory(spent: Factor): void {
    this.rows = spent.rows;
  }

  clear(): void {
    this.size = 0;
    this.isBroken = false;
  }

  /** The part of a variable's diagonal that the earlier variables do not explain. */
  pivot(place: i32): f64 {
    return 1 / (f64(this.inverseDiagonal[place]) * this.inverseDiagonal[place]);
  }

  /** Where the caller writes a new variable's products with those before it, ahead of `append`. */
  newRow(place: i32): Singles {
    if (!this.rows[place]) this.rows[place] = new StaticArray<f32>(place + 4);
    return this.row(place);
  }

  /** Does most of the work of appending the next two rows, in one pass over the factor. Returns their `solved`. */
  startTwo(): i32 {
    const x = this.row(this.size);
    const y = this.row(this.size + 1);
    const whole = this.size & ~3;
    for (let i = 0; i < whole; i += 4) {
      const a = address(this.row(i));
      const b = address(this.row(i + 1));
      const c = address(this.row(i + 2));
      const d = address(this.row(i + 3));
      const zero = f32x4.splat(0);
      let xA = zero,
        xB = zero,
        xC = zero,
        xD = zero,
        yA = zero,
        yB = zero,
        yC = zero,
        yD = zero;
      for (let at: usize = 0; at < usize(i << 2); at += 16) {
        const knownX = v128.load(address(x) + at);
        const knownY = v128.load(address(y) + at);
        let values = v128.load(a + at);
        xA = addProduct(xA, values, knownX);
        yA = addProduct(yA, values, knownY);
        values = v128.load(b + at);
        xB = addProduct(xB, values, knownX);
        yB = addProduct(yB, values, knownY);
        values = v128.load(c + at);
        xC = addProduct(xC, values, knownX);
        yC = addProduct(yC, values, knownY);
        values = v128.load(d + at);
        xD = addProduct(xD, values, knownX);
        yD = addProduct(yD, values, knownY);
      }
      this.finishFour(x, i, totalsOf(xA, xB, xC, xD));
      this.finishFour(y, i, totalsOf(yA, yB, yC, yD));
    }
    return whole;
  }

  /** `solved` is 0, or what `startTwo` gave. */
  append(diagonal: f64, leastPivot: f64, solved: i32): void {
    const row = this.row(this.size);
    this.solveLower(row, solved);
    const pivot = diagonal - sumOfSquares(row, this.size);
    if (!(pivot > leastPivot)) this.isBroken = true;
    this.inverseDiagonal[this.size++] = f32(1 / sqrt(pivot));
  }

  /** The later rows move up, and Givens rotations make the factor triangular again. */
  remove(place: i32): void {
    const cosines = this.cosines;
    const sines = this.sines;
    this.size--;
    for (let i = place; i < this.size; i++) memory.copy(address(this.row(i)), address(this.row(i + 1)), place << 2);
    let i = place;
    for (; i + 3 < this.size; i += 4) {
      const top = address(this.row(i));
      const a = address(this.row(i + 1));
      const b = address(this.row(i + 2));
      const c = address(this.row(i + 3));
      const d = address(this.row(i + 4));
      let carried = across(a, b, c, d, place << 2);
      for (let k = place; k < i; k++) {
        const at = usize(k << 2);
        const next = across(a, b, c, d, at + 4);
        const cosine = f32x4.splat(cosines[k]);
        const sine = f32x4.splat(sines[k]);
        const rotated = f32x4.add(f32x4.mul(cosine, carried), f32x4.mul(sine, next));
        carried = f32x4.sub(f32x4.mul(cosine, next), f32x4.mul(sine, carried));
        v128.store_lane<f32>(top + at, rotated, 0);
        v128.store_lane<f32>(a + at, rotated, 1);
        v128.store_lane<f32>(b + at, rotated, 2);
        v128.store_lane<f32>(c + at, rotated, 3);
      }
      this.finishRotating(i, i, f32x4.extract_lane(carried, 0));
      this.finishRotating(i + 1, i, f32x4.extract_lane(carried, 1));
      this.finishRotating(i + 2, i, f32x4.extract_lane(carried, 2));
      this.finishRotating(i + 3, i, f32x4.extract_lane(carried, 3));
    }
    for (; i < this.size; i++) this.finishRotating(i, place, this.row(i + 1)[place]);
  }

  /** Solves L L' x = `right`, in place. */
  solve(right: Doubles): void {
    const x = this.solution;
    for (let i = 0; i < this.size; i++) x[i] = f32(right[i]);
    this.solveLower(x, 0);
    const inverse = this.inverseDiagonal;
    let i = this.size - 1;
    for (; (i & 3) !== 3; i--) {
      const row = this.row(i);
      const known = x[i] * inverse[i];
      for (let at: usize = 0; at < usize(i << 2); at += 16) {
        v128.store(address(x) + at, f32x4.sub(v128.load(address(x) + at), times(row, at, f32x4.splat(known))));
      }
      right[i] = known;
    }
    for (; i > 0; i -= 4) {
      const a = this.row(i);
      const b = this.row(i - 1);
      const c = this.row(i - 2);
      const d = this.row(i - 3);
      const xA = x[i] * inverse[i];
      const xB = (x[i - 1] - xA * a[i - 1]) * inverse[i - 1];
      const xC = (x[i - 2] - xA * a[i - 2] - xB * b[i - 2]) * inverse[i - 2];
      const xD = (x[i - 3] - xA * a[i - 3] - xB * b[i - 3] - xC * c[i - 3]) * inverse[i - 3];
      right[i] = xA;
      right[i - 1] = xB;
      right[i - 2] = xC;
      right[i - 3] = xD;
      const allA = f32x4.splat(xA);
      const allB = f32x4.splat(xB);
      const allC = f32x4.splat(xC);
      const allD = f32x4.splat(xD);
      // Backwards, so that the next four rows can start before this loop ends.
      for (let at = (i - 7) << 2; at >= 0; at -= 16) {
        const known = f32x4.add(
          f32x4.add(times(a, at, allA), times(b, at, allB)),
          f32x4.add(times(c, at, allC), times(d, at, allD)),
        );
        v128.store(address(x) + at, f32x4.sub(v128.load(address(x) + at), known));
      }
    }
  }

  /** Solves L x = `right`, in place, from row `solved` on. */
  private solveLower(right: Singles, solved: i32): void {
    for (let i = solved, last = this.size - 1; i <= last; i += 4) {
      // Past the end, the last row stands in.
      const a = this.row(i);
      const b = this.row(min(i + 1, last));
      const c = this.row(min(i + 2, last));
      const d = this.row(min(i + 3, last));
      let sumA = f32x4.splat(0);
      let sumB = sumA;
      let sumC = sumA;
      let sumD = sumA;
      for (let at: usize = 0; at < usize(i << 2); at += 16) {
        const known = v128.load(address(right) + at);
        sumA = f32x4.add(sumA, times(a, at, known));
        sumB = f32x4.add(sumB, times(b, at, known));
        sumC = f32x4.add(sumC, times(c, at, known));
        sumD = f32x4.add(sumD, times(d, at, known));
      }
      const sums = totalsOf(sumA, sumB, sumC, sumD);
      if (i + 3 <= last) this.finishFour(right, i, sums);
      else this.finishLast(right, i, sums);
    }
  }

  /** Solves for `right[i]` and the next three, given their rows' products with the values before. */
  @inline
  private finishFour(right: Singles, i: i32, sums: v128): void {
    const inverse = this.inverseDiagonal;
    const rest = f32x4.sub(v128.load(address(right) + (i << 2)), sums);
    const c = this.row(i + 2);
    const d = this.row(i + 3);
    const xA = f32x4.extract_lane(rest, 0) * inverse[i];
    const xB = (f32x4.extract_lane(rest, 1) - xA * this.row(i + 1)[i]) * inverse[i + 1];
    const xC = (f32x4.extract_lane(rest, 2) - xA * c[i] - xB * c[i + 1]) * inverse[i + 2];
    const xD = (f32x4.extract_lane(rest, 3) - xA * d[i] - xB * d[i + 1] - xC * d[i + 2]) * inverse[i + 3];
    v128.store(address(right) + (i << 2), f32x4(xA, xB, xC, xD));
  }

  /** The same, where fewer than four rows are left. */
  private finishLast(right: Singles, first: i32, sums: v128): void {
    for (let i = first; i < this.size; i++) {
      let rest = right[i] - f32x4.extract_lane(sums, 0);
      for (let k = first; k < i; k++) rest -= right[k] * this.row(i)[k];
      right[i] = rest * this.inverseDiagonal[i];
      sums = v128.shuffle<f32>(sums, sums, 1, 2, 3, 3);
    }
  }

  /** Rotates what becomes row `i` from column `start` on, and finds the rotation that the later rows need from it. */
  private finishRotating(i: i32, start: i32, carried: f32): void {
    const cosines = this.cosines;
    const sines = this.sines;
    const from = this.row(i + 1);
    const to = this.row(i);
    for (let k = start; k < i; k++) {
      to[k] = cosines[k] * carried + sines[k] * from[k + 1];
      carried = cosines[k] * from[k + 1] - sines[k] * carried;
    }
    const diagonal = 1 / f64(this.inverseDiagonal[i + 1]);
    const inverse = 1 / sqrt(f64(carried) * carried + diagonal * diagonal);
    cosines[i] = f32(carried * inverse);
    sines[i] = f32(diagonal * inverse);
    this.inverseDiagonal[i] = f32(inverse);
  }

  private row(i: i32): Singles {
    return changetype<Singles>(this.rows[i]);
  }
}

function times(row: Singles, at: usize, factors: v128): v128 {
  return f32x4.mul(v128.load(address(row) + at), factors);
}

/** One column of four rows. */
function across(a: usize, b: usize, c: usize, d: usize, at: usize): v128 {
  const two = v128.load_lane<f32>(b + at, v128.load_zero<f32>(a + at), 1);
  return v128.load_lane<f32>(d + at, v128.load_lane<f32>(c + at, two, 2), 3);
}

/** In double precision, as a pivot can be a small difference. */
function sumOfSquares(row: Singles, count: i32): f64 {
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < usize((count & ~1) << 2); at += 8) {
    const two = f64x2.promote_low_f32x4(v128.load_zero<f64>(address(row) + at));
    sum = f64x2.add(sum, f64x2.mul(two, two));
  }
  return total(sum) + (count & 1 ? f64(row[count - 1]) * row[count - 1] : 0);
}
