// Where a measure may be cut.
import type { Cut } from './problem.js';

/** A measure has at most this many candidate cuts. More only give a small cohort more ways to overfit. */
const mostCuts = 19;

/**
 * Round values, in rising order. A rating gets one between each two of its values. Any other measure gets one near
 * every twentieth of the patients, with the two groups counting equally, so that a rare diagnosis has cuts too.
 */
export function roundCuts(values: Float64Array, outcome: Uint8Array): Cut[] {
  const few = fewValues(values);
  if (few) return few.slice(1).map((value, at) => ({ value: roundest(few[at]!, value), strict: false }));
  // Two edges apart, a cut has a tenth of the patients to choose from.
  const edges = balancedQuantiles(values, outcome);
  const cuts = edges.slice(2).flatMap((high, at) => (high > edges[at]! ? [roundestCut(edges[at]!, high)] : []));
  return cuts
    .sort((a, b) => a.value - b.value || Number(a.strict) - Number(b.strict))
    .filter(({ value, strict }, at) => value !== cuts[at - 1]?.value || strict !== cuts[at - 1]!.strict);
}

/** Readings heap on round numbers, so `low` is often one, and "over 140" is easier to say than "141 or more". */
function roundestCut(low: number, high: number): Cut {
  const value = roundest(low, high);
  return digitsOf(low) < digitsOf(value) ? { value: low, strict: true } : { value, strict: false };
}

/** Grows with the significant digits. */
const digitsOf = (value: number): number => (value === 0 ? 0 : Math.abs(value).toExponential().indexOf('e'));

/** The different values in rising order, unless they are too many to cut between each two. */
function fewValues(values: Float64Array): number[] | undefined {
  const seen: number[] = [];
  // Signs and ratings are small whole numbers, which one bit each can remember.
  let small = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row]!;
    if ((value & 31) === value) {
      if (small & (1 << value)) continue;
      small |= 1 << value;
    } else if (seen.includes(value)) continue;
    if (seen.push(value) > mostCuts + 1) return undefined;
  }
  return seen.sort((a, b) => a - b);
}

function balancedQuantiles(values: Float64Array, outcome: Uint8Array): number[] {
  const each = 2 * (mostCuts + 1);
  const groups: number[][] = [[], []];
  for (let row = 0; row < values.length; row++) groups[outcome[row]!]!.push(values[row]!);
  const pooled = new Float64Array(2 * each);
  groups.forEach((group, side) => {
    const sorted = new Float64Array(group).sort();
    for (let at = 0; at < each; at++)
      pooled[side * each + at] = sorted[Math.floor(((at + 0.5) / each) * sorted.length)]!;
  });
  pooled.sort();
  return Array.from({ length: mostCuts + 1 }, (_, at) => pooled[4 * at + 1]!);
}

/** The number above `low` and at most `high` that has the fewest digits, a last 5 counting as half a digit. */
export function roundest(low: number, high: number): number {
  if (low < 0 && high >= 0) return 0;
  const largest = Math.ceil(Math.log10(Math.max(-low, high)));
  for (let power = largest; power > largest - 16; power--) {
    // Dividing by a whole power of ten gives exactly the number that its decimal spelling would.
    const scale = Number(`1e${Math.abs(power)}`);
    for (const step of [5, 1]) {
      const multiple = (count: number): number => (power < 0 ? (count * step) / scale : count * step * scale);
      const nearest = Math.round((low + high) / 2 / multiple(1));
      for (const value of [multiple(nearest), multiple(nearest + 1)]) if (value > low && value <= high) return value;
    }
  }
  return high;
}
