import { Doubles, Integers, Singles } from './vectors.as';

/** The products with the data, which take most of the time. */
export abstract class Matrix {
  /** The time that a product with one column takes, in dense cells. */
  costOfColumn: f64 = 0;
  /** How many columns, up to four, coordinate descent should take in one pass over the rows. */
  groupSize: i32 = 1;

  /** For a group's column `k`, sets `out[at + 5k]` to its weighted sum, and the next places to X'WX up to the diagonal. */
  abstract moments(out: Singles, at: i32, weights: Singles, group: Integers, count: i32): void;

  /** Takes WX times `changes` from `vector`, for a group of columns. `changes` is 0 past `count`. */
  abstract subtractWeighted(vector: Singles, changes: Doubles, weights: Singles, group: Integers, count: i32): void;

  /** Sets rows `from` to `to` (multiples of four) of X beta. `beta` is by column, and zero outside `chosen`. */
  abstract predict(out: Singles, beta: Doubles, chosen: Integers, count: i32, from: i32, to: i32): void;

  /** Sets `out[k]` to the product of `vector` and column `chosen[k]`. It may spoil three more places in `out`. */
  abstract multiply(out: Doubles, vector: Singles, chosen: Integers, count: i32): void;

  /** Sets rows `known` to `count` of X'WX for the `chosen` columns, up to the diagonal, spoiling as `multiply` does. */
  abstract gram(out: StaticArray<Doubles>, weights: Singles, chosen: Integers, known: i32, count: i32): void;
}

/**
 * The one copy of the data that all folds share. It is in single precision, so that four rows fit in one
 * instruction; rows are padded with zeros to a multiple of four.
 */
export class Design {
  padded: i32;
  /** Column 0 is the intercept's. */
  columns: StaticArray<Singles>;
  /** The number of columns in use. */
  width: i32 = 1;
  /** Each column's sum and sum of squares. */
  sums: Doubles;
  squares: Doubles;
  /** What multiplies the penalty on each standardised coefficient's size, and on half its square. */
  lassoShares: Doubles;
  ridgeShares: Doubles;
  hasRidge: bool = false;
  /** 1 for an event, -1 for none, 0 for padding. */
  signs: Singles;

  constructor(
    public rows: i32,
    predictors: i32,
  ) {
    const padded = (rows + 3) & ~3;
    this.padded = padded;
    this.columns = new StaticArray<Singles>(predictors + 1);
    this.sums = new StaticArray<f64>(predictors + 1);
    this.squares = new StaticArray<f64>(predictors + 1);
    this.lassoShares = new StaticArray<f64>(predictors + 1);
    this.ridgeShares = new StaticArray<f64>(predictors + 1);
    this.signs = new StaticArray<f32>(padded);
    this.columns[0] = new StaticArray<f32>(padded).fill(1, 0, rows);
  }

  add(column: Singles, lassoShare: f64, ridgeShare: f64): void {
    this.lassoShares[this.width] = lassoShare;
    this.ridgeShares[this.width] = ridgeShare;
    if (ridgeShare > 0) this.hasRidge = true;
    this.columns[this.width] = column;
    this.sums[this.width] = sumOf(column, 0, this.rows);
    this.squares[this.width++] = squaresOf(column, 0, 0, this.rows);
  }

  /** A column's variance without rows `from` to `to`. */
  trainingVariance(j: i32, from: i32, to: i32): f64 {
    const column = this.columns[j];
    const count = f64(this.rows - (to - from));
    let mean = (this.sums[j] - sumOf(column, from, to)) / count;
    const variance = (this.squares[j] - squaresOf(column, 0, from, to)) / count - mean * mean;
    if (variance >= 1e-3) return variance;
    // The held-out rows have nearly all the variation, so subtracting them has left little but rounding error.
    mean = (sumOf(column, 0, from) + sumOf(column, to, this.rows)) / count;
    return (squaresOf(column, mean, 0, from) + squaresOf(column, mean, to, this.rows)) / count;
  }
}

function sumOf(column: Singles, from: i32, to: i32): f64 {
  let sum: f64 = 0;
  for (let i = from; i < to; i++) sum += column[i];
  return sum;
}

function squaresOf(column: Singles, centre: f64, from: i32, to: i32): f64 {
  let sum: f64 = 0;
  for (let i = from; i < to; i++) sum += (column[i] - centre) * (column[i] - centre);
  return sum;
}
