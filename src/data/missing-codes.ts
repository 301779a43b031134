import { type Message, mention, message } from '../core/message.js';
import { listed } from '../core/wording.js';

export const usualCodes: readonly number[] = [99, 999, 9999, -9, -99, -999];

/** Whether a value is a usual code for "missing" that lies far outside the range of its column's other values. */
export function looksLikeMissingCode(
  value: number,
  others: { min: number; max: number },
  kept?: readonly number[],
): boolean {
  const { min, max } = others;
  if ((value >= min && value <= max) || min > max || !usualCodes.includes(value) || kept?.includes(value)) return false;
  if (value < 0 && min >= 0) return true;
  // Such as 99 among years of birth.
  if (value > 0 && value < min) return value < min / 2 && min - value > max - min;
  // Twice the largest size, so that an age, a percentage or a T score of 99 passes.
  return Math.abs(value) > 2 * Math.max(Math.abs(min), Math.abs(max));
}

/** The sentences that tell the user what to do about one or more suspected codes. */
export function missingCodeAdvice(value: number | readonly number[]): Message {
  const codes = [value].flat();
  const [means, real] = codes.length > 1 ? ['mean', 'they are real values'] : ['means', 'it is a real value'];
  return message`If ${listed(codes.map(String))} ${means} "missing", add ${mention('na', codes.map(String))}. If ${real}, add ${mention('keepCodes', codes)}.`;
}

/** The suspected codes among a column's values. No code counts as an "other value", so none can hide another. */
export function missingCodesIn(values: Float64Array, kept: readonly number[] = []): number[] {
  const counts = new Map<number, number>();
  const others = { min: Infinity, max: -Infinity };
  let otherCount = 0;
  for (const value of values) {
    if ((value >= 99 || value <= -9) && usualCodes.includes(value)) counts.set(value, (counts.get(value) ?? 0) + 1);
    else if (!Number.isNaN(value)) {
      if (value < others.min) others.min = value;
      if (value > others.max) others.max = value;
      otherCount++;
    }
  }
  // Real values thin out towards the end of their range. A pile beyond a wide gap is a code, even at 99 among ages.
  const isPile = (code: number, count: number): boolean =>
    count >= 5 && otherCount >= 20 && Math.max(code - others.max, others.min - code) > (others.max - others.min) / 3;
  return [...counts]
    .filter(([code, count]) => !kept.includes(code) && (looksLikeMissingCode(code, others) || isPile(code, count)))
    .map(([code]) => code);
}
