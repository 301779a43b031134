import { Rows } from './rows.as';
import { Doubles, Integers, Singles } from './vectors.as';
import { WorkingSet } from './working-set.as';

/**
 * Watches the columns outside the working set, and admits those whose scores near the penalty. A score's share of
 * the penalty can move no faster than the residuals over the penalty do (Cauchy-Schwarz), so a column that was far
 * from entering needs no second look until those have travelled far enough.
 */
export class Screen {
  /** The ratio of the penalty to the one before. The shorter the steps, the closer a column must come to be near. */
  pace: f64 = 0.9;
  /** The columns that the last `scan` looked at, and their scores. */
  private due: Integers;
  private scores: Doubles;
  private count: i32 = 0;
  /** The residuals over the penalty at the last scan, and the length of their path so far. */
  private position: Singles;
  private travelled: f64 = 0;
  /** For each column, the value of `travelled` up to which it cannot be near entering. */
  private safeUntil: Doubles;

  constructor(
    private rows: Rows,
    private set: WorkingSet,
    private slopes: Doubles,
    private trainingRows: f64,
  ) {
    this.due = new StaticArray<i32>(slopes.length);
    this.scores = new StaticArray<f64>(slopes.length + 3);
    this.position = new StaticArray<f32>(rows.design.padded);
    this.safeUntil = new StaticArray<f64>(slopes.length);
  }

  /** Once the free columns are fitted: admits the first others, and returns the least penalty that keeps them out. */
  start(): f64 {
    const penalty = this.scoreDue();
    if (penalty > 0) {
      this.travel(penalty);
      this.admitNear(penalty);
    }
    return penalty;
  }

  /** Admits the columns that are near entering at the rows' present residuals. True if one should have entered. */
  scan(penalty: f64): bool {
    if (this.set.size === this.slopes.length) return false;
    this.travel(penalty);
    const largest = this.scoreDue();
    this.admitNear(penalty);
    return largest > penalty;
  }

  /** Whether a column may enter at the next penalty: the strong rule, for steps that are even in the logarithm. */
  isNear(column: i32, score: f64, penalty: f64): bool {
    return abs(score) >= this.pace * this.pace * penalty * this.slopes[column];
  }

  private travel(penalty: f64): void {
    const residuals = this.rows.residuals;
    const position = this.position;
    const inverse = f32(1 / penalty);
    let squares: f64 = 0;
    for (let i = 0; i < position.length; i++) {
      const next = residuals[i] * inverse;
      squares += (next - position[i]) * (next - position[i]);
      position[i] = next;
    }
    this.travelled += sqrt(squares * this.trainingRows);
  }

  /** Returns the largest standardised score. */
  private scoreDue(): f64 {
    const slots = this.set.slots;
    const safeUntil = this.safeUntil;
    const due = this.due;
    let count = 0;
    for (let j = 1; j < slots.length; j++) {
      // Without a branch, as which columns are due cannot be predicted.
      due[count] = j;
      count += i32(safeUntil[j] <= this.travelled) & i32(slots[j] < 0);
    }
    this.count = count;
    this.rows.matrix.multiply(this.scores, this.rows.residuals, due, count);
    let largest: f64 = 0;
    for (let k = 0; k < count; k++) {
      const score = abs(this.scores[k]) / this.slopes[due[k]];
      if (score > largest) largest = score;
    }
    return largest;
  }

  private admitNear(penalty: f64): void {
    for (let k = 0; k < this.count; k++) {
      const column = this.due[k];
      if (this.isNear(column, this.scores[k], penalty)) this.set.admit(column, this.scores[k]);
      else {
        const room = this.pace - abs(this.scores[k]) / (penalty * this.slopes[column]);
        this.safeUntil[column] = this.travelled + room * this.rows.design.lassoShares[column];
      }
    }
    this.set.complete();
  }
}
