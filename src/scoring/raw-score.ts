import { counted, listed } from '../core/wording.js';
import { toCrss } from '../crss/crss.js';
import { argument, type Compiled, compile, identity } from '../model/expression.js';
import { inputNames } from '../model/parts.js';
import type { Index, Input } from '../model/schema.js';
import { definitionOf } from '../model/terms.js';
import { cautionCheck, type Fault, valueFree } from './checks.js';
import { likenessCheck } from './likeness.js';
import type { Protocol } from './protocol.js';

/** The index's raw score, and the sums of the terms that point to each group, without their signs. */
export interface RawScores {
  raw: number;
  target: number;
  contrast: number;
  /** Whether the values are unlike those of both groups. Null where the model cannot say. */
  atypical: boolean | null;
}

/** Each term with the position of its input, and its factor as a function of that input's value. */
export function compiledTerms(
  { formula }: Index,
  inputs: readonly Input[],
): { input: string; at: number; weight: number; factor: Compiled }[] {
  const positions = new Map(inputs.map(({ name }, at) => [name, at]));
  return formula.terms.map((term) => {
    const at = positions.get(term.input)!;
    const factor = compile(definitionOf(term).factor(term, inputs[at]!, argument));
    return { input: term.input, at, weight: term.weight, factor };
  });
}

/** Gives the function that sums a protocol's terms. Nothing is imputed: a gap is a fault. */
export function rawScorer(
  index: Index,
  inputs: readonly Input[],
  likenessOf = likenessCheck(index, inputs),
): (protocol: Protocol) => RawScores | Fault {
  const terms = compiledTerms(index, inputs);
  const { intercept = 0 } = index.formula;
  return ({ fault, values }) => {
    if (fault) return fault;
    let [target, contrast] = [0, 0];
    let empty: Set<string> | undefined;
    for (const { input, at, weight, factor } of terms) {
      const value = values[at]!;
      if (typeof value !== 'number') return value;
      if (Number.isNaN(value)) empty = (empty ?? new Set<string>()).add(input);
      const term = weight * (factor === identity ? value : factor(value));
      if (weight > 0) target += term;
      else contrast -= term;
    }
    if (!empty) {
      const likeness = likenessOf(values);
      const sum = target - contrast + intercept;
      // Points such as 0.1 and 0.2 must tie with 0.3.
      const raw = index.standard || Math.abs(sum) > 1e3 ? sum : Math.round(sum * 1e12) / 1e12;
      return likeness?.fault ?? { raw, target, contrast, atypical: likeness ? likeness.atypical : null };
    }
    return emptyFault([...empty]);
  };
}

export function emptyFault(inputs: readonly string[]): Fault {
  return { kind: 'incomplete', ...valueFree(`${listed(inputs)} ${inputs.length > 1 ? 'are' : 'is'} empty.`) };
}

/**
 * Gives the function that warns of values far from any in the cohort, as when the units differ, or else with `otherwise`.
 * It also names each prorated scale. If `isDiscreet`, it quotes no value.
 */
export function extrapolationCheck(
  indices: readonly Index[],
  inputs: readonly Input[],
  isDiscreet = false,
): (protocol: Protocol, otherwise?: string | null) => string | null {
  const used = inputNames(indices);
  const watched = inputs.flatMap((input, at) => {
    const check = used.has(input.name) && cautionCheck(input, argument);
    return check ? [{ at, holds: compile(check.when), explain: check.explain }] : [];
  });
  return ({ values, gaps }, otherwise = null) => {
    const far = watched.find(({ at, holds }) => holds(values[at] as number));
    const found = far?.explain(values[far.at] as number);
    const caution = (isDiscreet ? found?.discreet : found)?.problem ?? otherwise;
    if (!gaps) return caution;
    const prorated = inputs.map(
      ({ name }, at) =>
        gaps[at] && used.has(name) && `${name} is prorated for ${counted(gaps[at], 'unanswered item')}.`,
    );
    return [caution, ...prorated].filter(Boolean).join(' ') || null;
  };
}

/** The score that an index's evidence is about: the CRSS, or the raw score where there is no standard. */
export function evidenceScore({ standard }: Pick<Index, 'standard'>, raw: number): number {
  return standard ? toCrss(raw, standard) : raw;
}
