// The search for a card: a beam of sets of conditions grows a line at a time, and the best sets swap their conditions.
import { type Addition, additionFinder, fitAddition } from './additions.js';
import {
  type Candidate,
  type Condition,
  cellsOf,
  directionIn,
  fitSubset,
  keyOf,
  linesOf,
  type Space,
  type Subset,
  spaceOf,
} from './conditions.js';
import type { Card, PointsLimits, PointsProblem } from './problem.js';
import { wholePoints } from './whole-points.js';

/** The sets that are kept at each step, and how many of the best of them try swaps. */
const beamWidth = 8;
const swapped = 3;
/** The most sets that are given whole points, for each number of lines. */
const mostRounded = 30;

export interface CardSearch {
  /** The card with no lines. */
  empty: Card;
  /** The best card of at most 1, 2, ... lines, without these measures. It has no lines where none is of use. */
  cards(without?: readonly number[]): Card[];
}

/** Prepares a problem for one or more searches. The result does not depend on the order of its rows or measures. */
export function cardSearch(problem: PointsProblem, limits: PointsLimits): CardSearch {
  const space = spaceOf(problem, limits);
  const root = fitSubset(space, [], cellsOf(space, [], new Int32Array(space.patients.length)));
  const empty = { lines: [], loss: root.loss };
  return {
    empty,
    cards(without = []) {
      const offered = space.candidates.filter(({ measure }) => !without.includes(measure));
      const required = offered.filter(({ always }) => always).length;
      const { advance, reached } = beamSearch(space, offered);
      const rounded = new Set<Subset>();
      let [beam, best]: [Subset[], Card] = [[root], empty];
      return Array.from({ length: limits.maxLines }, (_, at) => {
        beam = advance(beam, at + 1);
        if (at < required) best = { lines: [], loss: Number.MAX_VALUE };
        // Whole points cannot beat real weights, so a set whose own loss is too high need not be rounded.
        for (const subset of reached(at + 1).slice(0, mostRounded)) {
          if (subset.loss >= best.loss || rounded.has(subset)) continue;
          rounded.add(subset);
          const card = wholePoints(space, subset);
          if (card.loss < best.loss) best = card;
        }
        return best;
      });
    },
  };
}

interface BeamSearch {
  /** Takes a beam to the best sets that it can reach with at most so many lines, best first. */
  advance(beam: Subset[], lines: number): Subset[];
  /** Every set fitted so far that suits a card of so many lines, best first. */
  reached(lines: number): Subset[];
}

function beamSearch(space: Space, offered: readonly Candidate[]): BeamSearch {
  const required = offered.filter(({ always }) => always);
  const lacking = (conditions: readonly Condition[]): Candidate[] =>
    required.filter((own) => !conditions.some(({ candidate }) => candidate === own));
  const findAdditions = additionFinder(space, beamWidth);
  const [additions, fitted] = [new Map<string, Addition[]>(), new Map<string, Subset>()];

  function additionsTo(conditions: Condition[], lines: number, start?: number[]): Addition[] {
    const key = keyOf(conditions);
    const first = lacking(conditions);
    if (!additions.has(key)) additions.set(key, findAdditions(conditions, first.length > 0 ? first : offered, start));
    const held = linesOf(conditions);
    return additions.get(key)!.filter(({ condition }) => held.length < lines || held.includes(condition.candidate));
  }

  /** Fits the most promising additions, and keeps the best of them and of the beam. */
  function merged(beam: Subset[], promising: Addition[], lines: number): Subset[] {
    const found = new Set<Subset>();
    for (const addition of promising.sort((a, b) => Math.round(1e6 * (a.loss - b.loss)))) {
      const key = keyOf([...addition.parent.conditions, addition.condition]);
      if (!fitted.has(key)) fitted.set(key, fitAddition(space, addition));
      if (runsAsAllowed(fitted.get(key)!) && !beam.includes(fitted.get(key)!)) found.add(fitted.get(key)!);
      if (found.size === 2 * beamWidth) break;
    }
    return ranked([...beam, ...found], lines).slice(0, beamWidth);
  }

  /** The lines that must be on the card come first. */
  function ranked(subsets: Subset[], lines: number): Subset[] {
    return subsets
      .filter(({ conditions }) => lacking(conditions).length <= Math.max(0, required.length - lines))
      .sort((a, b) => a.loss - b.loss || a.conditions.length - b.conditions.length || (a.key < b.key ? -1 : 1));
  }

  function advance(start: Subset[], lines: number): Subset[] {
    const grown = ({ conditions, fit }: Subset): Addition[] => additionsTo(conditions, lines, fit.coefficients);
    let beam = merged(start, start.flatMap(grown), lines);
    const hasRoom = ({ conditions }: Subset): boolean => conditions.some(({ candidate }) => candidate.mostCuts > 1);
    const [widened, visited] = [new Set<Subset>(), new Set<Subset>()];
    for (;;) {
      const roomy = beam.filter((subset) => hasRoom(subset) && !widened.has(subset));
      for (const subset of roomy) widened.add(subset);
      if (roomy.length > 0) {
        beam = merged(beam, roomy.flatMap(grown), lines);
        continue;
      }
      const from = beam.slice(0, swapped).find((subset) => !visited.has(subset));
      if (!from) return beam;
      visited.add(from);
      const { conditions } = from;
      const smaller = [
        ...conditions.map((_, at) => conditions.toSpliced(at, 1)),
        ...(hasRoom(from)
          ? linesOf(conditions).map((line) => conditions.filter(({ candidate }) => candidate !== line))
          : []),
      ];
      beam = merged(
        beam,
        smaller.flatMap((rest) => additionsTo(rest, lines)),
        lines,
      );
    }
  }

  return { advance, reached: (lines) => ranked([...fitted.values()], lines) };
}

/** Whether the weights within each line run one way, and the way that was stated. */
function runsAsAllowed(subset: Subset): boolean {
  return subset.conditions.every(
    ({ candidate }, at) => candidate.always || directionIn(subset, candidate) * subset.fit.coefficients[at + 1]! >= 0,
  );
}
