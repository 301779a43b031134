/**
 * Deals the shipped card's totals out to the same patients, in the order of their out-of-fold scores. So each total is as
 * common as it really is, and the folds alone decide how many of each group get it. NaN in either gives NaN.
 */
export function movedTotals(outOfFold: Float64Array, shipped: Float64Array, outcome: Uint8Array): Float64Array {
  const scored = [...outOfFold.keys()].filter((at) => !Number.isNaN(outOfFold[at]! + shipped[at]!));
  const totals = Float64Array.from(scored, (at) => shipped[at]!).sort();
  const ties = new Map<number, number[]>();
  for (const at of scored.sort((a, b) => shipped[a]! - shipped[b]!)) {
    // Rounding error must not part a tie, as it differs with the order of the groups.
    const score = Math.round(1e8 * outOfFold[at]!);
    if (!ties.has(score)) ties.set(score, []);
    ties.get(score)!.push(at);
  }
  const ranked = [...ties].sort(([a], [b]) => a - b).flatMap(([, tied]) => interleaved(tied, outcome));
  const moved = new Float64Array(outOfFold.length).fill(Number.NaN);
  for (const [rank, at] of ranked.entries()) moved[at] = totals[rank]!;
  return moved;
}

/** A tie may span several totals. Each group is spread evenly over it, so that parting it tells nothing of the diagnosis. */
function interleaved(tied: number[], outcome: Uint8Array): number[] {
  return [1, 0]
    .flatMap((group) =>
      tied.filter((at) => outcome[at] === group).map((at, k, { length }) => ({ at, place: (k + 0.5) / length })),
    )
    .sort((a, b) => a.place - b.place)
    .map(({ at }) => at);
}
