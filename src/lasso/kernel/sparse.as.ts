import { DenseMatrix } from './dense.as';
import { Design, Matrix } from './design.as';
import { addLanes, address, Doubles, Integers, Singles, sumOfLanes, total } from './vectors.as';

/** Whether so few cells differ from their column's centre, as with rarely endorsed items, that skipping zeros pays. */
export function isSparse(design: Design): bool {
  const most = i32(0.12 * design.rows * (design.width - 1));
  let cells = 0;
  for (let j = 1; j < design.width && cells < most; j++) cells += countNonZero(design.columns[j]);
  return cells < most;
}

/** The cells of one row or column that are not zero. Loops take four at a time, so zeros pad the end. */
class Line {
  size: i32 = 0;
  places: Integers;
  values: Singles;
  /** Whether all its values are the same, as with a yes/no item. They need not then be read. */
  isLevel: bool = true;

  constructor(capacity: i32) {
    this.places = new StaticArray<i32>((capacity + 3) & ~3);
    this.values = new StaticArray<f32>((capacity + 3) & ~3);
  }

  push(place: i32, value: f32): void {
    this.places[this.size] = place;
    this.values[this.size++] = value;
    if (value !== this.values[0]) this.isLevel = false;
  }

  dot(vector: Singles): f64 {
    const values = address(this.values);
    const places = address(this.places);
    let sum = f64x2.splat(0);
    // Blocks bound the rounding error of a single-precision sum.
    for (let at: usize = 0, end = usize(this.size << 2); at < end; ) {
      let block = f32x4.splat(0);
      const stop = min(end, at + 1024);
      if (this.isLevel) {
        for (; at + 32 <= stop; at += 32) {
          block = f32x4.add(block, f32x4.add(gather(vector, places + at), gather(vector, places + at + 16)));
        }
        block = f32x4.mul(block, v128.load_splat<f32>(values));
      }
      for (; at < stop; at += 16) {
        block = f32x4.add(block, f32x4.mul(gather(vector, places + at), v128.load(values + at)));
      }
      sum = addLanes(sum, block);
    }
    return total(sum);
  }

  addTo(vector: Singles, factor: f32): void {
    const places = this.places;
    if (this.isLevel) {
      const change = factor * this.values[0];
      for (let k = 0, size = this.size; k < size; k++) vector[places[k]] += change;
    } else for (let k = 0, size = this.size; k < size; k++) vector[places[k]] += factor * this.values[k];
  }

  /** Sets `out` to the products with eight vectors, whose values lie side by side for each place. */
  dotEight(out: Singles, vectors: Singles): void {
    const places = this.places;
    const values = this.values;
    let low = f32x4.splat(0);
    let high = low;
    let k = 0;
    if (this.isLevel) {
      for (const whole = this.size & ~1; k < whole; k += 2) {
        const first = address(vectors) + (places[k] << 5);
        const second = address(vectors) + (places[k + 1] << 5);
        low = f32x4.add(low, f32x4.add(v128.load(first), v128.load(second)));
        high = f32x4.add(high, f32x4.add(v128.load(first, 16), v128.load(second, 16)));
      }
      low = f32x4.mul(low, f32x4.splat(values[0]));
      high = f32x4.mul(high, f32x4.splat(values[0]));
    }
    for (const size = this.size; k < size; k += 2) {
      const first = address(vectors) + (places[k] << 5);
      const second = address(vectors) + (places[k + 1] << 5);
      const a = v128.load_splat<f32>(cell(values, k));
      const b = v128.load_splat<f32>(cell(values, k), 4);
      low = f32x4.add(low, f32x4.add(f32x4.mul(a, v128.load(first)), f32x4.mul(b, v128.load(second))));
      high = f32x4.add(high, f32x4.add(f32x4.mul(a, v128.load(first, 16)), f32x4.mul(b, v128.load(second, 16))));
    }
    v128.store(address(out), low);
    v128.store(address(out), high, 16);
  }
}

/** The values of `vector` at the four places that are listed from the address `places` on. */
function gather(vector: Singles, places: usize): v128 {
  let four = v128.load_zero<f32>(cell(vector, load<i32>(places)));
  four = v128.load_lane<f32>(cell(vector, load<i32>(places, 4)), four, 1);
  four = v128.load_lane<f32>(cell(vector, load<i32>(places, 8)), four, 2);
  return v128.load_lane<f32>(cell(vector, load<i32>(places, 12)), four, 3);
}

function cell(vector: Singles, place: i32): usize {
  return address(vector) + (place << 2);
}

/** Holds the cells that are not zero twice: by column and by row. */
export class SparseMatrix extends Matrix {
  private columns: StaticArray<Line>;
  private rows: StaticArray<Line>;
  /** Eight columns times the weights, side by side, and their products with one other. */
  private weighted: Singles;
  private products: Singles = new StaticArray<f32>(8);
  private singleBeta: Singles;
  private dense: DenseMatrix;
  private cellsPerRow: f64 = 0;

  constructor(design: Design) {
    super();
    this.columns = new StaticArray<Line>(design.width);
    this.rows = new StaticArray<Line>(design.padded);
    this.weighted = new StaticArray<f32>(8 * design.rows);
    this.singleBeta = new StaticArray<f32>(design.width);
    this.dense = new DenseMatrix(design);
    const rowSizes = new StaticArray<i32>(design.padded);
    for (let j = 0; j < design.width; j++) {
      const cells = design.columns[j];
      const column = new Line(countNonZero(cells));
      for (let i = 0; i < design.rows; i++) if (cells[i] !== 0) column.push(i, cells[i]);
      for (let k = 0; k < column.size; k++) rowSizes[column.places[k]]++;
      this.columns[j] = column;
      this.cellsPerRow += f64(column.size) / design.rows;
    }
    for (let i = 0; i < design.padded; i++) this.rows[i] = new Line(rowSizes[i]);
    for (let j = 0; j < design.width; j++) {
      const column = this.columns[j];
      for (let k = 0; k < column.size; k++) this.rows[column.places[k]].push(j, column.values[k]);
    }
    this.costOfColumn = (6 * this.cellsPerRow * design.rows) / design.width;
  }

  moments(out: Singles, first: i32, weights: Singles, group: Integers, _count: i32): void {
    const line = this.columns[group[0]];
    let sum = f32x4.splat(0);
    let squares = sum;
    for (let at: usize = 0, end = usize(line.size << 2); at < end; at += 16) {
      const values = v128.load(address(line.values) + at);
      const weighted = f32x4.mul(values, gather(weights, address(line.places) + at));
      sum = f32x4.add(sum, weighted);
      squares = f32x4.add(squares, f32x4.mul(weighted, values));
    }
    out[first] = f32(sumOfLanes(sum));
    out[first + 1] = f32(sumOfLanes(squares));
  }

  subtractWeighted(vector: Singles, changes: Doubles, weights: Singles, group: Integers, _count: i32): void {
    const line = this.columns[group[0]];
    const factor = f32(changes[0]);
    const places = line.places;
    const values = line.values;
    for (let k = 0, size = line.size; k < size; k++) vector[places[k]] -= factor * values[k] * weights[places[k]];
  }

  predict(out: Singles, beta: Doubles, chosen: Integers, count: i32, from: i32, to: i32): void {
    if (to - from === out.length) {
      out.fill(0);
      for (let k = 0; k < count; k++) this.columns[chosen[k]].addTo(out, f32(beta[chosen[k]]));
      return;
    }
    // A row lists the cells of all columns, chosen or not, and each costs about as much as ten dense ones.
    if (count < 10 * this.cellsPerRow) {
      this.dense.predict(out, beta, chosen, count, from, to);
      return;
    }
    for (let j = 0; j < beta.length; j++) this.singleBeta[j] = f32(beta[j]);
    for (let i = from; i < to; i++) out[i] = f32(this.rows[i].dot(this.singleBeta));
  }

  multiply(out: Doubles, vector: Singles, chosen: Integers, count: i32): void {
    for (let k = 0; k < count; k++) out[k] = this.columns[chosen[k]].dot(vector);
  }

  gram(out: StaticArray<Doubles>, weights: Singles, chosen: Integers, known: i32, count: i32): void {
    for (let first = known; first < count; first += 8) {
      const end = min(first + 8, count);
      memory.fill(address(this.weighted), 0, this.weighted.length << 2);
      for (let k = first; k < end; k++) {
        const column = this.columns[chosen[k]];
        for (let cell = 0; cell < column.size; cell++) {
          const row = column.places[cell];
          this.weighted[8 * row + k - first] = weights[row] * column.values[cell];
        }
      }
      for (let other = 0; other < end; other++) {
        this.columns[chosen[other]].dotEight(this.products, this.weighted);
        for (let k = first; k < end; k++) out[k][other] = this.products[k - first];
      }
    }
  }
}

function countNonZero(cells: Singles): i32 {
  let count = 0;
  for (let i = 0; i < cells.length; i++) count += i32(cells[i] !== 0);
  return count;
}
