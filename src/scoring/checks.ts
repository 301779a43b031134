// Every check on a value, defined once. The scorer and the calculator compile these conditions, and the exports print them.
import { joinMessages, type Message, mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import { looksLikeMissingCode, missingCodeAdvice, usualCodes } from '../data/missing-codes.js';
import type { Cell } from '../data/table.js';
import { apply, call, type Expression } from '../model/expression.js';
import type { Input, ValidityRule } from '../model/schema.js';

/** In the order of their codes in an export, from 1. */
export const faultKinds = ['incomplete', 'unreadable', 'out of range', 'invalid'] as const;

interface Explanation {
  problem: string;
  /** How to mend it, apart from the problem as it may name an option. */
  advice?: Message;
}

/** Why a cell, and so its row, cannot be scored. */
export interface StatedFault extends Explanation {
  kind: (typeof faultKinds)[number];
}

export interface Fault extends StatedFault {
  /** The same with none of the patient's values, for a report that is passed around. */
  discreet: Explanation;
}

type Wordings = Omit<Fault, 'kind'>;

/** For a problem that quotes nothing of the patient's. A code for a missing value is nobody's measurement. */
export function valueFree(problem: string, advice?: Message): Wordings {
  const explanation = { problem, ...(advice && { advice }) };
  return { ...explanation, discreet: explanation };
}

/** `RC6 is 250, outside 20 to 120.` */
function ofNumber(name: string, value: number, why: string): Wordings {
  return { problem: `${name} is ${value}, ${why}`, discreet: { problem: `${name} is ${why}` } };
}

/** `RC6 is "high", which is not a number.` The reason and the advice may repeat the text. */
export function ofText(name: string, cell: Cell, why: string, advice?: Message): Fault {
  return {
    kind: 'unreadable',
    problem: `${name} is ${quoted(cell)}, ${why}`,
    ...(advice && { advice }),
    discreet: { problem: `${name} holds text that the model cannot read.` },
  };
}

/** As it stands beside the patient's own scores. */
export function statedFault({ discreet: _, ...fault }: Fault): StatedFault {
  return fault;
}

/** `incomplete: RC6 is empty.` */
export function statusOf({ kind, problem }: StatedFault): string {
  return `${kind}: ${problem}`;
}

export function withAdvice({ problem, advice }: StatedFault): Message {
  return joinMessages([problem, advice]);
}

/** What is known of a column's values: an input of the model, or a validity scale. */
export type Expectation = Input & { belowRange?: string; suffixes?: string[] };

export interface Check {
  kind: Fault['kind'];
  when: Expression;
  explain(value: number): Wordings;
}

export interface Allowances {
  /** Values that look like missing-value codes, but that the user says are real. */
  keptCodes?: readonly number[];
  /** By default, small enough that the square of a score is finite. */
  largest?: number;
}

/** Where nothing is known of a column, 99 passes for a value, and 999 and -9 do not. */
const unknownSpan = { min: 0, max: 100 };

/** The checks on a number that was read, in the order in which they apply. */
export function valueChecks(
  expected: Expectation,
  value: Expression,
  { keptCodes, largest = 1e100 }: Allowances = {},
): Check[] {
  const { name, levels, range, whole, observed, plausible } = expected;
  const codes = range
    ? []
    : usualCodes.filter((code) => looksLikeMissingCode(code, observed ?? unknownSpan, keptCodes));
  const checks: (Check | false | undefined)[] = [
    range && {
      kind: 'out of range',
      when: apply('or', apply('<', value, range.min), apply('>', value, range.max)),
      explain: (found) => outsideRange(found, expected, range),
    },
    !range && {
      kind: 'out of range',
      when: apply('or', apply('<=', value, -largest), apply('>=', value, largest)),
      explain: (found) => ofNumber(name, found, 'too large to be a measurement.'),
    },
    whole && {
      kind: 'out of range',
      when: apply('!=', value, call('round', value)),
      explain: (found) => ({
        problem: `${name} is ${found}, but must be a whole number.`,
        discreet: { problem: `${name} must be a whole number.` },
      }),
    },
    codes.length > 0 && {
      kind: 'unreadable',
      when: apply('or', ...codes.map((code) => apply('=', value, code))),
      explain: (found) =>
        valueFree(
          `${name} is ${found}, ${observed ? "far outside the cohort's values" : 'which looks like a code for a missing value'}.`,
          missingCodeAdvice(found),
        ),
    },
    !range &&
      plausible && {
        kind: 'out of range',
        when: apply('or', apply('<', value, plausible.min), apply('>', value, plausible.max)),
        explain: (found) => ofNumber(name, found, whyImplausible(found, expected, plausible)),
      },
  ];
  return levels ? [] : (checks.filter(Boolean) as Check[]);
}

function whyImplausible(
  value: number,
  { observed, observedWhole }: Expectation,
  { min, max }: { min: number; max: number },
): string {
  if (value < 0 && min >= 0)
    return "below 0, and the cohort had no negative value. Enter z-scores in the cohort's units, and leave a missing value empty.";
  if (observedWhole && max - min === 1)
    return `outside the cohort's two codes, ${min} and ${max}. Check how it is coded.`;
  const advice =
    value === 0
      ? 'Leave a missing value empty.'
      : `Check its units and its decimal point.${value < min && Math.abs(value) < 4 ? " Enter z-scores in the cohort's units." : ''}`;
  return `far outside the cohort's values${observed ? ` (mostly ${observed.min} to ${observed.max})` : ''}. ${advice}`;
}

function outsideRange(
  value: number,
  { name, belowRange, aboveRange }: Expectation,
  { min, max }: { min: number; max: number },
): Wordings {
  const why = `outside ${min} to ${max}.`;
  const cause = value > max ? aboveRange : belowRange;
  // 99 may be a T score, but a negative or larger code is none.
  if ((value < 0 || value > 200 || !cause) && looksLikeMissingCode(value, { min, max }))
    return valueFree(
      `${name} is ${value}, ${why}`,
      message`If it means "missing", add ${mention('na', [String(value)])}.`,
    );
  return ofNumber(name, value, cause ? `${why} ${cause}` : why);
}

/** For a number with no percent sign: where percentages run to more than a few, 0.35 is as likely to mean 35% as 0.35%. */
export function bareFractionCheck({ name, unit, range, observed }: Expectation, value: Expression): Check | undefined {
  if (unit !== '%' || ((range ?? observed)?.max ?? 100) <= 5) return undefined;
  return {
    kind: 'unreadable',
    when: apply('and', apply('>', value, 0), apply('<', value, 1)),
    explain: (found) => ({
      problem: `${name} is ${found}, but is a percentage. Write ${Number((100 * found).toPrecision(12))}% or ${found}%.`,
      discreet: { problem: `${name} is a percentage. Write it with a percent sign.` },
    }),
  };
}

/** Whether true and false may stand for 1 and 0. */
export function takesTruthValues({ range, observed }: Expectation): boolean {
  const span = range ?? observed;
  return !span || (span.min >= 0 && span.max <= 1);
}

/** Where a validity rule makes the protocol invalid. */
export function breaksRule({ operator, value: limit }: ValidityRule, value: Expression): Expression {
  return apply(operator, value, limit);
}

/** A value that is scored, but is so far from any in the cohort that its units are in doubt. */
export function cautionCheck(
  { name, range, observed }: Input,
  value: Expression,
): { when: Expression; explain(value: number): Wordings } | undefined {
  if (range || !observed) return undefined;
  const { min, max } = observed;
  const conditions = [apply('<', value, 2 * min - max), apply('>', value, 2 * max - min)];
  // A value in too large a unit, such as 3.7 for 3,700, lies close to zero however wide the range.
  if (min > 0) conditions.push(apply('and', apply('>', value, 0), apply('<', value, min / 100)));
  return {
    when: apply('or', ...conditions),
    explain: (found) => ofNumber(name, found, `far outside the cohort's usual ${min} to ${max}. Check its units.`),
  };
}
