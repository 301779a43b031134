import { plain } from '../core/numerals.js';
import type { Comparison } from '../model/expression.js';

/** A column, an operator and a number, as typed in an option: `age>=65`. Undefined for any other text. */
export function parseComparison(text: string): { name: string; operator: Comparison; value: number } | undefined {
  const signs = text.replace('≥', '>=').replace('≤', '<=').replace('==', '=').replace('<>', '!=');
  const [, name, operator, digits] = /^\s*(.+?)\s*(>=|<=|!=|>|<|=)([^<>=]+)$/.exec(signs) ?? [];
  if (name === undefined || !/^[-+]?(?:\d+\.?\d*|\.\d+)$/.test(plain(digits!))) return undefined;
  return { name, operator: operator as Comparison, value: Number(plain(digits!)) };
}
