import { Penalties } from './penalties.as';
import { Rows } from './rows.as';
import { address, Doubles, Integers, Singles, sumOfSingles } from './vectors.as';
import { WorkingSet } from './working-set.as';

/**
 * Coordinate descent on a quadratic approximation of the loss, straight on the data. Under a ridge it needs few
 * rounds, however many columns are in the model. The order is shuffled, as a fixed one crawls when they correlate.
 */
export class Descent {
  /** The columns in the model. The intercept is first. */
  active: Integers;
  size: i32 = 1;
  /** Twice the fall in the approximation during the last `minimise`. */
  squares: f64 = 0;
  /** How many rounds it has taken beyond what Cholesky solves would have cost. */
  private debt: f64 = 0;
  /** The ratio of one round's fall to that of the round before. */
  private rate: f64 = 0.5;
  /** The slots after the intercept's, shuffled. Neighbours form groups, which share a pass over the rows. */
  private slots: Integers;
  private groupOrder: Integers;
  private random: u32 = 1;
  /** What `Matrix.moments` gives, in the order of `slots`. */
  private moments: Singles;
  /** The present group's columns, their products with the residuals, and the changes in their coefficients. */
  private group: Integers = new StaticArray<i32>(4);
  private products: Doubles = new StaticArray<f64>(4);
  private changes: Doubles = new StaticArray<f64>(4);
  /** The intercept moves with every column. This multiple of the weights is still to be added to the residuals. */
  private shift: f64 = 0;

  constructor(
    private rows: Rows,
    private set: WorkingSet,
    private beta: Doubles,
    private penalties: Penalties,
  ) {
    const room = rows.design.hasRidge ? beta.length : 0;
    this.active = new StaticArray<i32>(room);
    this.slots = new StaticArray<i32>(room);
    this.groupOrder = new StaticArray<i32>(room);
    this.moments = new StaticArray<f32>(5 * (room + 3));
  }

  restart(): void {
    this.debt = 0;
    this.listActive();
  }

  /** Carries the coefficients on by `reach` times their last change, but none through zero. */
  extrapolate(reach: f64): void {
    const set = this.set;
    for (let slot = 0; slot < set.size; slot++) {
      const j = set.columns[slot];
      const value = this.beta[j];
      const next = value + reach * (value - set.earlierBeta[j]);
      this.beta[j] = next * value > 0 || this.penalties.slopes[j] === 0 ? next : 0;
      set.earlierBeta[j] = value;
      set.earlierScores[j] = set.scores[slot];
    }
    this.debt = max(0, this.debt - this.fairRounds());
  }

  /**
   * Moves from the rows' present point to within `tolerance` of the minimum, and their residuals with it.
   * False if it gave up, because Cholesky solves would be quicker.
   */
  minimise(penalty: f64, tolerance: f64): bool {
    const rows = this.rows;
    const allowed = tolerance * tolerance * rows.totalWeight;
    const mostDebt = 10 + 3 * this.fairRounds();
    this.shift = -sumOfSingles(rows.residuals) / rows.totalWeight;
    this.squares = this.shift * this.shift * rows.totalWeight;
    this.shuffle(this.slots, this.set.size - 1, 1);
    let last: f64 = 0;
    let isClose = false;
    for (let round = 0; !isClose && this.debt++ < mostDebt; round++) {
      const fall = this.round(penalty, round === 0);
      // The first round takes the quick gains, so the second's fall would understate the rate.
      if (round > 0) this.rate = min(0.99, max(fall / (last + 1e-300), round > 1 ? 0.1 : 0.5));
      this.squares += fall;
      last = fall;
      isClose = fall * max(this.rate, 0.25) <= allowed * (1 - this.rate);
    }
    this.beta[0] -= this.shift;
    this.settleResiduals();
    this.listActive();
    return isClose;
  }

  /** Soft-thresholds each column once. Returns twice the fall in the approximation. */
  private round(penalty: f64, isFirst: bool): f64 {
    const rows = this.rows;
    const matrix = rows.matrix;
    const columns = this.set.size - 1;
    const groups = (columns + matrix.groupSize - 1) / matrix.groupSize;
    let fall: f64 = 0;
    this.shuffle(this.groupOrder, groups, 0);
    for (let turn = 0; turn < groups; turn++) {
      const first = this.groupOrder[turn] * matrix.groupSize;
      const count = min(matrix.groupSize, columns - first);
      for (let k = 0; k < count; k++) this.group[k] = this.set.columns[this.slots[first + k]];
      if (isFirst) matrix.moments(this.moments, 5 * first, rows.weights, this.group, count);
      matrix.multiply(this.products, rows.residuals, this.group, count);
      const own = this.moveGroup(penalty, first, count);
      if (own > 0) matrix.subtractWeighted(rows.residuals, this.changes, rows.weights, this.group, count);
      fall += own;
    }
    return fall;
  }

  /** Each column sees the changes of those before it through their products, so the residuals can wait. */
  private moveGroup(penalty: f64, first: i32, count: i32): f64 {
    const moments = this.moments;
    const changes = this.changes;
    const inverseWeight = 1 / this.rows.totalWeight;
    let shift = this.shift;
    let fall: f64 = 0;
    for (let k = 0; k < count; k++) {
      const j = this.group[k];
      const at = 5 * (first + k);
      const sum = f64(moments[at]);
      const ridge = penalty * this.penalties.ridges[j];
      const threshold = penalty * this.penalties.slopes[j];
      // The margins keep rounding error from making it negative or zero.
      const curvature = 1.00001 * f64(moments[at + 1 + k]) - sum * sum * inverseWeight + ridge + 1e-30;
      const inverse = 1 / curvature;
      const value = this.beta[j];
      let score = this.products[k] - ridge * value;
      for (let before = 0; before < k; before++) score -= changes[before] * moments[at + 1 + before];
      score += shift * sum;
      const pull = score + curvature * value;
      const next = abs(pull) > threshold ? (pull - copysign(threshold, pull)) * inverse : 0;
      const change = next - value;
      this.set.scores[this.slots[first + k]] = score - curvature * change;
      this.beta[j] = next;
      changes[k] = change;
      shift += change * (sum * inverseWeight);
      fall += curvature * change * change;
    }
    for (let k = count; k < 4; k++) changes[k] = 0;
    this.shift = shift;
    return fall;
  }

  private settleResiduals(): void {
    const residuals = address(this.rows.residuals);
    const weights = address(this.rows.weights);
    const shift = f32x4.splat(f32(this.shift));
    for (let at: usize = 0, end = usize(this.rows.design.padded << 2); at < end; at += 16) {
      v128.store(residuals + at, f32x4.add(v128.load(residuals + at), f32x4.mul(shift, v128.load(weights + at))));
    }
  }

  /** About how many rounds cost as much as Cholesky solves do at one penalty, with their share of the factoring. */
  private fairRounds(): f64 {
    const size = f64(this.set.size);
    const column = this.rows.matrix.costOfColumn;
    return 1.5 + (size * (8 + size / 30 + column / 60)) / (2.5 * column + 150);
  }

  /** Fills `order` with `count` numbers from `least` up, by Fisher-Yates and a linear congruential generator. */
  private shuffle(order: Integers, count: i32, least: i32): void {
    let random = this.random;
    for (let k = 0; k < count; k++) {
      random = random * 1664525 + 1013904223;
      const other = i32((u64(random) * u64(k + 1)) >> 32);
      order[k] = order[other];
      order[other] = least + k;
    }
    this.random = random;
  }

  private listActive(): void {
    const columns = this.set.columns;
    let size = 1;
    for (let slot = 1; slot < this.set.size; slot++) {
      this.active[size] = columns[slot];
      size += i32(this.beta[columns[slot]] !== 0);
    }
    this.size = size;
  }
}
