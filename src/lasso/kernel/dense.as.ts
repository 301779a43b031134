import { Design, Matrix } from './design.as';
import { addProduct, address, Doubles, Integers, Singles, totalsOf } from './vectors.as';

/** Rows go in blocks, which keeps them in the cache and bounds the rounding error of a single-precision sum. */
const BLOCK = 512;

/** Works on four rows of four columns at a time. */
export class DenseMatrix extends Matrix {
  private weighted: Singles;

  constructor(private design: Design) {
    super();
    this.weighted = new StaticArray<f32>(design.padded);
    this.costOfColumn = design.rows;
    this.groupSize = 4;
  }

  moments(out: Singles, first: i32, weights: Singles, group: Integers, count: i32): void {
    const a = this.column(group, 0, count);
    const b = this.column(group, 1, count);
    const c = this.column(group, 2, count);
    const d = this.column(group, 3, count);
    const to = address(out) + (first << 2);
    // In two halves, as all fourteen sums would not fit in the registers.
    const end = usize(this.design.padded << 2);
    const zero = f32x4.splat(0);
    let sumA = zero,
      sumB = zero,
      sumC = zero,
      aa = zero,
      ba = zero,
      bb = zero,
      ca = zero;
    for (let at: usize = 0; at < end; at += 16) {
      const weight = v128.load(address(weights) + at);
      const valueA = v128.load(a + at);
      const valueB = v128.load(b + at);
      const weightedA = f32x4.mul(weight, valueA);
      const weightedB = f32x4.mul(weight, valueB);
      const weightedC = f32x4.mul(weight, v128.load(c + at));
      sumA = f32x4.add(sumA, weightedA);
      sumB = f32x4.add(sumB, weightedB);
      sumC = f32x4.add(sumC, weightedC);
      aa = addProduct(aa, weightedA, valueA);
      ba = addProduct(ba, weightedB, valueA);
      bb = addProduct(bb, weightedB, valueB);
      ca = addProduct(ca, weightedC, valueA);
    }
    v128.store(to, totalsOf(sumA, aa, zero, zero));
    v128.store(to, totalsOf(sumB, ba, bb, zero), 20);
    v128.store(to, totalsOf(sumC, ca, zero, zero), 40);
    let cb = zero,
      cc = zero,
      sumD = zero,
      da = zero,
      db = zero,
      dc = zero,
      dd = zero;
    for (let at: usize = 0; at < end; at += 16) {
      const weight = v128.load(address(weights) + at);
      const valueB = v128.load(b + at);
      const valueC = v128.load(c + at);
      const valueD = v128.load(d + at);
      const weightedC = f32x4.mul(weight, valueC);
      const weightedD = f32x4.mul(weight, valueD);
      cb = addProduct(cb, weightedC, valueB);
      cc = addProduct(cc, weightedC, valueC);
      sumD = f32x4.add(sumD, weightedD);
      da = addProduct(da, weightedD, v128.load(a + at));
      db = addProduct(db, weightedD, valueB);
      dc = addProduct(dc, weightedD, valueC);
      dd = addProduct(dd, weightedD, valueD);
    }
    v128.store(to, totalsOf(cb, cc, zero, sumD), 48);
    v128.store(to, totalsOf(da, db, dc, dd), 64);
  }

  subtractWeighted(vector: Singles, changes: Doubles, weights: Singles, group: Integers, count: i32): void {
    const a = this.column(group, 0, count);
    const b = this.column(group, 1, count);
    const c = this.column(group, 2, count);
    const d = this.column(group, 3, count);
    const changeA = f32x4.splat(f32(changes[0]));
    const changeB = f32x4.splat(f32(changes[1]));
    const changeC = f32x4.splat(f32(changes[2]));
    const changeD = f32x4.splat(f32(changes[3]));
    for (let at: usize = 0, end = usize(this.design.padded << 2); at < end; at += 16) {
      const first = addProduct(f32x4.mul(changeA, v128.load(a + at)), changeB, v128.load(b + at));
      const second = addProduct(f32x4.mul(changeC, v128.load(c + at)), changeD, v128.load(d + at));
      const change = f32x4.mul(f32x4.add(first, second), v128.load(address(weights) + at));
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
    for (let k = 0; k < count; k += 2) v128.store(address(out) + (k << 3), f64x2.splat(0));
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

/** Adds the sum of the lanes of `a`, and that of `b`, to two neighbouring doubles. */
function addTotals(to: usize, a: v128, b: v128): void {
  const halves = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const totals = f32x4.add(halves, v128.shuffle<f32>(halves, halves, 2, 3, 2, 3));
  v128.store(to, f64x2.add(v128.load(to), f64x2.promote_low_f32x4(totals)));
}
