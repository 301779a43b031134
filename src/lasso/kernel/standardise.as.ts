import { Design } from './design.as';
import { Doubles, Integers, Singles } from './vectors.as';

/** Values that differ by less than this share of their size differ by rounding alone. */
const ROUNDING: f64 = 1e-14;

/** Brings the caller's columns into the design, one at a time. */
export class Standardiser {
  /** The caller writes a column here, in its own order of rows. */
  input: Doubles;
  /** The caller's row for each row of the design. */
  order: Integers;
  /** Of the last column: its centre, its standard deviation, its covariance with the outcome, its fingerprint. */
  summary: Doubles = new StaticArray<f64>(4);
  /** The fingerprint is the column's product with these. No sum of whole multiples of them is zero. */
  private probe: Doubles;

  constructor(private design: Design) {
    this.input = new StaticArray<f64>(design.rows);
    this.order = new StaticArray<i32>(design.rows);
    this.probe = new StaticArray<f64>(design.rows);
    for (let i = 0; i < design.rows; i++) this.probe[i] = Math.sin(i + 1);
  }

  /** The standardised column. Null if it is constant (with deviation 0) or not finite (with deviation NaN). */
  standardise(): Singles | null {
    const input = this.input;
    const rows = this.design.rows;
    const first = input[0];
    let shift: f64 = 0;
    let reach: f64 = 0;
    for (let i = 0; i < rows; i++) {
      shift += input[i] - first;
      if (abs(input[i] - first) > reach) reach = abs(input[i] - first);
    }
    this.summary[1] = isFinite(shift) ? 0 : NaN;
    if (!isFinite(shift) || reach <= max(ROUNDING * abs(first), 1e-300)) return null;
    shift /= rows;

    // The centre is the value nearest the mean. The mean itself could be dragged so far by one outlier that single
    // precision would lose the other rows. Near ties go to the first, so that the column's units cannot decide them.
    const unit = 1 / reach;
    let centre = first;
    let nearest = Infinity;
    let squares: f64 = 0;
    for (let i = 0; i < rows; i++) {
      const distance = abs(input[i] - first - shift) * unit;
      squares += distance * distance;
      if (distance >= nearest) continue;
      nearest = distance * (1 - 1e-6) - 1e-12;
      centre = input[i];
    }
    const deviation = reach * sqrt(squares / rows);

    const column = new StaticArray<f32>(this.design.padded);
    const inverse = 1 / deviation;
    let covariance: f64 = 0;
    let fingerprint: f64 = 0;
    for (let i = 0; i < rows; i++) {
      const value = input[this.order[i]];
      column[i] = f32((value - centre) * inverse);
      covariance += (value - first - shift) * this.design.signs[i];
      fingerprint += column[i] * this.probe[i];
    }
    this.summary[0] = centre;
    this.summary[1] = deviation;
    this.summary[2] = covariance / (2 * rows);
    this.summary[3] = fingerprint;
    return column;
  }
}
