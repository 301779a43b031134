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
/** A unit has up to three words, as in `beats per minute`, of which none starts a second condition. `140/90` has no unit. */
const unitWord = String.raw`(?!(?:to|and|or|if|with|for|over|above|under|below)\b|/\d)[\p{L}%°/×][^\s<>=(),]*`;
const unit = String.raw`(?:\s*(${unitWord}(?: ${unitWord}){0,2}))?`;
const pattern = (source: string): RegExp => new RegExp(`^${source}$`, 'iu');

const wordings: [RegExp, string][] = [
  [/[≥⩾≧]|=>|> =|\bat least\b/gi, '>='],
  [/[≤⩽≦]|=<|< =|\bat most\b|^up to\b/gi, '<='],
  [/[−–—‐]/g, '-'],
  [/(?<=\d) (?=\d{3}\b)/g, ''],
  // A unit at both ends, as in `36 °C - 38 °C`.
  [/^([>=\s]*[-+]?[\d.,]+)\s*([\p{L}%°/]+)(?=\s*(?:-|to |and )[<=\s\d.,+-]+\2$)/gu, '$1 '],
  // `40 < age <= 60`, and `>= 40, < 60`.
  [/^([-+]?[\d.,]+) ?<(=?) ?\p{L}[^<>=]*(?=<)/gu, '>$2 $1 to '],
  [/^(>.*\d)[,;] ?(?=<)/g, '$1 to '],
  [/\b(?:over|above|more than|greater than|older than)(?=\s*[-+.\d])/gi, '>'],
  [/\b(?:under|below|less than|fewer than|younger than)(?=\s*[-+.\d])/gi, '<'],
  [/^exactly\b|^==/gi, '='],
  [/^(?:from|between)\s+(\S+)\s+(?:to|and)\s/gi, '$1 to '],
  [/^([-+.\d].*?)(?:\+|\s(?:or|and) (?:more|over|above|older|higher))$/gi, '>= $1'],
  [/^([-+.\d].*?)\s(?:or|and) (?:less|fewer|under|below|younger|lower)$/gi, '<= $1'],
];

const oneLimit = pattern(String.raw`(>=|<=|>|<|=)?\s*(${number})${unit}`);
const twoLimits = pattern(String.raw`(>=|>)?\s*(${number})\s*(?:-|to|\.\.|and(?=\s*<))\s*(<=|<)?\s*(${number})${unit}`);
const perUnit = pattern(String.raw`(?:per|(?:for )?each)\b(?:\s+(${number}))?-?${unit}`);
/** Steps whose size the sheet does not give, or that go downwards. */
const unknownStep =
  /\b(?:sd|iqr|standard|doubling|log\w*|ln|fold|(?:quar|quin|ter)tile|decrease|fall|drop|lower|less|younger)\b/i;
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

function stepOf(text: string, read: (digits: string) => Figure): Condition | undefined {
  const plain = text
    .replace(/^continuous$/i, 'per unit')
    .replace(/\s+(?:increase|rise|higher|older)$/i, '')
    .replace(/(?<=^(?:per|each|for each)\s+)decade\b.*$/i, '10 years');
  const [found, digits, unit] = perUnit.exec(plain) ?? [];
  if (!found || unknownStep.test(plain) || /decade|\bten\b/i.test(plain)) return undefined;
  const isUnit = unit !== undefined && !/^(?:unit|point|one)s?$/i.test(unit);
  return { kind: 'perUnit', per: digits ? read(digits).value : 1, ...(isUnit && { unit }) };
}

export function answerOf(text: string): string | undefined {
  return yesNoLevels[levelSpellings({ yesNo: true }).findIndex((words) => words.includes(nameKey(text)))];
}

/** Undefined where text looks like a comparison, but is none that we know. Text in double quotes is a category. */
export function parseCondition(text: string, read: (digits: string) => Figure): Condition | undefined {
  if (text === '') return { kind: 'perUnit', per: 1 };
  const literal = /^["“](.+)["”]$/s.exec(text)?.[1];
  if (literal !== undefined) return { kind: 'category', level: literal };
  if (/^(?:per|each|for each)\s|^continuous$/i.test(text)) return stepOf(text, read);
  const plain = wordings.reduce((typed, [from, to]) => typed.replace(from, to), text.replace(/\s+/g, ' ')).trim();
  const parts = plain.split(/ or /i).map((part) => bandOf(part.trim(), read));
  if (parts.every((part) => part !== undefined)) {
    const bare = pattern(number).test(plain) ? text : undefined;
    return { kind: 'bands', bands: parts.map(({ band }) => band), unit: parts.find((part) => part.unit)?.unit, bare };
  }
  const level = text.replace(/^=\s*/, '');
  if (/[<>=≠!]|^[[(]\s*[-+.]?\d|^[-+.,]?\d(?!\d*\p{L}+$)|^not\s/iu.test(plain.replace(/^=\s*/, ''))) return undefined;
  return { kind: 'category', level, answer: answerOf(level) };
}
