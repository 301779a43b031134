import { Factor } from './factor.as';
import { addMultiple, Doubles, dot, Integers } from './vectors.as';
import { WorkingSet } from './working-set.as';

/** A score must pass its threshold by this share to enter the model; less than that is rounding error. */
const ENTRY_MARGIN: f64 = 2e-6;

/**
 * The lasso on a quadratic approximation of the loss, within the working set. Coordinate descent brings columns
 * in. The active ones then move together by a Cholesky solve, as coordinate descent crawls when they correlate.
 */
export class Quadratic {
  /** The columns in the model, in the factor's order. The intercept is first. */
  active: Integers;
  factor: Factor;
  /** The curvature is the Gram matrix times this, which follows the weights' total from step to step. */
  scale: f64 = 1;
  private step: Doubles;
  private imbalances: Doubles;
  /** By slot, how far the coefficients have moved since the inactive columns' scores were right. */
  private travel: Doubles;

  /** `beta` and `slopes` are by column. A ridge is already in the set's scores and Gram matrix. */
  constructor(
    private set: WorkingSet,
    private beta: Doubles,
    private slopes: Doubles,
  ) {
    this.active = new StaticArray<i32>(beta.length);
    this.factor = new Factor(beta.length);
    this.imbalances = new StaticArray<f64>(beta.length);
    this.step = new StaticArray<f64>(beta.length);
    this.travel = new StaticArray<f64>(beta.length);
  }

  /** Factors a new Gram matrix. */
  restart(): void {
    this.factor.clear();
    let count = 0;
    for (let slot = 0; slot < this.set.size; slot++) {
      if (slot === 0 || this.beta[this.set.columns[slot]] !== 0) this.active[count++] = this.set.columns[slot];
    }
    this.extendFactor(count);
  }

  /** Carries the coefficients and scores on by `reach` times their last change, which saves a pass over the data. */
  extrapolate(reach: f64): void {
    const set = this.set;
    const beta = this.beta;
    for (let slot = 0; slot < set.size; slot++) {
      const score = set.scores[slot];
      set.scores[slot] += reach * (score - set.earlierScores[set.columns[slot]]);
      set.earlierScores[set.columns[slot]] = score;
    }
    for (let slot = 0; slot < set.size; slot++) {
      const j = set.columns[slot];
      const value = beta[j];
      beta[j] += reach * (value - set.earlierBeta[j]);
      set.earlierBeta[j] = value;
      // No penalised coefficient is carried through zero.
      if (this.slopes[j] > 0 && beta[j] !== 0 && beta[j] * value <= 0) this.move(slot, -beta[j]);
    }
    this.dropZeros();
  }

  /** Moves to the minimum at this penalty on the summed loss. False if it was not reached. */
  minimise(penalty: f64): bool {
    this.sweep(penalty);
    for (let round = 0; round < 100 && !this.factor.isBroken; round++) {
      this.travel.fill(0, 0, this.set.size);
      while (!this.moveActive(penalty)) {}
      this.updateInactive();
      if (!this.sweep(penalty)) return true;
    }
    return false;
  }

  /** The sum, over the terms of the log odds, of their weighted root mean squares. */
  sizeOfTerms(): f64 {
    let sum: f64 = 0;
    for (let k = 0; k < this.factor.size; k++) {
      const slot = this.set.slots[this.active[k]];
      sum += abs(this.beta[this.active[k]]) * sqrt(this.set.gram[slot][slot]);
    }
    return sum / sqrt(this.set.totalWeight);
  }

  /** Changes one coefficient, and the scores with it. */
  private move(slot: i32, change: f64): void {
    this.beta[this.set.columns[slot]] += change;
    addMultiple(this.set.scores, -change * this.scale, this.set.gram[slot], this.set.size);
  }

  /** Takes the columns whose coefficients have reached zero out of the factor. */
  private dropZeros(): void {
    for (let place = this.factor.size - 1; place > 0; place--) {
      if (this.beta[this.active[place]] !== 0) continue;
      this.factor.remove(place);
      for (let k = place; k < this.factor.size; k++) this.active[k] = this.active[k + 1];
    }
  }

  /** One round of soft-thresholding over the inactive columns. True if any entered. */
  private sweep(penalty: f64): bool {
    const before = this.factor.size;
    let count = before;
    for (let slot = 1; slot < this.set.size; slot++) {
      const column = this.set.columns[slot];
      if (this.beta[column] !== 0) continue;
      const threshold = penalty * this.slopes[column];
      const excess = abs(this.set.scores[slot]) - threshold;
      if (!(excess > ENTRY_MARGIN * threshold)) continue;
      this.move(slot, copysign(excess, this.set.scores[slot]) / (this.scale * this.set.gram[slot][slot]));
      this.active[count++] = column;
    }
    this.extendFactor(count);
    return count > before;
  }

  /** Brings the factor up to the first `count` active columns. */
  private extendFactor(count: i32): void {
    const set = this.set;
    const factor = this.factor;
    while (factor.size < count) {
      const end = min(factor.size + 2, count);
      for (let place = factor.size; place < end; place++) {
        const products = set.gram[set.slots[this.active[place]]];
        const row = factor.newRow(place);
        for (let k = 0; k < place; k++) row[k] = f32(products[set.slots[this.active[k]]]);
      }
      const solved = end - factor.size === 2 ? factor.startTwo() : 0;
      while (factor.size < end) {
        const slot = set.slots[this.active[factor.size]];
        factor.append(set.gram[slot][slot], 0.25 * set.damping * set.gram[slot][slot], solved);
      }
    }
  }

  /** Moves towards the minimum for the present signs. False if a coefficient reached zero first, and was dropped. */
  private moveActive(penalty: f64): bool {
    const set = this.set;
    const beta = this.beta;
    const step = this.step;
    const count = this.factor.size;
    const inverseScale = 1 / this.scale;
    for (let k = 0; k < count; k++) {
      this.imbalances[k] = this.imbalance(this.active[k], penalty);
      step[k] = this.imbalances[k] * inverseScale;
    }
    this.factor.solve(step);

    let share: f64 = 1;
    let blocking = 0;
    for (let k = 1; k < count; k++) {
      const value = beta[this.active[k]];
      if (value * (value + share * step[k]) >= 0 || this.slopes[this.active[k]] === 0) continue;
      share = -value / step[k];
      blocking = k;
    }

    for (let k = 0; k < count; k++) {
      const column = this.active[k];
      // The full step would remove an active column's imbalance, so its change needs no product.
      set.scores[set.slots[column]] -= share * this.imbalances[k];
      this.travel[set.slots[column]] += share * step[k];
      beta[column] += share * step[k];
    }
    if (blocking) beta[this.active[blocking]] = 0;
    for (let k = 1; k < count; k++) {
      // A column that leaves has had the travel so far, and `updateInactive` will take off all of it.
      if (beta[this.active[k]] === 0) set.scores[set.slots[this.active[k]]] += this.fallOf(set.slots[this.active[k]]);
    }
    this.dropZeros();
    return !blocking;
  }

  private updateInactive(): void {
    const set = this.set;
    for (let slot = 1; slot < set.size; slot++) {
      if (this.beta[set.columns[slot]] === 0) set.scores[slot] -= this.fallOf(slot);
    }
  }

  /** What the travel takes from a score. */
  private fallOf(slot: i32): f64 {
    return this.scale * dot(this.set.gram[slot], this.travel, this.set.size);
  }

  /** How far an active column's score is from its value at the optimum. */
  private imbalance(column: i32, penalty: f64): f64 {
    return this.set.scores[this.set.slots[column]] - copysign(penalty * this.slopes[column], this.beta[column]);
  }
}
