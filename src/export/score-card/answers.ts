// The boxes of one line of a score card: every answer that an input can have, with its points.
import { listed } from '../../core/wording.js';
import type { Index, Input, Term } from '../../model/schema.js';
import { pointsByValue } from '../../model/span.js';
import { type Band, definitionOf } from '../../model/terms.js';

export interface Answer {
  text: string;
  points: number;
}

/** Whether the score can be worked out by ticking boxes. */
export function isPointScore({ formula }: Index): boolean {
  return formula.terms.every((term) => definitionOf(term).isCondition);
}

/** Exactly one of them holds for each patient, so that a line with no tick is a gap and not a 0. */
export function answersTo(input: Input, terms: readonly Term[]): Answer[] {
  const parts = pointsByValue(input, terms).bands;
  const { levels } = input;
  if (levels)
    return [...new Set(parts.map(({ points }) => points))]
      .sort((a, b) => a - b)
      .map((points) => {
        const own = levels.filter((_, at) => parts[at]!.points === points);
        return { text: listed(own, own.length, 'or'), points };
      });
  if (isZeroOrOne(input, terms))
    return [0, 1].map((value) => ({
      text: value ? 'yes (1)' : 'no (0)',
      points: pointsByValue({ ...input, range: { min: value, max: value } }, terms).bands[0]!.points,
    }));
  return parts.map(({ band, points }) => ({ text: bandInWords(band), points }));
}

function bandInWords({ above, atLeast, below, atMost }: Band): string {
  const end = (open?: number, closed?: number): { value: number; included: boolean } | undefined =>
    (open ?? closed) === undefined ? undefined : { value: (open ?? closed)!, included: open === undefined };
  const [from, to] = [end(above, atLeast), end(below, atMost)];
  if (from && to)
    return from.value === to.value
      ? `exactly ${from.value}`
      : `${from.included ? '' : 'over '}${from.value} to ${to.included ? '' : 'under '}${to.value}`;
  if (from) return from.included ? `${from.value} or more` : `over ${from.value}`;
  if (to) return to.included ? `${to.value} or less` : `under ${to.value}`;
  return 'any value';
}

/** A sign that is coded 0 or 1. A share lies in the same span, but is cut inside it. */
export function isZeroOrOne({ range, observed }: Input, terms: readonly Term[]): boolean {
  const span = range ?? observed;
  const isAtAnEnd = (term: Term): boolean => term.kind === 'band' && (term.atLeast === 1 || term.atMost === 0);
  return span !== undefined && span.min >= 0 && span.max <= 1 && terms.every(isAtAnEnd);
}
