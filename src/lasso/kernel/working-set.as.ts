import { Rows } from './rows.as';
import { copy, Doubles, Integers, Singles } from './vectors.as';

/** The columns that are in the model or close to entering it, each in a slot, and their weighted Gram matrix. */
export class WorkingSet {
  size: i32 = 0;
  /** The column in each slot. */
  columns: Integers;
  /** The slot of each column, or -1. */
  slots: Integers;
  /** By slot, minus the gradient of the summed loss and the ridge. */
  scores: Doubles;
  /** By column, the coefficients and scores at the penalty before. */
  earlierBeta: Doubles;
  earlierScores: Doubles;
  /** X'WX by slot, at the weights of the last `reweigh`, plus the ridge at `ridgePenalty`. */
  gram: StaticArray<Doubles>;
  ridgePenalty: f64 = 0;
  /** Coordinate descent on the data does without it. */
  keepsGram: bool = true;
  /** The share by which its diagonal is raised. That damps steps, and does not move the optimum. */
  damping: f64 = 1e-6;
  totalWeight: f64 = 0;
  private weights: Singles;
  /** The number of slots whose products are known. */
  private known: i32 = 0;
  private capacity: i32 = 0;

  constructor(
    private rows: Rows,
    private ridges: Doubles,
  ) {
    const design = rows.design;
    this.columns = new StaticArray<i32>(design.width);
    this.slots = new StaticArray<i32>(design.width).fill(-1);
    this.scores = new StaticArray<f64>(design.width + 3);
    this.earlierBeta = new StaticArray<f64>(design.width);
    this.earlierScores = new StaticArray<f64>(design.width);
    this.gram = new StaticArray<Doubles>(design.width);
    this.weights = new StaticArray<f32>(design.padded);
  }

  takeMemory(spent: WorkingSet): void {
    this.gram = spent.gram;
    this.capacity = spent.capacity;
  }

  /** Forgets the Gram matrix, and takes the rows' present weights for the next. */
  reweigh(): void {
    this.known = 0;
    copy(this.weights, this.rows.weights);
    this.totalWeight = this.rows.totalWeight;
  }

  setRidge(penalty: f64): void {
    for (let slot = 0; slot < this.known; slot++) {
      this.gram[slot][slot] += (penalty - this.ridgePenalty) * this.ridges[this.columns[slot]];
    }
    this.ridgePenalty = penalty;
  }

  /** Whether some row that counts in the Gram matrix has since lost most of its share of the weight. */
  isOutdated(): bool {
    const scale = this.totalWeight / this.rows.totalWeight;
    const negligible = (0.1 * this.totalWeight) / this.weights.length;
    for (let i = 0; i < this.weights.length; i++) {
      if (this.weights[i] > 4 * scale * this.rows.weights[i] + negligible) return true;
    }
    return false;
  }

  /** The last column takes over the slot. The scores and the Gram matrix must then be computed afresh. */
  evict(slot: i32): void {
    const column = this.columns[slot];
    this.columns[slot] = this.columns[--this.size];
    this.slots[this.columns[slot]] = slot;
    this.slots[column] = -1;
  }

  /** Call `complete` before using the Gram matrix again. */
  admit(column: i32, score: f64): void {
    this.scores[this.size] = score;
    this.earlierScores[column] = score;
    this.slots[column] = this.size;
    this.columns[this.size++] = column;
  }

  /** Extends the Gram matrix to the columns admitted since the last call. */
  complete(): void {
    if (!this.keepsGram) return;
    const gram = this.gram;
    if (this.size > this.capacity) this.grow();
    this.rows.matrix.gram(gram, this.weights, this.columns, this.known, this.size);
    for (let slot = this.known; slot < this.size; slot++) {
      const row = gram[slot];
      row[slot] = row[slot] * (1 + this.damping) + this.ridgePenalty * this.ridges[this.columns[slot]];
      for (let other = 0; other < slot; other++) gram[other][slot] = row[other];
    }
    this.known = this.size;
  }

  /** Room follows the set's size, as a matrix for every column would be vast when they far outnumber the rows. */
  private grow(): void {
    this.capacity = min(2 * this.size + 32, this.slots.length);
    for (let slot = 0; slot < this.capacity; slot++) {
      const row = new StaticArray<f64>(this.capacity + 3);
      if (slot < this.known) copy(row, this.gram[slot]);
      this.gram[slot] = row;
    }
  }
}
