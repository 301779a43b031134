// One rule for codes that mean "missing": they stand apart from a column's other values.
import { type Message, mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { listed } from '../core/wording.js';
import type { Column } from './table.js';

/** The codes that are looked for in a single patient, where no heap can show. */
export const usualCodes: readonly number[] = [99, 999, 9999, -9, -99, -999];

interface Span {
  min: number;
  max: number;
}

/** Spelled as codes are: 99, 888, 997, 999.9, -9 and the like. */
function isSpelledAsCode(value: number): boolean {
  return (value >= 77 || value <= -7) && /^-?(7+|8+|9+[78]?|99+\.9+|5{3,}|6{3,})$/.test(`${value}`);
}

/** Whether a value is spelled as a code, and lies far outside the range of its column's other values. */
export function looksLikeMissingCode(value: number, { min, max }: Span, kept?: readonly number[]): boolean {
  if ((value >= min && value <= max) || min > max || !isSpelledAsCode(value) || kept?.includes(value)) return false;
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

/** Value labels that mean "missing", in lower case, with commas between. */
export const noAnswers =
  "missing,missing value,missing data,system missing,system-missing,user missing,user-missing,refused,refusal,refused to answer,refusal to answer,declined,declined to answer,do not know,don't know,don’t know,dont know,unknown,no answer,no response,no data,not applicable,not answered,not asked,not assessed,not known,not recorded,not done,prefer not to say,prefer not to answer,keine angabe,weiß nicht,weiss nicht,verweigert,fehlend,unbekannt,ne sait pas,refus,manquant,no sabe,no contesta,weet niet,weet ik niet,geweigerd,onbekend,nie wiem,odmowa,odmowa odpowiedzi,brak danych,わからない,無回答,不明";

/** The code and the full stop of `9 = Refused.` */
export const aroundLabel = /^-?\d+\s*[-=:.)]?\s*|\.$/g;

/** Whether a label says that there is no answer. In other words or languages, only its code can betray it. */
export function saysMissing(label: string): boolean {
  return nameKey(label)
    .replace(aroundLabel, '')
    .split(/\s*\/\s*/)
    .every((part) => !part.includes(',') && `,${noAnswers},`.includes(`,${part},`));
}

/** The codes of a column whose value labels say "missing". */
export function labelledMissing({ valueLabels }: Column, kept: readonly number[] = []): (string | number)[] {
  return [...(valueLabels ?? [])].flatMap(([code, label]) =>
    saysMissing(label) && !kept.includes(Number(code)) ? [code] : [],
  );
}

/** The suspected codes among a column's values. No code counts as an "other value", so none can hide another. */
export function missingCodesIn(
  values: Float64Array,
  kept: readonly number[] = [],
  labels?: Column['valueLabels'],
): number[] {
  const counts = countsOfOutermost(values);
  const sorted = [...counts.keys()].sort((a, b) => a - b);
  const plain = sorted.filter((value) => !isSpelledAsCode(value));
  const filled = values.reduce((total, value) => total + Number(!Number.isNaN(value)), 0);
  const pastAnchor = labels ? labelledPastAnchor(sorted, labels) : [];
  const isCode = (value: number, others: Span): boolean => {
    const isSpelled = isSpelledAsCode(value);
    if (kept.includes(value) || value === 0 || !(isSpelled || Number.isInteger(value))) return false;
    if (pastAnchor.includes(value)) return true;
    const [count, range] = [counts.get(value)!, others.max - others.min];
    const gap = Math.max(value - others.max, others.min - value);
    // Real values thin out towards the end of their range. A heap beyond a wide gap does not.
    const isHeap = count >= 5 && filled - count >= 20;
    // A lone 77 or 88 is as likely a real value from a long tail.
    const isFar = looksLikeMissingCode(value, others) && (count > 1 || value < 0 || value >= 99);
    if (isSpelled && (isFar || (isHeap && gap > range / 3))) return true;
    // As 8 and 9 after a short scale.
    const isAfterScale = (value === 8 || value === 9) && others.min >= 0 && range > 0 && others.max <= 5;
    if (isAfterScale && (isHeap || (value === 9 && others.max <= 2 && plain.every(Number.isInteger)))) return true;
    // A short scale ends on a well-filled grade, where a count would thin out. Then even one -1 or 9 stands apart.
    const endsFull = (edge: number): boolean =>
      others.max <= 5 && range > 0 && counts.get(edge)! >= Math.max(5, filled / 20) && sorted.every(Number.isInteger);
    const leadsToNine = value >= 7 && value <= 9 && [7, 8, 9].every((code) => code < value || counts.has(code));
    if (leadsToNine ? others.min >= 0 && endsFull(others.max) : value < 0 && others.min === 1 && endsFull(1))
      return true;
    if (labels?.has(value) && gap > 1 && (isSpelled || value < 0 || (value >= 7 && value <= 9))) return gap > range / 5;
    return isHeap && plain.length > 4 && (gap > range || (value < 0 && others.min > 0 && gap > 1));
  };
  // Up to three values at each end are on trial. From the inside out, each is a code or else widens the range.
  const trial = Math.max(0, Math.min(3, Math.floor((plain.length - 2) / 3) + 1, plain.length - 2));
  const core = plain.slice(plain.length > 6 ? 1 : Number(plain[0]! < 0 && trial > 0), plain.length - trial);
  if (core.length === 0) return [];
  const others = { min: core[0]!, max: core.at(-1)! };
  const outside = [
    ...sorted.filter((value) => value > others.max),
    ...sorted.filter((value) => value < others.min).reverse(),
  ];
  // Codes are the outermost values: one with a real value beyond it is real too.
  const codes: number[] = [];
  for (const value of outside) {
    if (isCode(value, others)) codes.push(value);
    else [others.min, others.max] = [Math.min(others.min, value), Math.max(others.max, value)];
  }
  return codes
    .filter((code) => code < others.min || code > others.max)
    .sort((a, b) => values.indexOf(a) - values.indexOf(b));
}

/** Of a scale that has labels only at its two ends, the labelled codes that follow the upper end, in any language. */
function labelledPastAnchor(sorted: readonly number[], labels: NonNullable<Column['valueLabels']>): number[] {
  const [low, high, ...past] = [...labels.keys()].map(Number).sort((a, b) => a - b);
  const bare = sorted.filter((value) => !labels.has(value));
  return bare.length > 1 && bare.every((value) => value > low! && value < high!) ? past : [];
}

/** How often each value comes. Of a column with many values, only the ends are kept. */
function countsOfOutermost(values: Float64Array): Map<number, number> {
  const end = 16;
  const counts = new Map<number, number>();
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (Number.isNaN(value) || (value > low && value < high)) continue;
    if (counts.set(value, (counts.get(value) ?? 0) + 1).size < 8 * end) continue;
    const sorted = [...counts.keys()].sort((a, b) => a - b);
    [low, high] = [sorted[end]!, sorted.at(-end)!];
    for (const inner of sorted) if (inner > low && inner < high) counts.delete(inner);
  }
  return counts;
}
