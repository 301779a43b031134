/** Parts a measure's values in two. */
export interface Cut {
  value: number;
  /** Whether the value itself belongs to the lower part, as in "above 100". */
  strict: boolean;
}

/** Something that may become a line of the card. */
export interface Measure {
  /** Of two measures that do equally well, the one whose name sorts first is taken. */
  name: string;
  /** One for each row, with no gaps. */
  values: Float64Array;
  /** The only places where it may be cut, in rising order. By default, at round values. */
  cuts?: readonly Cut[];
  /** 1 if its higher values must earn the points, and -1 if its lower values must. */
  direction?: 1 | -1;
  /** Whether it must be on the card. */
  always?: boolean;
}

export interface PointsProblem {
  measures: readonly Measure[];
  /** A high total points to 1. */
  outcome: Uint8Array;
  /** How much each row counts. By default 1. */
  weights?: Float64Array;
}

export interface PointsLimits {
  maxLines: number;
  /** The most that one line can earn. */
  maxPoints: number;
  /** The most bands of a measure whose cuts were not given. */
  bands: number;
  /** Without it, the search minimises the plain log loss of these rows, which overfits a small cohort. */
  shrinkage: boolean;
}

export interface Line {
  /** Its place in the problem's measures. */
  measure: number;
  /** In rising order. */
  cuts: Cut[];
  /** For each band, from the lowest values up. They rise from 0, or fall to 0. */
  points: number[];
}

export interface Card {
  lines: Line[];
  /** What the search minimised: the log loss, summed over rows, of a logistic fit to the total, plus any penalties. */
  loss: number;
}

/** The place of the band that holds the value, from 0. */
export function bandOf(value: number, cuts: readonly Cut[]): number {
  let [low, high] = [0, cuts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const cut = cuts[middle]!;
    if (cut.strict ? value > cut.value : value >= cut.value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Rounds off the noise of floating point, so that it cannot settle a tie. */
export function denoised(loss: number): number {
  return Math.round(loss * 1e6) / 1e6;
}
