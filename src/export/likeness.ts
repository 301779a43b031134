// The steps that apply src/scoring/likeness.ts and mistaken-rows.ts to one index, or to the differential.
import { apply, call, type Expression, named } from '../model/expression.js';
import { farLimits, yardsticks } from '../scoring/likeness.js';
import { mistakesOn } from '../scoring/mistaken-rows.js';
import { type Entry, sound, statuses } from './checks.js';
import type { Case } from './formula.js';
import { type Steps, whereAny } from './steps.js';

/** Gives the final check, from that of the entries, and for each group the condition that a scored patient is unlike it. */
export function addLikeness(
  steps: Steps,
  name: string,
  groups: readonly string[],
  atypicalAbove: number | undefined,
  entries: readonly Entry[],
  checked: Expression,
): { code: Expression; unlike?: Expression[] } {
  const entered = addMistakes(steps, name, entries, checked);
  const parts = yardsticks(entries, groups).map(({ input, squares, isOutside }) => {
    const value = named((input as Entry).value);
    return { squares: squares(value), outside: call('indicator', isOutside(value)) };
  });
  if (atypicalAbove === undefined || parts.length === 0) return { code: entered };
  const faulty = apply('!=', entered, sound);
  const blank: Case = [faulty, null];
  const total = (ending: string, terms: Expression[]): Expression =>
    steps.add(name, ending, { cases: [blank], otherwise: steps.sum(name, terms, blank) });
  const sums = groups.map((_, group) =>
    total(
      'squares',
      parts.map(({ squares }) => squares[group]!),
    ),
  );
  const outside = total(
    'outside',
    parts.map((part) => part.outside),
  );
  const beyond = (limit: number): Expression[] => sums.map((sum) => apply('>', apply('/', sum, parts.length), limit));
  const far = farLimits(parts.length, atypicalAbove);
  const isFar = apply('and', apply('>=', outside, far.outside), ...beyond(far.distance));
  const code = steps.add(name, 'far', {
    cases: [
      [faulty, entered],
      [isFar, statuses.indexOf('out of range')],
    ],
    otherwise: sound,
  });
  return { code, unlike: beyond(atypicalAbove) };
}

function addMistakes(steps: Steps, name: string, entries: readonly Entry[], checked: Expression): Expression {
  const faulty = apply('!=', checked, sound);
  const blank: Case = [faulty, null];
  const shown = mistakesOn(entries).map(({ tallies }) =>
    apply(
      'and',
      ...tallies.map(({ inputs, least, when }) => {
        const met = inputs.map((entry) => call('indicator', when(named(entry.value), entry)));
        return apply('>=', steps.add(name, 'tally', { cases: [blank], otherwise: steps.sum(name, met, blank) }), least);
      }),
    ),
  );
  if (shown.length === 0) return checked;
  const cases: Case[] = [[faulty, checked], ...whereAny(shown, statuses.indexOf('out of range'))];
  return steps.add(name, 'mistake', { cases, otherwise: sound });
}
