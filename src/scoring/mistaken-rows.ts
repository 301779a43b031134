// Rows whose values are each possible, but together show a mistake of entry. The scorer compiles these conditions, and
// the exports print them. They need only the cohort's spans, so they also serve a model that has no summary of its groups.
import { listed } from '../core/wording.js';
import { apply, argument, call, compile, type Expression } from '../model/expression.js';
import { inputNames } from '../model/parts.js';
import type { Index, Input } from '../model/schema.js';
import { type Fault, valueFree } from './checks.js';

/** Holds where `when` does for at least `least` of the inputs. */
export interface Tally<Of extends Input> {
  inputs: Of[];
  least: number;
  when(value: Expression, input: Of): Expression;
}

/** A row shows the mistake where all its tallies hold. `explain` names the inputs that met the first. */
export interface Mistake<Of extends Input> {
  tallies: Tally<Of>[];
  explain(names: string): string;
}

export function isOutside(value: Expression, { observed }: Pick<Input, 'observed'>): Expression {
  return apply('or', apply('<', value, observed!.min), apply('>', value, observed!.max));
}

/** A half may be the mean of two raters, and a larger fraction a prorated total. */
function looksStandardised(value: Expression): Expression {
  const twice = apply('*', 2, value);
  return apply('and', apply('<', call('abs', value), 4), apply('!=', twice, call('round', twice)));
}

const mostOf = ({ length }: readonly unknown[], atLeast: number): number =>
  Math.max(atLeast, Math.floor(length / 2) + 1);

/** The mistakes that can be seen in an index's inputs. */
export function mistakesOn<Of extends Input>(inputs: readonly Of[]): Mistake<Of>[] {
  const spanned = inputs.filter(({ observed, levels }) => observed && !levels);
  const whole = spanned.filter(({ observedWhole }) => observedWhole);
  const mistakes: Mistake<Of>[] = [
    {
      tallies: [
        { inputs: spanned, least: Math.max(2, spanned.length), when: (value) => apply('=', value, 0) },
        // Where 0 is usual on every input, it is a patient with no signs.
        { inputs: spanned, least: spanned.length > 2 ? 1 : 2, when: isOutside },
      ],
      explain: (names) => `${names} are all 0, which is outside the cohort's values. Leave a missing value empty.`,
    },
    {
      tallies: [{ inputs: whole, least: mostOf(whole, 2), when: looksStandardised }],
      explain: (names) =>
        `${names} are small fractions, where the cohort had only whole numbers. They may be z-scores or means of items: enter them in the cohort's units.`,
    },
    {
      // With no means and SDs to measure a distance by, the spans are all there is.
      tallies: [{ inputs: spanned.filter(({ groups }) => !groups), least: mostOf(spanned, 3), when: isOutside }],
      explain: (names) =>
        `${names} are all outside the cohort's values. Check their units, and that each is in its own column.`,
    },
  ];
  return mistakes.filter(({ tallies }) => tallies.every(({ inputs, least }) => inputs.length >= least));
}

/** Gives the function that checks a row with a number for each of the indices' inputs, in the order of `inputs`. */
export function mistakeCheck(
  indices: readonly Index[],
  inputs: readonly Input[],
): (values: readonly (number | Fault)[]) => Fault | undefined {
  const used = inputNames(indices);
  const mistakes = mistakesOn(inputs.filter(({ name }) => used.has(name))).map(({ tallies, explain }) => ({
    explain,
    tallies: tallies.map(({ least, when, ...tally }) => ({
      least,
      parts: tally.inputs.map((input) => ({ at: inputs.indexOf(input), holds: compile(when(argument, input)) })),
    })),
  }));
  return (values) => {
    for (const { tallies, explain } of mistakes) {
      const isMet = tallies.every(({ least, parts }) => {
        let spare = parts.length - least;
        for (const { at, holds } of parts) if (!holds(values[at] as number) && --spare < 0) return false;
        return true;
      });
      if (!isMet) continue;
      const names = tallies[0]!.parts.flatMap(({ at, holds }) => (holds(values[at] as number) ? inputs[at]!.name : []));
      return { kind: 'out of range', ...valueFree(explain(listed(names, 6))) };
    }
    return undefined;
  };
}
