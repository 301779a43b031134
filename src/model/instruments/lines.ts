// The lines that describe a scale: the rows of a sheet, or the parts of a JSON description. Both are read by the same rules.
import { quoted } from '../../core/wording.js';
import type { TypedRow } from '../../data/typed-rows.js';
import { type Condition, parseCondition } from '../condition.js';

export const instrumentColumns = {
  scale: ['scale', 'subscale'],
  label: ['label', 'description'],
  items: ['items', 'item'],
  answers: ['answers', 'responses'],
  reversed: ['reversed', 'reverse', 'reverse scored'],
  keyed: ['keyed', 'key', 'keyed answer'],
  points: ['points'],
  missing: ['missing'],
  score: ['score', 'scoring'],
  gaps: ['gaps'],
  range: ['range'],
  whole: ['whole'],
  unit: ['unit'],
  aliases: ['aliases'],
  invalid: ['invalid if'],
  group: ['group'],
  mean: ['mean', 'M'],
  sd: ['SD'],
  raw: ['raw', 'raw score'],
  T: ['T', 'T score'],
  standard: ['standard', 'standard score', 'scaled score'],
  percentile: ['percentile'],
  band: ['band'],
  note: ['note', 'notes', 'comment'],
} as const;

export type Field = keyof typeof instrumentColumns;
export type Line = Omit<TypedRow<Field>, 'number'>;

/** A cell's list. Semicolons or bars set its entries apart where these hold commas. */
export function listIn(line: Line, field: Field): string[] {
  const text = line.text(field);
  return text
    .split(/[;|]/.test(text) ? /[;|\n]/ : /[,\n]/)
    .map((entry) => entry.trim())
    .filter(Boolean);
}

/** The line that gives a field for its whole scale. Undefined where none does. */
export function lineWith(lines: readonly Line[], field: Field): Line | undefined {
  const [first, ...others] = lines.filter((line) => line.text(field) !== '');
  const other = others.find((line) => line.text(field).toLowerCase() !== first!.text(field).toLowerCase());
  if (other)
    throw other.refuse(field, `An earlier line of this scale gives ${quoted(first!.text(field))}. Which is right?`);
  return first;
}

/** `text` is the cell, or a piece of it. */
export function conditionIn(line: Line, field: Field, text = line.text(field)): Condition | undefined {
  if (/^\d{4}-\d\d-\d\d/.test(text))
    throw line.refuse(field, 'A spreadsheet seems to have turned it into a date. Write "1 to 5" in place of "1-5".');
  return parseCondition(text, (digits) => line.figure(field, digits));
}

/** `0 to 3`, and whether it was typed without decimals. Undefined for any other text. */
export function rangeIn(
  line: Line,
  field: Field,
  text?: string,
): { min: number; max: number; whole: boolean } | undefined {
  const condition = conditionIn(line, field, text);
  if (condition?.kind !== 'bands' || condition.bands.length > 1 || condition.unit) return undefined;
  const { atLeast: min, atMost: max, precision } = condition.bands[0]!;
  return min! < max! ? { min: min!, max: max!, whole: precision >= 1 } : undefined;
}
