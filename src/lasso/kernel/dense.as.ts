import { Design, Matrix } from './design.as';
import { address, Doubles, Integers, Singles, sumOfLanes } from './vectors.as';

/** Rows go in blocks, which keeps them in the cache and bounds the rounding error of a single-precision sum. */
const BLOCK = 512;

/** Works on four rows of four columns at a time. */
export class DenseMatrix extends Matrix {
  private weighted: Singles;

  constructor(private design: Design) {
    super();
    this.weighted = new StaticArray<f32>(design.padded);
    this.costOfColumn = design.rows;
  }

  product(column: i32, vector: Singles): f64 {
    const a = address(this.design.columns[column]);
    const b = address(vector);
    const end = usize(this.design.padded << 2);
    let even = f32x4.splat(0);
    let odd = even;
    let at: usize = 0;
    for (; at + 64 <= end; at += 64) {
      even = f32x4.add(even, f32x4.add(times(a + at, b + at), times(a + at + 16, b + at + 16)));
      odd = f32x4.add(odd, f32x4.add(times(a + at + 32, b + at + 32), times(a + at + 48, b + at + 48)));
    }
    for (; at < end; at += 16) even = f32x4.add(even, times(a + at, b + at));
    return sumOfLanes(f32x4.add(even, odd));
  }

  weightedSum(column: i32, weights: Singles): f64 {
    const values = address(this.design.columns[column]);
    let sum = f32x4.splat(0);
    let squares = sum;
    for (let at: usize = 0, end = usize(this.design.padded << 2); at < end; at += 16) {
      const value = v128.load(values + at);
      const weighted = f32x4.mul(value, v128.load(address(weights) + at));
      sum = f32x4.add(sum, weighted);
      squares = f32x4.add(squares, f32x4.mul(weighted, value));
    }
    this.weightedSquares = sumOfLanes(squares);
    return sumOfLanes(sum);
  }

  subtractWeighted(vector: Singles, factor: f32, column: i32, weights: Singles): void {
    const values = address(this.design.columns[column]);
    const factors = f32x4.splat(factor);
    for (let at: usize = 0, end = usize(this.design.padded << 2); at < end; at += 16) {
      const change = f32x4.mul(factors, times(values + at, address(weights) + at));
      v128.store(address(vector) + at, f32x4.sub(v128.load(address(vector) + at), change));
    }
  }

  predict(logOdds: Singles, beta: Doubles, chosen: Integers, count: i32, from: i32, to: i32): void {
    const out = address(logOdds);
    memory.fill(out + (from << 2), 0, (to - from) << 2);
    for (let k = 0; k < count; k += 4) {
      const a = this.column(chosen, k, count);
      const b = this.column(chosen, k + 1, count);
      const c = this.column(chosen, k + 2, count);
      const d = this.column(chosen, k + 3, count);
      const betaA = f32x4.splat(f32(beta[chosen[k]]));
      const betaB = f32x4.splat(k + 1 < count ? f32(beta[chosen[k + 1]]) : 0);
      const betaC = f32x4.splat(k + 2 < count ? f32(beta[chosen[k + 2]]) : 0);
      const betaD = f32x4.splat(k + 3 < count ? f32(beta[chosen[k + 3]]) : 0);
      for (let at = usize(from << 2); at < usize(to << 2); at += 16) {
        const first = f32x4.add(f32x4.mul(betaA, v128.load(a + at)), f32x4.mul(betaB, v128.load(b + at)));
        const second = f32x4.add(f32x4.mul(betaC, v128.load(c + at)), f32x4.mul(betaD, v128.load(d + at)));
        v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.add(first, second)));
      }
    }
  }

  multiply(out: Doubles, vector: Singles, chosen: Integers, count: i32): void {
    out.fill(0, 0, count);
    for (let from = 0; from < this.design.padded; from += BLOCK) this.addProducts(out, vector, chosen, count, from);
  }

  gram(out: StaticArray<Doubles>, weights: Singles, chosen: Integers, known: i32, count: i32): void {
    for (let k = known; k < count; k++) out[k].fill(0, 0, k + 1);
    for (let from = 0; from < this.design.padded; from += BLOCK) {
      for (let k = known; k < count; k++) {
        this.weigh(chosen[k], weights, from);
        this.addProducts(out[k], this.weighted, chosen, k + 1, from);
      }
    }
  }

  /** The part of `multiply` for the block of rows that starts at `from`. */
  private addProducts(out: Doubles, vector: Singles, chosen: Integers, count: i32, from: i32): void {
    const end = usize(min(from + BLOCK, this.design.padded) << 2);
    for (let k = 0; k < count; k += 4) {
      const a = this.column(chosen, k, count);
      const b = this.column(chosen, k + 1, count);
      const c = this.column(chosen, k + 2, count);
      const d = this.column(chosen, k + 3, count);
      let sumA = f32x4.splat(0);
      let sumB = sumA;
      let sumC = sumA;
      let sumD = sumA;
      for (let at = usize(from << 2); at < end; at += 16) {
        const values = v128.load(address(vector) + at);
        sumA = f32x4.add(sumA, f32x4.mul(values, v128.load(a + at)));
        sumB = f32x4.add(sumB, f32x4.mul(values, v128.load(b + at)));
        sumC = f32x4.add(sumC, f32x4.mul(values, v128.load(c + at)));
        sumD = f32x4.add(sumD, f32x4.mul(values, v128.load(d + at)));
      }
      addTotals(address(out) + (k << 3), sumA, sumB);
      addTotals(address(out) + (k << 3) + 16, sumC, sumD);
    }
  }

  /** Sets `weighted` to a column times `weights`, over the block of rows that starts at `from`. */
  private weigh(column: i32, weights: Singles, from: i32): void {
    const values = address(this.design.columns[column]);
    const out = address(this.weighted);
    const end = usize(min(from + BLOCK, this.design.padded) << 2);
    for (let at = usize(from << 2); at < end; at += 16) {
      v128.store(out + at, f32x4.mul(v128.load(values + at), v128.load(address(weights) + at)));
    }
  }

  /** Past the end of the list, the last column stands in. */
  private column(chosen: Integers, k: i32, count: i32): usize {
    return address(this.design.columns[chosen[min(k, count - 1)]]);
  }
}

function times(a: usize, b: usize): v128 {
  return f32x4.mul(v128.load(a), v128.load(b));
}

/** Adds the sum of the lanes of `a`, and that of `b`, to two neighbouring doubles. */
function addTotals(to: usize, a: v128, b: v128): void {
  const halves = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const totals = f32x4.add(halves, v128.shuffle<f32>(halves, halves, 2, 3, 2, 3));
  v128.store(to, f64x2.add(v128.load(to), f64x2.promote_low_f32x4(totals)));
}
