// What values a formula can take, worked out from the definitions of its terms.
import { argument, compile } from './expression.js';
import type { Index, Input, Term } from './schema.js';
import { type Band, definitionOf } from './terms.js';

/** The least and greatest of something. An end that nothing bounds is infinite. */
export type Span = [number, number];

/** Values of an input over which no condition changes. `inside` is one of them. */
export interface Stretch {
  from: number;
  to: number;
  inside: number;
}

/** A text input's values are the positions of its levels, from 1. */
function stretches({ levels, range, whole }: Input, terms: readonly Term[]): Stretch[] {
  const point = (at: number): Stretch => ({ from: at, to: at, inside: at });
  if (levels) return levels.map((_, at) => point(at + 1));
  const { min, max } = range ?? { min: -Infinity, max: Infinity };
  const jumps = terms.flatMap((term) => definitionOf(term).jumps(term)).filter((at) => at > min && at < max);
  const edges = [...new Set([min, ...jumps, max])].sort((a, b) => a - b);
  const between = edges.slice(1).flatMap((above, at): Stretch[] => {
    const [from, to] = whole ? [Math.floor(edges[at]!) + 1, Math.ceil(above) - 1] : [edges[at]!, above];
    const inside = [(from + to) / 2, from + 1 + Math.abs(from), to - 1 - Math.abs(to), 0].find(Number.isFinite)!;
    return from <= to ? [{ from, to, inside }] : [];
  });
  return [...edges.filter(whole ? Number.isInteger : Number.isFinite).map(point), ...between];
}

/** On each stretch, an input adds `level + slope * value`. */
function pieces(input: Input, all: readonly Term[]): (Stretch & { level: number; slope: number })[] {
  const terms = all.filter((term) => term.input === input.name);
  const conditions = terms.flatMap((term) => {
    const { isCondition, factor } = definitionOf(term);
    return isCondition ? [{ weight: term.weight, holds: compile(factor(term, input, argument)) }] : [];
  });
  const slope = terms.reduce((sum, term) => sum + (definitionOf(term).isCondition ? 0 : term.weight), 0);
  return stretches(input, terms).map((stretch) => ({
    ...stretch,
    slope,
    level: conditions.reduce((sum, { weight, holds }) => sum + weight * holds(stretch.inside), 0),
  }));
}

/**
 * The least and greatest that one input adds to a formula, over its range. Terms on other inputs are ignored.
 * For another range, such as the observed one, pass `{ ...input, range }`.
 */
export function inputSpan(input: Input, terms: readonly Term[]): Span {
  const ends = pieces(input, terms).flatMap(({ from, to, level, slope }) =>
    slope === 0 ? [level] : [level + slope * from, level + slope * to],
  );
  return [Math.min(...ends), Math.max(...ends)];
}

/**
 * What an input adds: `perUnit` times its value, and the points of the one band that holds it. The bands run from the
 * lowest, and the outer ones are open. A text input has one, with no limits, for each level.
 */
export function pointsByValue(
  input: Input,
  terms: readonly Term[],
): { perUnit: number; bands: { band: Band; points: number }[] } {
  const parts = pieces(input, terms).sort((a, b) => a.from - b.from || a.to - b.to);
  const bands: { band: Band; points: number }[] = [];
  let end: Band = {};
  for (const { from, to, level } of parts) {
    const [points, included, last] = [
      Number(level.toPrecision(15)) + 0,
      input.whole === true || from === to,
      bands.at(-1),
    ];
    if (input.levels || !last) bands.push({ band: {}, points });
    else if (last.points !== points) {
      Object.assign(last.band, end);
      bands.push({ band: included ? { atLeast: from } : { above: from }, points });
    }
    end = included ? { atMost: to } : { below: to };
  }
  return { perUnit: parts[0]?.slope ?? 0, bands };
}

function byInput(inputs: readonly Input[], terms: readonly Term[]): [Input, Term[]][] {
  const own = new Map(inputs.map((input): [string, [Input, Term[]]] => [input.name, [input, []]]));
  for (const term of terms) own.get(term.input)![1].push(term);
  return [...own.values()].filter(([, used]) => used.length > 0);
}

/** Drops the error of binary fractions, so that 0.1 + 0.2 is the total 0.3. */
const tidy = (total: number): number => Number(total.toFixed(9)) + 0;

/** The lowest and highest raw score that the inputs allow. */
export function formulaSpan(inputs: readonly Input[], { terms, intercept = 0 }: Index['formula']): Span {
  const spans = byInput(inputs, terms).map(([input, own]) => inputSpan(input, own));
  const total = (end: 0 | 1): number => tidy(spans.reduce((sum, span) => sum + span[end], intercept));
  return [total(0), total(1)];
}

/** Every raw score that a formula can give, lowest first, or undefined where there are more than `most`. */
export function possibleTotals(
  inputs: readonly Input[],
  { terms, intercept = 0 }: Index['formula'],
  most = 100,
): number[] | undefined {
  let totals = new Set([intercept]);
  for (const [input, own] of byInput(inputs, terms)) {
    const added = new Set<number>();
    for (const { from, to, level, slope } of pieces(input, own)) {
      const count = slope === 0 || from === to ? 1 : input.whole ? to - from + 1 : Infinity;
      if (count > most) return undefined;
      for (let step = 0; step < count; step++) added.add(slope === 0 ? level : level + slope * (from + step));
    }
    totals = new Set([...totals].flatMap((total) => [...added].map((more) => tidy(total + more))));
    if (totals.size > most) return undefined;
  }
  return [...totals].sort((a, b) => a - b);
}
