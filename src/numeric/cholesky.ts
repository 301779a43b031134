/**
 * The lower factor L of a symmetric matrix (row-major, `size` square), or null unless it is positive definite.
 * A caller with many small matrices can lend `lower`, whose upper triangle is left as it was.
 */
export function cholesky(
  matrix: ArrayLike<number>,
  size: number,
  lower: Float64Array = new Float64Array(size * size),
): Float64Array | null {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j]!;
      for (let k = 0; k < j; k++) rest -= lower[i * size + k]! * lower[j * size + k]!;
      if (i > j) lower[i * size + j] = rest / lower[j * size + j]!;
      // A pivot that is all rounding error means that the column depends on the earlier ones.
      else if (rest > 1e-13 * matrix[i * size + i]!) lower[i * size + i] = Math.sqrt(rest);
      else return null;
    }
  }
  return lower;
}

/** Solves L L' x = `right`. */
export function choleskySolve(lower: Float64Array, right: ArrayLike<number>): Float64Array {
  const size = right.length;
  const x = new Float64Array(right);
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) x[i]! -= lower[i * size + k]! * x[k]!;
    x[i]! /= lower[i * size + i]!;
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i]! -= lower[k * size + i]! * x[k]!;
    x[i]! /= lower[i * size + i]!;
  }
  return x;
}

/** The inverse of L L', row-major. */
export function choleskyInverse(lower: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const unit = new Float64Array(size);
    unit[i] = 1;
    inverse.set(choleskySolve(lower, unit), i * size);
  }
  return inverse;
}
