// From real weights to whole points.
import { sum } from '../numeric/summary.js';
import { fitCells } from './cell-fit.js';
import { directionIn, linesOf, type Space, type Subset } from './conditions.js';
import { type Card, denoised, type Line } from './problem.js';

/**
 * The best card on these conditions. The weights are rounded at every scale that gives different points, as the total's
 * slope is free (Liu et al., 2022). The best roundings are then improved a point at a time.
 */
export function wholePoints(space: Space, subset: Subset): Card {
  const { conditions, fit } = subset;
  const signs = conditions.map(({ candidate }) => directionIn(subset, candidate));
  const sizes = signs.map((sign, at) => Math.max(1e-3, sign * fit.coefficients[at + 1]!));
  const lines = linesOf(conditions).map((candidate) => ({
    least: candidate.always ? 1 : 0,
    places: [...conditions.keys()].filter((at) => conditions[at]!.candidate === candidate),
  }));
  const isAllowed = (points: number[]): boolean =>
    points.every((own) => own >= 0) &&
    points.some((own) => own > 0) &&
    lines.every(({ least, places }) => {
      const most = places.reduce((total, at) => total + points[at]!, 0);
      return most >= least && most <= space.maxPoints;
    });

  const tried = new Set<string>();
  let found: { points: number[]; loss: number }[] = [];
  const consider = (points: number[]): void => {
    const key = points.join();
    if (tried.has(key) || !isAllowed(points)) return;
    tried.add(key);
    const signed = points.map((own, at) => own * signs[at]!);
    found.push({ points, loss: lossOf(space, subset, signed) });
  };

  // As the scale grows, the next point goes to the weight that is nearest to rounding up.
  const points = sizes.map(() => 0);
  const next = (places: number[]): number =>
    places.reduce((a, b) => (denoised(sizes[b]! / (points[b]! + 0.5) - sizes[a]! / (points[a]! + 0.5)) > 0 ? b : a));
  for (const { least, places } of lines) points[next(places)] = least;
  for (;;) {
    consider([...points]);
    const open = lines.flatMap(({ places }) => (sum(places.map((at) => points[at]!)) < space.maxPoints ? places : []));
    if (open.length === 0) break;
    points[next(open)]!++;
  }

  // Where a condition separates the groups, its huge weight leaves the others none at any scale.
  consider(sizes.map(() => 1));

  const explored = new Set<number[]>();
  for (;;) {
    // Of equal cards, such as 2 and 4 or 1 and 2, the smaller numbers are easier to add.
    found = found.sort((a, b) => a.loss - b.loss || sum(a.points) - sum(b.points)).slice(0, 4);
    const from = found.find((card) => !explored.has(card.points))?.points;
    if (!from) break;
    explored.add(from);
    for (const at of from.keys()) for (const change of [-1, 1]) consider(from.with(at, from[at]! + change));
    // A line that has all the points it may have can still move one from cut to cut.
    for (const { places } of lines)
      for (const to of places)
        for (const at of places) if (at !== to) consider(from.with(at, from[at]! - 1).with(to, from[to]! + 1));
  }
  const best = found[0]!;
  const shown = lines.flatMap(({ places }): Line[] => {
    const used = places.filter((at) => best.points[at]! > 0).sort((a, b) => conditions[a]!.cut - conditions[b]!.cut);
    if (used.length === 0) return [];
    const { measure, cuts } = conditions[used[0]!]!.candidate;
    const running = [0];
    for (const at of used) running.push(running.at(-1)! + signs[at]! * best.points[at]!);
    const least = Math.min(...running);
    return [{ measure, cuts: used.map((at) => cuts[conditions[at]!.cut]!), points: running.map((own) => own - least) }];
  });
  return { lines: shown.sort((a, b) => a.measure - b.measure), loss: best.loss };
}

/** The loss of a logistic fit to the total. */
function lossOf({ ridge, price }: Space, { cells, fit }: Subset, points: number[]): number {
  const size = points.length + 1;
  const lowest = points.reduce((total, own) => total + Math.min(own, 0), 0);
  const byTotal = new Array<number>(points.reduce((total, own) => total + Math.abs(own), 1)).fill(0);
  for (let cell = 0; cell < cells.patients.length; cell++) {
    let total = -lowest;
    for (let at = 1; at < size; at++) total += points[at - 1]! * cells.design[cell * size + at]!;
    byTotal[total]! += cells.patients[cell]!;
  }
  const [design, patients]: [number[], number[]] = [[], []];
  for (let total = 0; total < byTotal.length; total++) {
    if (byTotal[total] === 0) continue;
    design.push(1, total + lowest);
    patients.push(byTotal[total]!);
  }
  let [squares, along, targetSum, shift] = [0, 0, 0, 0];
  for (let at = 1; at < size; at++) {
    squares += points[at - 1]! ** 2;
    along += points[at - 1]! * fit.coefficients[at]!;
    targetSum += points[at - 1]! * cells.targetSums[at]!;
  }
  const slope = along / squares;
  for (let at = 1; at < size; at++)
    shift += (fit.coefficients[at]! - slope * points[at - 1]!) * fit.information[at * size]!;
  const problem = { design, patients, targetSums: [cells.targetSums[0]!, targetSum], ridge: ridge * squares };
  const { loss, coefficients } = fitCells(problem, [fit.coefficients[0]! + shift / fit.information[0]!, slope]);
  // A total that runs backwards is of no use, however well it fits.
  return coefficients[1]! > 0 ? denoised(loss + price * points.filter(Boolean).length) : Number.MAX_VALUE;
}
