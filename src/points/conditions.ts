// The yes/no conditions that a card can be made of, the loss to minimise, and the fit of any set of conditions.
import { logit } from '../numeric/logit.js';
import { sum } from '../numeric/summary.js';
import { type CellFit, type CellProblem, fitCells } from './cell-fit.js';
import { denoised, type PointsLimits, type PointsProblem } from './problem.js';
import { type Binned, binSums, profilesOf } from './profiles.js';
import { teacherProbabilities } from './teacher.js';

/** A measure that may become a line. */
export interface Candidate extends Binned {
  conditions: Condition[];
  /** How many of its conditions one card may hold. */
  mostCuts: number;
  /** 0 where the data decide. */
  direction: number;
  always: boolean;
}

/** That a measure lies in the part above one of its cuts. */
export interface Condition {
  id: number;
  candidate: Candidate;
  /** Its place among the candidate's cuts. */
  cut: number;
  /** The sum of the targets of the patients who meet it. */
  targetSum: number;
}

export interface Space {
  candidates: Candidate[];
  /** For each profile. */
  patients: Float64Array;
  targetSum: number;
  ridge: number;
  /** What each condition adds to the loss, so that one that does next to nothing is left off. */
  price: number;
  maxPoints: number;
}

/** The teacher's share in each patient's target; the diagnosis has the rest. */
const teacherShare = 0.5;
const shrunk = { ridge: 2, price: 0.5 };
/** This ridge only keeps the fit finite where the groups are separated. */
const plain = { ridge: 1e-7, price: 0 };

export function spaceOf(problem: PointsProblem, { bands, maxPoints, shrinkage }: PointsLimits): Space {
  const profiles = profilesOf(problem);
  const { patients, events } = profiles;
  const targets = shrinkage
    ? teacherProbabilities(profiles).map(
        (own, at) => teacherShare * own * patients[at]! + (1 - teacherShare) * events[at]!,
      )
    : events;
  let id = 0;
  const candidates = profiles.measures.map((binned) => {
    const { cuts, direction = 0, always = false } = problem.measures[binned.measure]!;
    const mostCuts = Math.min(maxPoints, binned.cuts.length, cuts ? cuts.length : bands - 1);
    const { measure, bins, usual, unusual } = binned;
    const conditions: Condition[] = [];
    const candidate = { measure, cuts: binned.cuts, bins, usual, unusual, conditions, mostCuts, direction, always };
    const sums = binSums(binned, targets);
    let targetSum = sum(sums);
    for (let cut = 0; cut < binned.cuts.length; cut++) {
      targetSum -= sums[cut]!;
      conditions.push({ id: id++, candidate, cut, targetSum });
    }
    return candidate;
  });
  return { candidates, patients, targetSum: sum(targets), maxPoints, ...(shrinkage ? shrunk : plain) };
}

/** Some conditions, with weights that need not be whole. */
export interface Subset {
  /** In the order of the fit's coefficients, after the intercept. */
  conditions: Condition[];
  key: string;
  cells: CellProblem;
  fit: CellFit;
  /** With the conditions' price. No card of all these conditions can do better. */
  loss: number;
}

export function keyOf(conditions: readonly Condition[]): string {
  return conditions
    .map(({ id }) => id)
    .sort((a, b) => a - b)
    .join();
}

export function fitSubset(
  space: Space,
  conditions: Condition[],
  { design, patients }: Pick<CellProblem, 'design' | 'patients'>,
  start?: number[],
): Subset {
  const targetSums = [space.targetSum, ...conditions.map(({ targetSum }) => targetSum)];
  const cells = { design, patients, targetSums, ridge: space.ridge };
  const fit = fitCells(cells, start ?? [logit(space.targetSum / sum(patients)), ...conditions.map(() => 0)]);
  return { conditions, key: keyOf(conditions), cells, fit, loss: denoised(fit.loss + space.price * conditions.length) };
}

/** Sorts the profiles into cells by the conditions that they meet. No cell is empty. */
export function cellsOf(
  space: Space,
  conditions: readonly Condition[],
  cellOf: Int32Array,
): Pick<CellProblem, 'design' | 'patients'> {
  cellOf.fill(0);
  let examples = [0];
  for (const { candidate, cut } of conditions) examples = split(cellOf, examples.length, candidate.bins, cut);
  const patients = examples.map(() => 0);
  for (let profile = 0; profile < cellOf.length; profile++) patients[cellOf[profile]!]! += space.patients[profile]!;
  const design: number[] = [];
  for (const profile of examples) {
    design.push(1);
    for (const { candidate, cut } of conditions) design.push(candidate.bins[profile]! > cut ? 1 : 0);
  }
  return { design, patients };
}

/** Splits each cell in two, in place. Returns one profile of each new cell. */
function split(cellOf: Int32Array, count: number, bins: Uint8Array, cut: number): number[] {
  const places = new Array<number>(2 * count).fill(-1);
  const examples: number[] = [];
  for (let profile = 0; profile < cellOf.length; profile++) {
    const half = 2 * cellOf[profile]! + Number(bins[profile]! > cut);
    if (places[half]! < 0) places[half] = examples.push(profile) - 1;
    cellOf[profile] = places[half]!;
  }
  return examples;
}

/** The way that a line's points run: 1 where its higher values earn them, and -1 where its lower values do. */
export function directionIn({ conditions, fit }: Subset, candidate: Candidate): number {
  const rise = sum(conditions.map((own, at) => (own.candidate === candidate ? fit.coefficients[at + 1]! : 0)));
  return candidate.direction || (rise < 0 ? -1 : 1);
}

export function linesOf(conditions: readonly Condition[]): Candidate[] {
  return [...new Set(conditions.map(({ candidate }) => candidate))];
}
