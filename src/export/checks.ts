// The steps that apply src/scoring/checks.ts to what is entered.
import { apply, call, type Expression, named } from '../model/expression.js';
import type { ValidityRule } from '../model/schema.js';
import {
  bareFractionCheck,
  breaksRule,
  type Expectation,
  type Fault,
  faultKinds,
  valueChecks,
} from '../scoring/checks.js';
import type { Case } from './formula.js';
import { type Steps, whereAny } from './steps.js';

/** A check's value is the position of one of these. */
export const statuses = ['scored', ...faultKinds] as const;
const codeOf = (kind: Fault['kind']): number => statuses.indexOf(kind);
export const [sound, incomplete, invalid] = [0, codeOf('incomplete'), codeOf('invalid')];

/** The status of every row where `score` would stop. Its code follows those of `statuses`. */
export const miscodedStatus = 'yes/no coded 1 and 2';

/** Some FHIRPath engines hold no number beyond 1e28. */
const largest = 1e20;

/** Something that is entered. Each dialect reads it in its own way, and leaves the number, or a blank, in `value`. */
export interface Entry extends Expectation {
  /** Its name, made legal. */
  key: string;
  /** For a text input, the position of its level, from 1. */
  value: string;
  /** For a yes/no entry, where the dialect sees whole columns: it leaves a number above 0 here if this one is coded 1 and 2. */
  miscoded?: string;
}

/** Adds the step that bars every index where a column is miscoded, if any can be. */
export function addCoding(steps: Steps, entries: readonly Entry[]): Expression[] {
  const found = entries.flatMap(({ miscoded }) => (miscoded ? [apply('>', named(miscoded), 0)] : []));
  if (found.length === 0) return [];
  return [steps.add('coding', 'check', { cases: whereAny(found, statuses.length), otherwise: sound })];
}

/** Adds the step that checks an entry as an input, or against a validity rule. */
export function addCheck(steps: Steps, entry: Entry, rule?: ValidityRule): Expression {
  const value = named(entry.value);
  const expected = rule ? { ...rule, name: rule.column } : entry;
  const checks = [bareFractionCheck(expected, value) ?? [], valueChecks(expected, value, { largest })].flat();
  const cases: Case[] = [
    [{ op: 'isEmpty', key: entry.key }, incomplete],
    [call('isBlank', value), codeOf('unreadable')],
    ...checks.map(({ when, kind }): Case => [when, codeOf(kind)]),
  ];
  if (rule) cases.push([breaksRule(rule, value), invalid]);
  return steps.add(entry.key, 'check', { cases, otherwise: sound });
}

/** The first of the checks that found a fault. An empty entry is none. */
function firstFault(checks: readonly Expression[]): Case[] {
  return checks.map((check) => [apply('>', check, incomplete), check]);
}

/** Adds the step that finds the first fault, or else any gap, in the protocol and in these entries. */
export function addEntered(
  steps: Steps,
  subject: string,
  protocol: readonly Expression[],
  entries: readonly { check: Expression }[],
): Expression {
  const checks = entries.map(({ check }) => check);
  const gaps = checks.map((check) => apply('=', check, incomplete));
  return steps.add(subject, 'check', {
    cases: [...firstFault([...protocol, ...checks]), ...whereAny(gaps, incomplete)],
    otherwise: sound,
  });
}

/** Adds the result that spells out a check. */
export function addStatus(
  steps: Steps,
  subject: string,
  title: string,
  code: Expression,
  entries: Iterable<Entry>,
): void {
  const codes = [...entries].some(({ miscoded }) => miscoded) ? [...statuses, miscodedStatus] : statuses;
  const cases = codes.slice(1).map((_, at): Case => [apply('=', code, at + 1), at + 1]);
  steps.add(subject, 'status', { title, codes, cases, otherwise: sound });
}

/** Adds the validity result, and gives the fault, if any, that bars every index. */
export function addValidity(steps: Steps, checks: readonly Expression[]): Expression {
  const are = (code: number): Expression[] => checks.map((check) => apply('=', check, code));
  const fault = steps.add('protocol', 'check', {
    cases: [...whereAny(are(invalid), invalid), ...firstFault(checks)],
    otherwise: sound,
  });
  steps.add('validity', '', {
    title: 'Validity',
    codes: ['valid', 'invalid', 'not checked', 'not checked in full'],
    cases: [
      [apply('=', fault, invalid), 1],
      [apply('or', apply('!=', fault, sound), apply('and', ...are(incomplete))), 2],
      [apply('or', ...are(incomplete)), 3],
    ],
    otherwise: 0,
  });
  return fault;
}
