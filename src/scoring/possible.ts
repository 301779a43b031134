import { inputNames } from '../model/parts.js';
import type { Index, Input } from '../model/schema.js';
import { inputSpan, type Span } from '../model/span.js';
import type { Protocol } from './protocol.js';
import { compiledTerms } from './raw-score.js';

/**
 * Gives the function that finds the lowest and highest raw score that a protocol's gaps allow. It is null where a missing
 * input is unbounded, another is faulty, or none has a value.
 */
export function possibleRawScores(index: Index, inputs: readonly Input[]): (protocol: Protocol) => Span | null {
  const used = inputNames([index]);
  const terms = compiledTerms(index, inputs);
  const parts = inputs.flatMap((input, at) =>
    used.has(input.name)
      ? { at, span: inputSpan(input, index.formula.terms), terms: terms.filter((term) => term.at === at) }
      : [],
  );
  const { intercept = 0 } = index.formula;
  return ({ fault, values }) => {
    if (fault) return null;
    let [known, least, greatest, gaps] = [intercept, 0, 0, 0];
    for (const { at, span, terms } of parts) {
      const value = values[at]!;
      if (typeof value !== 'number' && value.kind !== 'incomplete') return null;
      if (typeof value === 'number' && !Number.isNaN(value)) {
        for (const { weight, factor } of terms) known += weight * factor(value);
      } else [least, greatest, gaps] = [least + span[0], greatest + span[1], gaps + 1];
    }
    return gaps < parts.length && Number.isFinite(greatest - least) ? [known + least, known + greatest] : null;
  };
}
