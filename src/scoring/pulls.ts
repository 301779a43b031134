import { inputNames } from '../model/parts.js';
import type { Index, Input } from '../model/schema.js';
import { inputSpan } from '../model/span.js';
import { definitionOf } from '../model/terms.js';
import { sum } from '../numeric/summary.js';
import type { Protocol } from './protocol.js';
import { compiledTerms } from './raw-score.js';

/** What one input adds to a raw score, beyond what a neutral value would. Above 0 is towards the target. */
export interface Pull {
  input: string;
  points: number;
}

/**
 * Gives the function that finds each input's pull on a scored protocol. A number is neutral midway between the two groups'
 * means, or at 0 where the model has none. Conditions are neutral at half of the points that they can give.
 */
export function pullMeter(index: Index, inputs: readonly Input[]): (protocol: Protocol) => Pull[] {
  const [used, compiled] = [inputNames([index]), compiledTerms(index, inputs)];
  const parts = inputs.flatMap((input, at) => {
    if (!used.has(input.name)) return [];
    const own = index.formula.terms.filter((term) => term.input === input.name);
    const conditions = own.filter((term) => definitionOf(term).isCondition);
    const slope = sum(own.filter((term) => !conditions.includes(term)).map(({ weight }) => weight));
    const means = (input.groups ?? []).filter(({ group }) => group === index.target || group === index.contrast);
    const centre = means.length === 2 ? (means[0]!.mean + means[1]!.mean) / 2 : ((input.levels?.length ?? -1) + 1) / 2;
    const neutral = slope * centre + sum(inputSpan(input, conditions)) / 2;
    return { input: input.name, at, neutral, terms: compiled.filter((term) => term.at === at) };
  });
  return ({ values }) =>
    parts.map(({ input, at, neutral, terms }) => ({
      input,
      points: terms.reduce((total, { weight, factor }) => total + weight * factor(values[at] as number), -neutral),
    }));
}
