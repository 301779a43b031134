// The expressions in which terms and checks are defined. Scoring compiles them, and each export dialect prints them.

export type Comparison = '>=' | '>' | '<=' | '<' | '=' | '!=';
type Operator = '+' | '-' | '*' | '/' | 'and' | 'or' | Comparison;

export type Expression =
  | number
  /** The value of an earlier step, or of an entry or a base rate as it was read. */
  | { op: 'name'; name: string }
  | { op: 'text'; text: string }
  /** A number, rounded to a whole one, between two pieces of text. */
  | { op: 'spell'; before: string; of: Expression; after: string }
  /** `indicator` is 1 where a condition holds and 0 elsewhere. */
  | { op: 'isBlank' | 'exp' | 'abs' | 'round' | 'indicator'; of: Expression }
  /** Whether nothing was entered under this key, as opposed to something that cannot be read. */
  | { op: 'isEmpty'; key: string }
  | { op: Operator; parts: readonly Expression[] };

export const named = (name: string): Expression => ({ op: 'name', name });
export const text = (value: string): Expression => ({ op: 'text', text: value });
export const spell = (before: string, of: Expression, after = ''): Expression => ({ op: 'spell', before, of, after });
export const call = (op: 'isBlank' | 'exp' | 'abs' | 'round' | 'indicator', of: Expression): Expression => ({ op, of });

export function apply(op: Operator, ...parts: Expression[]): Expression {
  return parts.length === 1 ? parts[0]! : { op, parts };
}

const comparisons: Record<Comparison, (limit: number) => Compiled> = {
  '>=': (limit) => (value) => Number(value >= limit),
  '>': (limit) => (value) => Number(value > limit),
  '<=': (limit) => (value) => Number(value <= limit),
  '<': (limit) => (value) => Number(value < limit),
  '=': (limit) => (value) => Number(value === limit),
  '!=': (limit) => (value) => Number(value !== limit),
};

const operations: Record<Exclude<Operator, Comparison>, (left: Compiled, right: Compiled) => Compiled> = {
  '+': (left, right) => (value) => left(value) + right(value),
  '-': (left, right) => (value) => left(value) - right(value),
  '*': (left, right) => (value) => left(value) * right(value),
  '/': (left, right) => (value) => left(value) / right(value),
  and: (left, right) => (value) => left(value) && right(value),
  or: (left, right) => (value) => left(value) || right(value),
};

/** A function of one number. A condition gives 1 where it holds and 0 elsewhere. */
export type Compiled = (value: number) => number;

/** Stands for the argument of a compiled expression. */
export const argument: Expression = { op: 'name', name: 'value' };

export const identity: Compiled = (value) => value;

/** Turns an expression in `argument` into closures, as a page's security policy forbids `eval`. */
export function compile(node: Expression): Compiled {
  if (typeof node === 'number') return () => node;
  if (node === argument) return identity;
  if (node.op === 'indicator') return compile(node.of);
  if (node.op === 'exp' || node.op === 'abs' || node.op === 'round') {
    const [outer, inner] = [Math[node.op], compile(node.of)];
    return (value) => outer(inner(value));
  }
  if (!('parts' in node)) throw new Error(`"${node.op}" has a meaning only in an export`);
  const { op, parts } = node;
  if (op in operations) return parts.map(compile).reduce(operations[op as keyof typeof operations]);
  const [compare, [left, right]] = [comparisons[op as Comparison], parts];
  // The usual case takes one call, which counts in a file of a million rows.
  if (left === argument && typeof right === 'number') return compare(right);
  const [difference, holds] = [compile(apply('-', ...parts)), compare(0)];
  return (value) => holds(difference(value));
}
