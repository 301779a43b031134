import { worded } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { asFlag } from '../core/option-text.js';
import { listed, quoted } from '../core/wording.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { looksLikeMissingCode, missingCodeAdvice } from '../data/missing-codes.js';
import { whyNotANumber } from '../data/number-text.js';
import type { Cell, Column, Table } from '../data/table.js';
import type { Input } from '../model/schema.js';

/** Why a cell, and so its row, cannot be scored. */
export interface Fault {
  kind: 'incomplete' | 'unreadable' | 'out of range' | 'invalid';
  problem: string;
}

/** What is known of a column's values: an input of the model, or a validity scale. */
export type Expectation = Input & { belowRange?: string; suffixes?: string[] };

/** A cell as a number (for a text input, the position of its level), NaN where it is empty, or its fault. */
export function readValue(cell: Cell, expected: Expectation, column: Column, table: Table): number | Fault {
  const { name, levels, range, observed } = expected;
  if (levels) return readLevel(cellLabel(cell, column), name, levels);
  const value = cellNumber(cell, table.decimalMark) ?? withoutSuffix(cell, expected, table);
  if (value === undefined) {
    const found = whyNotANumber(cell, table.decimalMark);
    const why = found ? `${found.fact} ${worded(found.advice, asFlag)}` : 'is not a number.';
    return { kind: 'unreadable', problem: `${name} is ${quoted(cell)}, which ${why}` };
  }
  if (Number.isNaN(value)) return value;
  if (range && (value < range.min || value > range.max)) return outOfRange(value, expected, range);
  if (expected.whole && !Number.isInteger(value))
    return { kind: 'out of range', problem: `${name} is ${value}, but must be a whole number.` };
  if (!range && observed && looksLikeMissingCode(value, observed, table.keptCodes)) {
    return {
      kind: 'unreadable',
      problem: `${name} is ${value}, far outside the cohort's values. ${worded(missingCodeAdvice(value), asFlag)}`,
    };
  }
  // Squares of scores are taken, and must stay finite.
  return Math.abs(value) < 1e100
    ? value
    : { kind: 'out of range', problem: `${name} is ${value}, too large to be a measurement.` };
}

function readLevel(label: string | null, name: string, levels: string[]): number | Fault {
  if (label === null) return Number.NaN;
  const exact = levels.indexOf(label);
  const level = exact >= 0 ? exact : levels.map(nameKey).indexOf(nameKey(label));
  return level >= 0
    ? level
    : { kind: 'unreadable', problem: `${name} is ${quoted(label)}, not ${listed(levels.map(quoted), 6, 'or')}.` };
}

function withoutSuffix(cell: Cell, { suffixes }: Expectation, table: Table): number | undefined {
  const [, digits, letters = ''] = /^(.*\d)\s*(\p{L}+)$/u.exec(String(cell).trim()) ?? [];
  return suffixes?.some((suffix) => nameKey(suffix) === nameKey(letters))
    ? cellNumber(digits, table.decimalMark)
    : undefined;
}

function outOfRange(
  value: number,
  { name, belowRange, aboveRange }: Expectation,
  { min, max }: { min: number; max: number },
): Fault {
  const cause = value > max ? aboveRange : belowRange;
  // 99 may be a T score, but a negative or larger code is none.
  const isCode = (value < 0 || value > 200 || !cause) && looksLikeMissingCode(value, { min, max });
  const advice = isCode ? `If it means "missing", add --na ${value}.` : cause;
  return {
    kind: 'out of range',
    problem: `${name} is ${value}, outside ${min} to ${max}.${advice ? ` ${advice}` : ''}`,
  };
}
