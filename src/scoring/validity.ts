import type { Cell, Table } from '../data/table.js';
import { argument, compile } from '../model/expression.js';
import type { ValidityRule } from '../model/schema.js';
import { breaksRule, type Fault } from './checks.js';
import { inputReader } from './read-input.js';

export interface Screening {
  /** The first validity cell that could not be read, and its column. */
  fault?: Fault & { column: number };
  /** The rules that make the protocol invalid. */
  broken: { rule: ValidityRule; value: number }[];
  /** The rules whose scale is absent or empty. */
  unchecked: ValidityRule[];
}

export function ruleText({ column, operator, value }: ValidityRule): string {
  return `${column} ${operator} ${value}`;
}

/** Finds the rules' columns in a table, and gives the check for each of its rows. */
export function validityScreen(
  rules: readonly ValidityRule[],
  table: Table,
  ignorePunctuation: boolean,
): (cells: readonly Cell[]) => Screening {
  const checks = rules.map((rule) => {
    const reader = inputReader({ ...rule, name: rule.column }, table, ignorePunctuation);
    return {
      rule,
      column: reader?.column ?? reader?.items?.[0]?.column,
      read: reader?.read,
      isBroken: compile(breaksRule(rule, argument)),
    };
  });
  return (cells) => {
    const screening: Screening = { fault: undefined, broken: [], unchecked: [] };
    for (const { rule, column, read, isBroken } of checks) {
      const value = read ? read(cells, table) : Number.NaN;
      if (typeof value === 'number' ? Number.isNaN(value) : value.kind === 'incomplete') screening.unchecked.push(rule);
      else if (typeof value !== 'number') screening.fault ??= { ...value, column: column! };
      else if (isBroken(value)) screening.broken.push({ rule, value });
    }
    return screening;
  };
}
