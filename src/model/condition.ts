// Conditions as people type them: `> 100`, `≥65`, `65-74`, `40 to <60`, `yes`, `female`.
import { nameKey } from '../core/names.js';
import type { Figure } from '../data/typed-rows.js';
import { levelSpellings, yesNoLevels } from './levels.js';
import type { Band } from './terms.js';

/** `precision` is the unit of the last digit that was typed. */
export type TypedBand = Band & { precision: number };

export type Condition =
  | { kind: 'perUnit'; per: number; unit?: string }
  /** `answer` is yes or no, where the words can mean that. */
  | { kind: 'category'; level: string; answer?: string }
  /** `bare` is a number with no sign, which may also be the code of a category. */
  | { kind: 'bands'; bands: TypedBand[]; unit?: string; bare?: string };

const number = String.raw`[-+]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:e[-+]?\d+)?½?`;
const unit = String.raw`(?:\s*((?!to\b|and\b|or\b)[\p{L}%°/][^\s<>=]*))?`;
const pattern = (source: string): RegExp => new RegExp(`^${source}$`, 'iu');

const wordings: [RegExp, string][] = [
  [/[≥⩾≧]|=>|> =|\bat least\b/gi, '>='],
  [/[≤⩽≦]|=<|< =|\bat most\b|^up to\b/gi, '<='],
  [/[−–—‐]/g, '-'],
  [/\b(?:over|above|more than|greater than|older than)(?=\s*[-+.\d])/gi, '>'],
  [/\b(?:under|below|less than|fewer than|younger than)(?=\s*[-+.\d])/gi, '<'],
  [/^exactly\b|^==/gi, '='],
  [/^(?:from|between)\s+(\S+)\s+(?:to|and)\s/gi, '$1 to '],
  [/^([-+.\d].*?)(?:\+|\s(?:or|and) (?:more|over|above|older|higher))$/gi, '>= $1'],
  [/^([-+.\d].*?)\s(?:or|and) (?:less|fewer|under|below|younger|lower)$/gi, '<= $1'],
];

const oneLimit = pattern(String.raw`(>=|<=|>|<|=)?\s*(${number})${unit}`);
const twoLimits = pattern(String.raw`(>=|>)?\s*(${number})\s*(?:-|to|\.\.|and(?=\s*<))\s*(<=|<)?\s*(${number})${unit}`);
const perUnit = pattern(String.raw`per(?:\s+(${number}))?${unit}`);
const limits = { '>': 'above', '>=': 'atLeast', '<': 'below', '<=': 'atMost' } as const;
type Sign = keyof typeof limits;

function bandOf(text: string, read: (digits: string) => Figure): { band: TypedBand; unit?: string } | undefined {
  const two = twoLimits.exec(text);
  if (two) {
    const [from, to] = [read(two[2]!), read(two[4]!)];
    const ends = { [limits[(two[1] ?? '>=') as Sign]]: from.value, [limits[(two[3] ?? '<=') as Sign]]: to.value };
    return { band: { ...ends, precision: Math.min(from.unit, to.unit) }, unit: two[5] };
  }
  const [, sign = '=', digits, unit] = oneLimit.exec(text) ?? [];
  // `2a` is a stage, not 2 of the unit a.
  if (digits === undefined || (unit && !/^[<>=]/.test(text))) return undefined;
  const { value, unit: precision } = read(digits);
  const ends = sign === '=' ? { atLeast: value, atMost: value } : { [limits[sign as Sign]]: value };
  return { band: { ...ends, precision }, unit };
}

export function answerOf(text: string): string | undefined {
  return yesNoLevels[levelSpellings({ yesNo: true }).findIndex((words) => words.includes(nameKey(text)))];
}

/** Undefined where text looks like a comparison, but is none that we know. Text in double quotes is a category. */
export function parseCondition(text: string, read: (digits: string) => Figure): Condition | undefined {
  if (text === '') return { kind: 'perUnit', per: 1 };
  const literal = /^["“](.+)["”]$/s.exec(text)?.[1];
  if (literal !== undefined) return { kind: 'category', level: literal };
  const per = perUnit.exec(text);
  if (per) return { kind: 'perUnit', per: per[1] ? read(per[1]).value : 1 };
  const plain = wordings.reduce((typed, [from, to]) => typed.replace(from, to), text.replace(/\s+/g, ' ')).trim();
  const parts = plain.split(/ or /i).map((part) => bandOf(part.trim(), read));
  if (parts.every((part) => part !== undefined)) {
    const bare = pattern(number).test(plain) ? text : undefined;
    return { kind: 'bands', bands: parts.map(({ band }) => band), unit: parts.find((part) => part.unit)?.unit, bare };
  }
  const level = text.replace(/^=\s*/, '');
  if (/[<>=≠!]|^[-+.,]?\d(?!\d*\p{L}+$)|^not\s/iu.test(plain.replace(/^=\s*/, ''))) return undefined;
  return { kind: 'category', level, answer: answerOf(level) };
}
