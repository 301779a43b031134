import { listed } from '../core/wording.js';
import { inputNames } from '../model/parts.js';
import type { Index, Model } from '../model/schema.js';
import type { Expectation } from '../scoring/checks.js';

/** What an export is made from. */
export interface Source {
  /** With only the indices to export. */
  model: Model;
  /** The local base rates, where they were stated, as counts or shares. */
  rates: [group: string, rate: number][];
}

/** A group's local base rate. Each dialect leaves the number, or a blank, under `name`. */
export interface Rate {
  group: string;
  name: string;
  stated: number | undefined;
}

/** What is entered for a patient: the validity scales, and then the inputs that the indices use, each name once. */
export function entriesOf(model: Model, indices: readonly Index[]): { validity: Expectation[]; inputs: Expectation[] } {
  const used = inputNames(indices);
  const validity = new Map(model.validity.map((rule) => [rule.column, { ...rule, name: rule.column }]));
  return {
    validity: [...validity.values()].filter(({ name }) => !used.has(name)),
    inputs: model.inputs.filter(({ name }) => used.has(name)),
  };
}

/** What an export that cannot score items must say, where the model can. */
export function scaleScoreNotes(model: Model): string[] {
  const { validity, inputs } = entriesOf(model, model.indices);
  const names = [...validity, ...inputs].filter(({ itemKey }) => itemKey).map(({ name }) => name);
  return names.length > 0
    ? [
        `This takes scale scores, not items. Score ${listed(names)} first, by the same key: with "diffdx scales", or in the calculator.`,
      ]
    : [];
}

/** `raw score, 0 to 17`: what may be entered. */
export function allowedText({ unit, levels, range, observed, suffixes }: Expectation): string {
  if (levels) return listed(levels, levels.length, 'or');
  const span = range ? `${range.min} to ${range.max}` : observed && `cohort: mostly ${observed.min} to ${observed.max}`;
  return [unit, span, suffixes?.length && `${listed(suffixes, 6, 'or')} may follow`].filter(Boolean).join(', ');
}
