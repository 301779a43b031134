import { addMultiple, address, Doubles, dot, total } from './vectors.as';

/** A lower Cholesky factor that gains and loses one variable at a time. */
export class Factor {
  size: i32 = 0;
  /** Whether rounding has made the matrix look indefinite. It cannot then be solved until it is cleared. */
  isBroken: bool = false;
  /** Row `i` holds the `i` values left of the diagonal, and a spare place. Each is allocated when first needed. */
  private rows: StaticArray<Doubles | null>;
  private inverseDiagonal: Doubles;
  private cosines: Doubles;
  private sines: Doubles;

  constructor(capacity: i32) {
    this.rows = new StaticArray<Doubles | null>(capacity);
    this.inverseDiagonal = new StaticArray<f64>(capacity);
    this.cosines = new StaticArray<f64>(capacity);
    this.sines = new StaticArray<f64>(capacity);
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
    return 1 / (this.inverseDiagonal[place] * this.inverseDiagonal[place]);
  }

  /** Where the caller writes a new variable's products with the others, before `append`. */
  nextRow(): Doubles {
    if (!this.rows[this.size]) this.rows[this.size] = new StaticArray<f64>(this.size + 1);
    return this.row(this.size);
  }

  append(diagonal: f64, leastPivot: f64): void {
    const row = this.row(this.size);
    this.solveLower(row);
    const pivot = diagonal - dot(row, row, this.size);
    if (!(pivot > leastPivot)) this.isBroken = true;
    this.inverseDiagonal[this.size] = 1 / sqrt(pivot);
    this.size++;
  }

  /** The later rows move up, and Givens rotations make the factor triangular again. */
  remove(place: i32): void {
    const cosines = this.cosines;
    const sines = this.sines;
    this.size--;
    for (let i = place; i < this.size; i++) {
      const from = this.row(i + 1);
      const to = this.row(i);
      for (let k = 0; k < place; k++) to[k] = from[k];
      let carried = from[place];
      for (let k = place; k < i; k++) {
        to[k] = cosines[k] * carried + sines[k] * from[k + 1];
        carried = cosines[k] * from[k + 1] - sines[k] * carried;
      }
      const diagonal = 1 / this.inverseDiagonal[i + 1];
      const inverse = 1 / sqrt(carried * carried + diagonal * diagonal);
      cosines[i] = carried * inverse;
      sines[i] = diagonal * inverse;
      this.inverseDiagonal[i] = inverse;
    }
  }

  /** Solves L L' x = `right`, in place. */
  solve(right: Doubles): void {
    this.solveLower(right);
    const inverse = this.inverseDiagonal;
    let i = this.size - 1;
    for (; i >= 3; i -= 4) {
      const a = this.row(i);
      const b = this.row(i - 1);
      const c = this.row(i - 2);
      const d = this.row(i - 3);
      const xA = right[i] * inverse[i];
      const xB = (right[i - 1] - xA * a[i - 1]) * inverse[i - 1];
      const xC = (right[i - 2] - xA * a[i - 2] - xB * b[i - 2]) * inverse[i - 2];
      const xD = (right[i - 3] - xA * a[i - 3] - xB * b[i - 3] - xC * c[i - 3]) * inverse[i - 3];
      // Where the count is odd this also changes right[i - 3], which is set next.
      for (let at: usize = 0; at < usize((i - 3) << 3); at += 16) {
        const known = f64x2.add(
          f64x2.add(times(a, at, xA), times(b, at, xB)),
          f64x2.add(times(c, at, xC), times(d, at, xD)),
        );
        v128.store(address(right) + at, f64x2.sub(v128.load(address(right) + at), known));
      }
      right[i] = xA;
      right[i - 1] = xB;
      right[i - 2] = xC;
      right[i - 3] = xD;
    }
    for (; i >= 0; i--) {
      right[i] *= inverse[i];
      addMultiple(right, -right[i], this.row(i), i);
    }
  }

  /** Solves L x = `right`, in place. Both substitutions take four rows at a time, to read `right` once for all four. */
  private solveLower(right: Doubles): void {
    const inverse = this.inverseDiagonal;
    let i = 0;
    for (; i + 3 < this.size; i += 4) {
      const a = this.row(i);
      const b = this.row(i + 1);
      const c = this.row(i + 2);
      const d = this.row(i + 3);
      let sumA = f64x2.splat(0);
      let sumB = sumA;
      let sumC = sumA;
      let sumD = sumA;
      for (let at: usize = 0; at < usize(i << 3); at += 16) {
        const known = v128.load(address(right) + at);
        sumA = f64x2.add(sumA, f64x2.mul(known, v128.load(address(a) + at)));
        sumB = f64x2.add(sumB, f64x2.mul(known, v128.load(address(b) + at)));
        sumC = f64x2.add(sumC, f64x2.mul(known, v128.load(address(c) + at)));
        sumD = f64x2.add(sumD, f64x2.mul(known, v128.load(address(d) + at)));
      }
      const xA = (right[i] - total(sumA)) * inverse[i];
      const xB = (right[i + 1] - total(sumB) - xA * b[i]) * inverse[i + 1];
      const xC = (right[i + 2] - total(sumC) - xA * c[i] - xB * c[i + 1]) * inverse[i + 2];
      right[i + 3] = (right[i + 3] - total(sumD) - xA * d[i] - xB * d[i + 1] - xC * d[i + 2]) * inverse[i + 3];
      right[i] = xA;
      right[i + 1] = xB;
      right[i + 2] = xC;
    }
    for (; i < this.size; i++) right[i] = (right[i] - dot(this.row(i), right, i)) * inverse[i];
  }

  private row(i: i32): Doubles {
    return changetype<Doubles>(this.rows[i]);
  }
}

function times(row: Doubles, at: usize, factor: f64): v128 {
  return f64x2.mul(v128.load(address(row) + at), f64x2.splat(factor));
}
