import { Penalties } from './penalties.as';
import { Rows } from './rows.as';
import { address, Doubles, Integers, sumOfSingles } from './vectors.as';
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
  private order: Integers;
  private random: u32 = 1;
  /** By slot, a column's weighted sum, and its weighted sum of squares about its mean. */
  private sums: Doubles;
  private curvatures: Doubles;
  /** The intercept moves with every column. This multiple of the weights is still to be added to the residuals. */
  private shift: f64 = 0;

  constructor(
    private rows: Rows,
    private set: WorkingSet,
    private beta: Doubles,
    private penalties: Penalties,
  ) {
    this.active = new StaticArray<i32>(beta.length);
    this.order = new StaticArray<i32>(beta.length);
    this.sums = new StaticArray<f64>(beta.length);
    this.curvatures = new StaticArray<f64>(beta.length);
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
    const set = this.set;
    const inverseWeight = 1 / rows.totalWeight;
    let shift = this.shift;
    let fall: f64 = 0;
    this.shuffle();
    for (let k = 1; k < set.size; k++) {
      const slot = this.order[k];
      const j = set.columns[slot];
      if (isFirst) this.measure(slot);
      const ridge = penalty * this.penalties.ridges[j];
      const threshold = penalty * this.penalties.slopes[j];
      const curvature = this.curvatures[slot] + ridge;
      const inverse = 1 / curvature;
      const value = this.beta[j];
      const score = matrix.product(j, rows.residuals) + shift * this.sums[slot] - ridge * value;
      const pull = score + curvature * value;
      const next = abs(pull) > threshold ? (pull - copysign(threshold, pull)) * inverse : 0;
      const change = next - value;
      set.scores[slot] = score - curvature * change;
      if (change === 0) continue;
      matrix.subtractWeighted(rows.residuals, f32(change), j, rows.weights);
      this.beta[j] = next;
      shift += change * this.sums[slot] * inverseWeight;
      fall += curvature * change * change;
    }
    this.shift = shift;
    return fall;
  }

  private measure(slot: i32): void {
    const matrix = this.rows.matrix;
    const sum = matrix.weightedSum(this.set.columns[slot], this.rows.weights);
    this.sums[slot] = sum;
    // The margin keeps rounding error from making it negative.
    this.curvatures[slot] = 1.00001 * matrix.weightedSquares - (sum * sum) / this.rows.totalWeight + 1e-30;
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

  /** Fisher-Yates on the slots after the intercept's, by a linear congruential generator. */
  private shuffle(): void {
    const order = this.order;
    for (let slot = 1; slot < this.set.size; slot++) {
      this.random = this.random * 1664525 + 1013904223;
      const other = 1 + i32((u64(this.random) * u64(slot)) >> 32);
      order[slot] = order[other];
      order[other] = slot;
    }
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
