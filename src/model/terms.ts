// Every kind of term, defined once. The scorer, the lookup tables, the calculator and the exports all follow from this.
import * as v from 'valibot';
import { apply, call, type Expression } from './expression.js';
import { name, number } from './fields.js';
import type { Input } from './inputs.js';

/** A term adds `weight` times its factor to the raw score. */
const common = { input: name, weight: number };
const limit = v.optional(number);
export const bandEntries = { above: limit, atLeast: limit, below: limit, atMost: limit };

export const termSchema = v.variant('kind', [
  /** The factor is the input's value. */
  v.strictObject({ kind: v.literal('perUnit'), ...common }),
  /** The factor is 1 where a text input has this value, and 0 elsewhere. */
  v.strictObject({ kind: v.literal('level'), ...common, level: name }),
  /** The factor is 1 where the input meets every limit that is given, and 0 elsewhere. */
  v.strictObject({ kind: v.literal('band'), ...common, ...bandEntries }),
]);

export type Term = v.InferOutput<typeof termSchema>;

/** A term before it has a weight. */
export type Factor = Term extends infer Each ? (Each extends Term ? Omit<Each, 'weight'> : never) : never;

interface Definition<Own> {
  /** Whether the term makes sense on this input. */
  suits(term: Own, input: Input): boolean;
  /** The factor, from the input's value. That of a text input is the position of its level, from 1. */
  factor(term: Own, input: Input, value: Expression): Expression;
  /** The values of a numeric input at which the factor jumps. */
  jumps(term: Own): number[];
  /** Its name in tables. */
  name(term: Own): string;
  /** Whether the factor is 1 where the name holds and 0 elsewhere. If not, it is the input's value. */
  isCondition: boolean;
}

const definitions: { [Kind in Term['kind']]: Definition<Extract<Factor, { kind: Kind }>> } = {
  perUnit: {
    suits: (_, input) => isQuantity(input),
    factor: (_term, _input, value) => value,
    jumps: () => [],
    name: ({ input }) => input,
    isCondition: false,
  },
  level: {
    suits: ({ level }, { levels }) => levels?.includes(level) === true,
    factor: ({ level }, { levels }, value) => call('indicator', apply('=', value, levels!.indexOf(level) + 1)),
    jumps: () => [],
    name: ({ input, level }) => `${input}=${level}`,
    isCondition: true,
  },
  band: {
    suits: (term, input) => isQuantity(input) && limitsOf(term).length > 0,
    factor: (term, _, value) => call('indicator', withinBand(term, value)),
    jumps: (term) => limitsOf(term).map(([, at]) => at),
    name: (term) => `${term.input} ${bandText(term)}`,
    isCondition: true,
  },
};

function isQuantity({ levels, ordered }: Input): boolean {
  return !levels || ordered === true;
}

const operators = { above: '>', atLeast: '>=', below: '<', atMost: '<=' } as const;
type Limit = keyof typeof operators;

export type Band = Partial<Record<Limit, number>>;

export function limitsOf(band: Band): [(typeof operators)[Limit], number][] {
  return (Object.keys(operators) as Limit[]).flatMap((key) =>
    band[key] === undefined ? [] : [[operators[key], band[key]]],
  );
}

export function withinBand(band: Band, value: Expression): Expression {
  return apply('and', ...limitsOf(band).map(([operator, at]) => apply(operator, value, at)));
}

/** `>= 65 and < 75`, or `= 2`. */
export function bandText(band: Band): string {
  const limits = limitsOf(band).map((limit) => limit.join(' '));
  return limits.length === 2 && band.atLeast !== undefined && band.atLeast === band.atMost
    ? `= ${band.atLeast}`
    : limits.join(' and ');
}

export function definitionOf({ kind }: Factor): Definition<Factor> {
  return definitions[kind];
}

/** `RC6`, `sex=female` or `age >= 65`. */
export function termName(term: Factor): string {
  return definitionOf(term).name(term);
}
