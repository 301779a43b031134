import { Descent } from './descent.as';
import { Penalties } from './penalties.as';
import { Quadratic } from './quadratic.as';
import { Rows } from './rows.as';
import { Screen } from './screen.as';
import { copy, Doubles, Integers, Singles } from './vectors.as';
import { WorkingSet } from './working-set.as';

/** A longer way down the path is taken in stages, each to this share of the penalty before. */
const STAGE: f64 = 0.85;
const STAGE_TOLERANCE: f64 = 0.01;
const FREE_TOLERANCE: f64 = 1e-6;
const MOST_STEPS = 100;
/** Steps this short that new Gram matrices fail to shorten are driven by rounding error, as along dependent columns. */
const ROUNDING_STEP: f64 = 3e-4;
/** The relative error of single precision. */
const EPSILON: f64 = 1e-7;
/** A fit has not converged if rounding may have moved its log odds by this much. */
const WORST_ROUNDING: f64 = 1e-3;

/** Follows the path for one set of training rows, by proximal Newton steps. Penalties are on the summed loss. */
export class Fit {
  /** By column, on the design's scale. */
  beta: Doubles;
  /** The summed log loss at `checkedBeta`. */
  private loss: f64;
  /** The last point that was evaluated on the data. `beta` is one step further. */
  private checkedBeta: Doubles;
  private checkedScores: Doubles;
  /** The least fall in the objective that will do for that step (Armijo's rule). */
  private requiredFall: f64 = 0;
  /** The design's, with 0 for the held-out rows. */
  private signs: Singles;
  private trainingRows: f64;
  private penalties: Penalties;
  private set: WorkingSet;
  private screen: Screen;
  private model: Quadratic;
  private descent: Descent;
  /** Under a ridge, coordinate descent gets a turn once the working set is this large. */
  private descentFrom: i32 = 0;
  private penalty: f64 = 0;
  /** About how far rounding moves the log odds, and so by what share it can seem to raise the objective. */
  private rounding: f64 = 0;
  private converged: bool = true;
  private earlierPenalty: f64 = Infinity;
  /** The penalty at which the Gram matrix was last known to be close, and the extra steps since it was computed. */
  private reviewedPenalty: f64 = 0;
  private extraSteps: i32 = 0;

  /** Starts with only the free columns in the model, holding out rows `from` to `to`. */
  constructor(
    private rows: Rows,
    private from: i32,
    private to: i32,
    spent: Fit | null,
  ) {
    const design = rows.design;
    const count = f64(design.rows - (to - from));
    const signs = new StaticArray<f32>(design.padded);
    copy(signs, design.signs);
    signs.fill(0, from, to);
    let balance: f64 = 0;
    for (let i = 0; i < design.rows; i++) balance += signs[i];
    const beta = new StaticArray<f64>(design.width);
    beta[0] = Math.log((count + balance) / (count - balance));
    const penalties = new Penalties(design, from, to);
    const set = new WorkingSet(rows, penalties.ridges);
    for (let j = 0; j < design.width; j++) if (penalties.slopes[j] === 0) set.admit(j, 0);

    this.beta = beta;
    this.checkedBeta = new StaticArray<f64>(design.width);
    this.checkedScores = new StaticArray<f64>(design.width);
    this.signs = signs;
    this.trainingRows = count;
    this.penalties = penalties;
    this.set = set;
    this.screen = new Screen(rows, set, penalties.slopes, count);
    this.model = new Quadratic(set, beta, penalties.slopes);
    this.descent = new Descent(rows, set, beta, penalties);
    if (spent) {
      set.takeMemory(spent.set);
      this.model.factor.takeMemory(spent.model.factor);
    }
    this.loss = rows.evaluate(beta, set.columns, 1, signs);
    this.checkedBeta[0] = beta[0];
    this.refresh();
    if (set.size > 1) {
      this.converged = this.iterate(FREE_TOLERANCE);
      this.check();
    }
    this.penalty = this.screen.start();
    this.reviewedPenalty = this.penalty;
  }

  /** On glmnet's scale. Before any `solve`, it is the least that keeps every penalised column out. */
  lambda(): f64 {
    return this.penalty / this.trainingRows;
  }

  /** Moves down the path to `lambda`. True if the last step changed the log odds by less than `tolerance`. */
  solve(lambda: f64, tolerance: f64): bool {
    // Rounded like the data, so that a change of units, which moves its last bits, leaves every step the same.
    const penalty = max(f64(f32(lambda)), 1e-30) * this.trainingRows;
    if (penalty >= this.penalty) return this.converged;
    while (STAGE * STAGE * this.penalty > max(penalty, 1e-10)) this.advance(STAGE * this.penalty, STAGE_TOLERANCE);
    this.converged = this.advance(penalty, tolerance) && this.rounding < WORST_ROUNDING;
    return this.converged;
  }

  heldOutDeviance(): f64 {
    return this.rows.deviance(this.beta, this.active(), this.activeCount(), this.from, this.to);
  }

  /** The summed log loss. Cholesky solves end with so short a step that the loss before it will do. */
  trainingLoss(): f64 {
    return this.set.keepsGram ? this.loss : this.evaluate();
  }

  private advance(penalty: f64, tolerance: f64): bool {
    const set = this.set;
    if (set.keepsGram && this.rows.design.hasRidge && set.size >= this.descentFrom) {
      set.keepsGram = false;
      this.descent.restart();
    }
    const reach = min(2, (this.penalty - penalty) / (this.earlierPenalty - this.penalty));
    if (set.keepsGram) this.model.extrapolate(reach);
    else {
      this.descent.extrapolate(reach);
      this.evictFar();
    }
    this.screen.pace = max(STAGE, min(penalty / this.penalty, 0.96));
    this.earlierPenalty = this.penalty;
    this.penalty = penalty;
    this.requiredFall = 0;
    if (set.keepsGram) {
      if (this.isRidgeOutdated()) {
        set.setRidge(penalty / this.model.scale);
        this.model.restart();
      }
      this.model.minimise(penalty);
    } else {
      if (this.descend(tolerance)) return true;
      this.check();
      this.descentFrom = 2 * set.size;
      set.keepsGram = true;
      this.refresh();
      this.requiredFall = 0;
    }
    return this.iterate(tolerance);
  }

  /** Newton steps by coordinate descent. False if it gave up. */
  private descend(tolerance: f64): bool {
    while (true) {
      this.check();
      const isMinimum = this.descent.minimise(this.penalty, tolerance / 2);
      this.requiredFall = 0.1 * this.descent.squares;
      if (!isMinimum) return false;
      // The curvature is exact, so the error after a step is about the square of its length.
      const isShort = 10 * this.descent.squares < tolerance * this.rows.totalWeight;
      if (isShort && !this.screen.scan(this.penalty)) return true;
    }
  }

  /** Newton steps by Cholesky solves. At a penalty of 0, only the free columns are fitted. */
  private iterate(tolerance: f64): bool {
    const penalty = this.penalty;
    let lastLength = Infinity;
    let isSlow = false;
    let slowSteps = 0;
    for (let step = 0; step < MOST_STEPS; step++) {
      if (step > 0) this.extraSteps++;
      if (this.check() || isSlow || this.isRefreshDue()) this.refresh();
      this.rounding = EPSILON * (10 + this.model.sizeOfTerms());
      const length = this.newtonStep();
      const isShort = length < tolerance || (slowSteps > 2 && length < ROUNDING_STEP);
      if (isShort && (penalty === 0 || !this.screen.scan(penalty))) return true;
      isSlow = !isShort && length >= lastLength / 2;
      if (isSlow) slowSteps++;
      lastLength = isShort || isSlow ? Infinity : length;
    }
    return false;
  }

  /** Evaluates `beta` on the data, halving the step to it until the objective has fallen enough. True if it halved. */
  private check(): bool {
    const set = this.set;
    const beta = this.beta;
    const limit = (this.loss + this.penalty * this.norm(this.checkedBeta)) * (1 + this.rounding);
    this.loss = this.evaluate();
    let halvings = 0;
    for (; halvings < 60 && this.loss + this.penalty * this.norm(beta) > limit - this.requiredFall; halvings++) {
      this.requiredFall /= 2;
      for (let j = 0; j < beta.length; j++) beta[j] = (beta[j] + this.checkedBeta[j]) / 2;
      this.loss = this.rows.evaluate(beta, set.columns, set.size, this.signs);
    }
    for (let slot = 0; slot < set.size; slot++) this.checkedBeta[set.columns[slot]] = beta[set.columns[slot]];
    return halvings > 0;
  }

  /** Steps from the checked point. Returns the weighted root mean square change in log odds, or infinity on failure. */
  private newtonStep(): f64 {
    const set = this.set;
    this.rows.matrix.multiply(set.scores, this.rows.residuals, set.columns, set.size);
    for (let slot = 0; slot < set.size; slot++) {
      const j = set.columns[slot];
      set.scores[slot] -= this.penalty * this.penalties.ridges[j] * this.beta[j];
      this.checkedScores[slot] = set.scores[slot];
    }
    this.model.scale = this.rows.totalWeight / set.totalWeight;
    if (!this.model.minimise(this.penalty)) {
      set.damping = min(10 * set.damping, 1e-3);
      this.requiredFall = 0;
      return Infinity;
    }
    let squares: f64 = 0;
    for (let slot = 0; slot < set.size; slot++) {
      const j = set.columns[slot];
      squares += (this.beta[j] - this.checkedBeta[j]) * (this.checkedScores[slot] - set.scores[slot]);
    }
    this.requiredFall = 0.1 * squares;
    return sqrt(abs(squares) / this.rows.totalWeight);
  }

  /**
   * An old Gram matrix costs extra steps, and is replaced once they add up to about the price of a new one. It can
   * also overstate the curvature, which makes steps short too soon; so each threefold fall in the penalty reviews it.
   */
  private isRefreshDue(): bool {
    if (this.extraSteps > 3 + this.set.size / 4) return true;
    if (3 * this.penalty > this.reviewedPenalty) return false;
    this.reviewedPenalty = this.penalty;
    return this.set.isOutdated();
  }

  /** Whether the ridge has fallen by much of what keeps some column apart from the others. */
  private isRidgeOutdated(): bool {
    if (!this.rows.design.hasRidge) return false;
    const excess = this.set.ridgePenalty - this.penalty / this.model.scale;
    for (let k = 1; k < this.model.factor.size; k++) {
      if (abs(excess) * this.penalties.ridges[this.model.active[k]] > 0.15 * this.model.factor.pivot(k)) return true;
    }
    return false;
  }

  /** Computes the Gram matrix at the present weights. */
  private refresh(): void {
    this.evictFar();
    this.set.reweigh();
    this.set.setRidge(this.penalty);
    this.set.complete();
    this.model.restart();
    this.reviewedPenalty = this.penalty;
    this.extraSteps = 0;
  }

  /** Takes the columns that have drifted away from the model out of the working set. */
  private evictFar(): void {
    const set = this.set;
    for (let slot = set.size - 1; slot > 0; slot--) {
      const j = set.columns[slot];
      if (this.beta[j] !== 0 || set.earlierBeta[j] !== 0 || this.checkedBeta[j] !== 0) continue;
      if (!this.screen.isNear(j, set.scores[slot], this.penalty)) set.evict(slot);
    }
  }

  private evaluate(): f64 {
    return this.rows.evaluate(this.beta, this.active(), this.activeCount(), this.signs);
  }

  private active(): Integers {
    return this.set.keepsGram ? this.model.active : this.descent.active;
  }

  private activeCount(): i32 {
    return this.set.keepsGram ? this.model.factor.size : this.descent.size;
  }

  /** What the coefficients pay, per unit of penalty. */
  private norm(beta: Doubles): f64 {
    const columns = this.set.columns;
    let sum: f64 = 0;
    for (let slot = 1; slot < this.set.size; slot++) sum += this.penalties.of(columns[slot], beta[columns[slot]]);
    return sum;
  }
}
