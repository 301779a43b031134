// How every dialect prints an expression. A blank may be tested or compared, but never enters arithmetic.
import { type Comparison, call, type Expression, text } from '../model/expression.js';

export type Case = readonly [when: Expression, then: Expression | null];

/** A named value: that of the first case that holds, or else `otherwise`. Null is blank. */
export interface Step {
  name: string;
  cases: readonly Case[];
  otherwise: Expression | null;
  /** Only results have a title; the other steps are working. */
  title?: string;
  type: 'number' | 'whole' | 'probability' | 'risk' | 'text';
  /** Whether it is shown before the other results, where a dialect can choose. */
  leads?: boolean;
  /** What the values 0, 1, 2 ... stand for. */
  codes?: readonly string[];
}

/** The steps that are results, in the order in which they are shown. */
export function resultsOf(steps: readonly Step[]): Step[] {
  return steps.filter(({ title }) => title).sort((a, b) => Number(b.leads ?? false) - Number(a.leads ?? false));
}

/** How a language writes each node, given its parts as already printed. */
export interface Dialect {
  blank: string;
  number?(value: number): string;
  name(name: string): string;
  text(text: string): string;
  spell(before: string, whole: string, after: string): string;
  isBlank(of: string): string;
  isEmpty(key: string): string;
  exp(of: string): string;
  abs(of: string): string;
  round(of: string): string;
  indicator(condition: string): string;
  logic?(op: 'and' | 'or', parts: string[]): string;
  /** Where they differ from the tree's. */
  operators: Partial<Record<Comparison | 'and' | 'or', string>>;
  choose(condition: string, then: string, otherwise: string): string;
}

/** For a language whose choices are statements. */
export type PlainDialect = Omit<Dialect, 'choose'>;

/** `inner` brackets whatever could bind wrongly beside an operator. */
export function print(node: Expression | null, dialect: PlainDialect, inner = false): string {
  if (node === null) return dialect.blank;
  if (typeof node === 'number') {
    const digits = (dialect.number ?? plainDecimal)(node);
    return node < 0 && inner ? `(${digits})` : digits;
  }
  switch (node.op) {
    case 'name':
      return dialect.name(node.name);
    case 'text':
      return dialect.text(node.text);
    case 'isEmpty':
      return dialect.isEmpty(node.key);
    case 'spell':
      return dialect.spell(dialect.text(node.before), print(call('round', node.of), dialect), dialect.text(node.after));
    case 'isBlank':
    case 'exp':
    case 'abs':
    case 'round':
    case 'indicator':
      return dialect[node.op](print(node.of, dialect));
    default: {
      const { op } = node;
      if (dialect.logic && (op === 'and' || op === 'or'))
        return dialect.logic(
          op,
          node.parts.map((part) => print(part, dialect)),
        );
      const isProductInSum = (part: Expression): boolean => op === '+' && typeof part === 'object' && part.op === '*';
      const parts = node.parts.map((part) => print(part, dialect, !isProductInSum(part)));
      const joined = parts.join(` ${(dialect.operators as Record<string, string>)[op] ?? op} `);
      return inner ? `(${joined})` : joined;
    }
  }
}

/** A step as one expression, with its codes spelt out. */
export function printStep({ cases, otherwise, codes }: Step, dialect: Dialect): string {
  const value = (node: Expression | null): string =>
    print(codes && typeof node === 'number' ? text(codes[node]!) : node, dialect);
  return cases.reduceRight(
    (rest, [when, then]) => dialect.choose(print(when, dialect), value(then), rest),
    value(otherwise),
  );
}

/** Every digit and no exponent, which neither FHIRPath nor REDCap can read. */
export function plainDecimal(value: number): string {
  const [, sign, first, rest = '', power] = /^(-?)(\d)(?:\.(\d+))?e(.+)$/.exec(String(value)) ?? [];
  if (power === undefined) return String(value);
  const shift = Number(power);
  return sign + (shift < 0 ? `0.${'0'.repeat(-shift - 1)}${first}${rest}` : first + rest.padEnd(shift, '0'));
}
