// Which condition to add to a set next. Rao's score test estimates each one's gain without fitting it.
import { factorOf } from './cell-fit.js';
import { type Candidate, type Condition, cellsOf, fitSubset, type Space, type Subset } from './conditions.js';
import { denoised } from './problem.js';

export interface Addition {
  parent: Subset;
  condition: Condition;
  /** An estimate of the larger set's loss. */
  loss: number;
  /** The patients in each of the parent's cells who meet the condition. */
  meeting: number[];
}

/** Neighbouring cuts are much alike, and would crowd out the other measures. */
const perCandidate = 3;

/** For a set of conditions, the `count` most promising new lines, and the most promising further cuts in its own. */
export function additionFinder(
  space: Space,
  count: number,
): (conditions: Condition[], offered: readonly Candidate[], start?: number[]) => Addition[] {
  const cellOf = new Int32Array(space.patients.length);
  const widest = space.candidates.reduce((most, { cuts }) => Math.max(most, cuts.length + 1), 0);
  const gains = new Float64Array(widest);
  const expected = new Float64Array(cellOf.length);
  let table = new Float64Array(0);
  return (conditions, offered, start) => {
    const parent = fitSubset(space, conditions, cellsOf(space, conditions, cellOf), start);
    const test = scoreTest(parent);
    if (!test) return [];
    const cells = parent.cells.patients.length;
    if (table.length < widest * cells) table = new Float64Array(2 * widest * cells);
    let expectedTotal = 0;
    for (let profile = 0; profile < cellOf.length; profile++) {
      expected[profile] = space.patients[profile]! * test.rows[cellOf[profile]!]!;
      expectedTotal += expected[profile]!;
    }
    const [lines, cuts]: [Addition[], Addition[]] = [[], []];
    for (const candidate of offered) {
      let held = 0;
      for (const condition of conditions) if (condition.candidate === candidate) held++;
      if (held >= candidate.mostCuts) continue;
      const list = held > 0 ? cuts : lines;
      // With few patients and many measures, most are ruled out for less than their test would cost.
      const isCheap = candidate.unusual.length < candidate.cuts.length * test.rows.length;
      if (isCheap && list.length === count) {
        const bound = mostGain(candidate, expected, expectedTotal, test.ridge, gains);
        if (parent.loss + space.price - bound - 1e-6 >= list[count - 1]!.loss) continue;
      }
      tabulate(candidate, space.patients, cellOf, parent.cells.patients, table);
      // A line that must be on the card is cut somewhere, even if the data run against its direction.
      const direction = candidate.always ? 0 : candidate.direction;
      estimateGains(candidate, table, test, direction, gains);
      for (const condition of conditions) if (condition.candidate === candidate) gains[condition.cut] = -1;
      for (let taken = 0; taken < perCandidate; taken++) {
        let cut = 0;
        for (let at = 1; at < candidate.cuts.length; at++) if (gains[at]! > gains[cut]!) cut = at;
        const loss = parent.loss + space.price - gains[cut]!;
        if (gains[cut]! < 0 || (list.length === count && loss >= list[count - 1]!.loss)) break;
        gains[cut] = -1;
        const meeting: number[] = [];
        for (let cell = 0; cell < cells; cell++) meeting.push(table[(cut + 1) * cells + cell]!);
        const place = list.findLastIndex((other) => other.loss <= loss) + 1;
        list.splice(place, 0, { parent, condition: candidate.conditions[cut]!, loss, meeting });
        if (list.length > count) list.pop();
      }
    }
    return [...lines, ...cuts];
  };
}

/** Fits the larger set. Its cells follow from its parent's, with no pass over the patients. */
export function fitAddition(space: Space, { parent, condition, meeting }: Addition): Subset {
  const size = parent.conditions.length + 1;
  const [design, patients]: [number[], number[]] = [[], []];
  parent.cells.patients.forEach((all, cell) => {
    for (let meets = 0; meets < 2; meets++) {
      const count = meets ? meeting[cell]! : all - meeting[cell]!;
      if (count < 1e-9) continue;
      for (let j = 0; j < size; j++) design.push(parent.cells.design[cell * size + j]!);
      design.push(meets);
      patients.push(count);
    }
  });
  return fitSubset(space, [...parent.conditions, condition], { design, patients }, [...parent.fit.coefficients, 0]);
}

/** No condition of the candidate promises more, as its information is at least the ridge. `byBin` is scratch space. */
function mostGain(
  { conditions, bins, usual, unusual }: Candidate,
  expected: Float64Array,
  total: number,
  ridge: number,
  byBin: Float64Array,
): number {
  for (let bin = 0; bin <= conditions.length; bin++) byBin[bin] = 0;
  let rest = total;
  for (let at = 0; at < unusual.length; at++) {
    const profile = unusual[at]!;
    byBin[bins[profile]!]! += expected[profile]!;
    rest -= expected[profile]!;
  }
  byBin[usual] = rest;
  let above = total;
  let steepest = 0;
  for (let cut = 0; cut < conditions.length; cut++) {
    above -= byBin[cut]!;
    steepest = Math.max(steepest, Math.abs(conditions[cut]!.targetSum - above));
  }
  return (steepest * steepest) / (2 * ridge);
}

/** Fills `table` with the patients of each cell who are in each bin or a higher one. */
function tabulate(
  { cuts, bins, usual, unusual }: Candidate,
  patients: Float64Array,
  cellOf: Int32Array,
  sizes: readonly number[],
  table: Float64Array,
): void {
  const cells = sizes.length;
  const end = (cuts.length + 1) * cells;
  for (let at = 0; at < end; at++) table[at] = 0;
  // With one cut, as for a yes/no item, every unusual profile is in the other bin.
  const other = cuts.length === 1 ? (1 - usual) * cells : -1;
  for (let at = 0; at < unusual.length; at++) {
    const profile = unusual[at]!;
    table[(other < 0 ? bins[profile]! * cells : other) + cellOf[profile]!]! += patients[profile]!;
  }
  for (let at = end - cells - 1; at >= (usual + 1) * cells; at--) table[at]! += table[at + cells]!;
  // Up to the usual bin, they are the cell's patients less those in lower bins.
  for (let cell = 0; cell < cells; cell++) {
    let rest = sizes[cell]!;
    for (let at = cell; at <= usual * cells + cell; at += cells) {
      const own = table[at]!;
      table[at] = rest;
      rest -= own;
    }
  }
}

interface ScoreTest {
  cells: number;
  size: number;
  ridge: number;
  /** Rows over the cells: a patient's probability, its variance, and that variance along each whitened coefficient. */
  rows: Float64Array;
}

function scoreTest({ cells: { design, ridge }, fit }: Subset): ScoreTest | null {
  const { probabilities, coefficients } = fit;
  const [cells, size] = [probabilities.length, coefficients.length];
  const factor = factorOf(fit);
  if (!factor) return null;
  const rows = new Float64Array((size + 2) * cells);
  probabilities.forEach((probability, cell) => {
    const variance = probability * (1 - probability);
    rows[cell] = probability;
    rows[cells + cell] = variance;
    for (let j = 0; j < size; j++) {
      let rest = variance * design[cell * size + j]!;
      for (let k = 0; k < j; k++) rest -= factor[j * size + k]! * rows[(k + 2) * cells + cell]!;
      rows[(j + 2) * cells + cell] = rest / factor[j * size + j]!;
    }
  });
  return { cells, size, ridge, rows };
}

/** The fall in loss that each of the candidate's conditions promises, or -1 where its weight would run the wrong way. */
function estimateGains(
  { conditions }: Candidate,
  table: Float64Array,
  { cells, size, ridge, rows }: ScoreTest,
  direction: number,
  gains: Float64Array,
): void {
  for (let cut = 0; cut < conditions.length; cut++) {
    const from = (cut + 1) * cells;
    let slope = conditions[cut]!.targetSum;
    let information = ridge;
    for (let cell = 0; cell < cells; cell++) {
      slope -= table[from + cell]! * rows[cell]!;
      information += table[from + cell]! * rows[cells + cell]!;
    }
    for (let j = 2; j < size + 2; j++) {
      let shared = 0;
      for (let cell = 0; cell < cells; cell++) shared += table[from + cell]! * rows[j * cells + cell]!;
      information -= shared * shared;
    }
    gains[cut] = slope * direction < 0 ? -1 : denoised((slope * slope) / (2 * Math.max(information, 1e-6)));
  }
}
