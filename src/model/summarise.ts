// What a model keeps of its cohort's values. Each figure rests on several patients.

import { isFew, leastPatients } from '../data/few.js';
import { mean, sortedPresent, standardDeviation, sum } from '../numeric/summary.js';
import type { GroupSummary, Input } from './inputs.js';

/** The rows of one diagnosis. */
export interface Members {
  group: string;
  rows: readonly number[];
}

const tidy = (value: number): number => Number(value.toPrecision(12)) + 0;

/** The size, mean and SD of each group in which enough patients have a value, to about a thousandth of an SD. */
export function groupSummaries(
  values: ArrayLike<number>,
  groups: readonly Members[],
  patients: Int32Array,
): GroupSummary[] {
  return groups.flatMap(({ group, rows }) => {
    const present = rows.filter((row) => !Number.isNaN(values[row]));
    if (isFew(new Set(present.map((row) => patients[row])).size)) return [];
    const own = sortedPresent(values, present);
    if (own[0] === own.at(-1)) return [{ group, n: own.length, mean: own[0]!, sd: 0 }];
    const sd = standardDeviation(own);
    const unit = 10 ** (Math.floor(Math.log10(sd)) - 3);
    const rounded = (value: number): number => tidy(Math.round(value / unit) * unit);
    return [{ group, n: own.length, mean: rounded(mean(own)), sd: rounded(sd) }];
  });
}

/** How many SDs from every group's mean put a value beyond what the cohort can speak for. */
const farSds = 7;

/** The fifth lowest and fifth highest patient's values, where there are enough patients. */
function innerSpan(values: ArrayLike<number>, rows: readonly number[], patients: Int32Array): number[] {
  const ascending = rows.filter((row) => !Number.isNaN(values[row])).sort((a, b) => values[a]! - values[b]!);
  if (new Set(ascending.map((row) => patients[row])).size < 2 * leastPatients) return [];
  return [ascending, ascending.toReversed()].map((order) => {
    const seen = new Set<number>();
    return values[order.find((row) => !isFew(seen.add(patients[row]!).size))!]!;
  });
}

/** The parts of a number input that describe the cohort. `patients` has the patient of each row. */
export function summariseInput(
  values: ArrayLike<number>,
  groups: readonly Members[],
  patients: Int32Array,
): Pick<Input, 'observed' | 'observedWhole' | 'plausible' | 'groups'> {
  const analysed = [...new Set(groups.flatMap(({ rows }) => rows))];
  const all = sortedPresent(values, analysed);
  const summaries = groupSummaries(values, groups, patients);
  const [low, high] = innerSpan(values, analysed, patients);
  if (summaries.length === 0 || low === undefined || high === undefined) return {};
  const spread = standardDeviation(all);
  if (!(spread > 0)) return {};
  const observedWhole = all.every(Number.isInteger);
  // To show a rare sign is no mistake of entry, so a span of one grade takes in the next.
  const next = observedWhole && low === high ? low + Math.sign(mean(all) - low) : low;
  const observed = roundedOutwards(Math.min(low, next), Math.max(high, next), spread);
  // Two codes, such as 0 and 1: a clinic that writes 1 and 2 would have every patient count as a yes.
  if (observedWhole && high - low === 1 && all.at(-1)! - all[0]! === 1)
    return { observed, observedWhole, plausible: observed, groups: summaries };
  const samples = groups
    .filter(({ group }) => summaries.some((summary) => summary.group === group))
    .map(({ rows }) => sortedPresent(values, rows));
  // A sign that few patients show has a tiny SD, and yet its next grade is ordinary.
  const grades = 5 * finestStep(all);
  const ends = samples.flatMap((own) => {
    const reach = Math.max(farSds * Math.max(standardDeviation(own), spread / 2), grades);
    return [mean(own) - reach, mean(own) + reach];
  });
  // Laboratory values spread by ratios, so a group with a long right tail is also judged on the log scale.
  if (all[0]! >= 0) {
    const shift = all[0]! > 0 ? 0 : mean(all) / 2;
    for (const own of samples.filter(hasLongTail)) {
      const logs = own.map((value) => Math.log(value + shift));
      ends.push(Math.exp(mean(logs) + Math.min(farSds * standardDeviation(logs), Math.log(200))) - shift);
    }
  }
  const plausible = roundedOutwards(Math.min(low, ...ends), Math.max(high, ...ends), spread);
  // What is never negative is a count, a grade or an amount, so a negative value is a z-score or a code.
  if (all[0]! >= 0) plausible.min = Math.max(0, plausible.min, leastAmount(observed.min, summaries));
  return { observed, ...(observedWhole && { observedWhole }), plausible, groups: summaries };
}

/**
 * An amount in too large a unit, such as 1.07 for 107%, can lie no farther off than 0, which may be well within `farSds`.
 * It is known by being under a fifth of the span's low end, and over 4 SDs below every group's mean.
 */
function leastAmount(low: number, groups: readonly GroupSummary[]): number {
  return Number(Math.min(low / 5, ...groups.map((group) => group.mean - 4 * group.sd)).toPrecision(2));
}

function hasLongTail(values: Float64Array): boolean {
  const [centre, sd] = [mean(values), standardDeviation(values)];
  return sum(values.map((value) => ((value - centre) / sd) ** 3)) / values.length > 0.75;
}

/** The least difference between two values in ascending order; Infinity where all are equal. */
export function finestStep(sorted: ArrayLike<number>): number {
  let finest = Infinity;
  for (let at = 1; at < sorted.length; at++) {
    const step = sorted[at]! - sorted[at - 1]!;
    if (step > 0 && step < finest) finest = step;
  }
  return finest;
}

function roundedOutwards(min: number, max: number, spread: number): { min: number; max: number } {
  const power = 10 ** Math.floor(Math.log10(spread));
  const unit = spread < 2 * power ? power / 2 : power;
  return { min: tidy(Math.floor(tidy(min / unit)) * unit), max: tidy(Math.ceil(tidy(max / unit)) * unit) };
}
