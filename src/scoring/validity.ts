import { matchColumn } from '../data/match-column.js';
import type { Cell, Table } from '../data/table.js';
import type { ValidityRule } from '../model/schema.js';
import { type Fault, readValue } from './read-value.js';

export interface Screening {
  /** The first validity cell that could not be read, and its column. */
  fault?: Fault & { column: number };
  /** The rules that make the protocol invalid. */
  broken: { rule: ValidityRule; value: number }[];
  /** The rules whose scale is absent or empty. */
  unchecked: ValidityRule[];
}

const holds: Record<ValidityRule['operator'], (value: number, limit: number) => boolean> = {
  '>=': (value, limit) => value >= limit,
  '>': (value, limit) => value > limit,
  '<=': (value, limit) => value <= limit,
  '<': (value, limit) => value < limit,
  '=': (value, limit) => value === limit,
  '!=': (value, limit) => value !== limit,
};

export function ruleText({ column, operator, value }: ValidityRule): string {
  return `${column} ${operator} ${value}`;
}

/** Finds the rules' columns in a table, and gives the check for each of its rows. */
export function validityScreen(
  rules: readonly ValidityRule[],
  table: Table,
  ignorePunctuation: boolean,
): (cells: readonly Cell[]) => Screening {
  const checks = rules.map((rule) => ({
    rule,
    expected: { ...rule, name: rule.column },
    column: matchColumn(table, rule.column, rule.aliases, ignorePunctuation),
  }));
  return (cells) => {
    const screening: Screening = { fault: undefined, broken: [], unchecked: [] };
    for (const { rule, expected, column } of checks) {
      const value =
        column === undefined ? Number.NaN : readValue(cells[column], expected, table.columns[column]!, table);
      if (typeof value !== 'number') screening.fault ??= { ...value, column: column! };
      else if (Number.isNaN(value)) screening.unchecked.push(rule);
      else if (holds[rule.operator](value, rule.value)) screening.broken.push({ rule, value });
    }
    return screening;
  };
}
