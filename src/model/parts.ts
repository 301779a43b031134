import { InputError } from '../core/errors.js';
import { nameKey, suggestion } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import type { Group, Index, Likelihood, Model, Subindex, Term } from './schema.js';

/** The letters of an index's two groups. */
export interface Letters {
  target: string;
  contrast: string;
}

export function lettersOf(model: Pick<Model, 'groups'>, index: Pick<Index, 'target' | 'contrast'>): Letters {
  const letter = (name: string): string => model.groups.find((group) => group.name === name)!.letter;
  return { target: letter(index.target), contrast: letter(index.contrast) };
}

/** The inputs that some indices use. */
export function inputNames(indices: readonly Index[]): Set<string> {
  return new Set(indices.flatMap(({ formula }) => formula.terms.map(({ input }) => input)));
}

export function subindicesOf({ standard }: Index): Subindex[] {
  return standard?.subindices ?? [];
}

export function likelihoodOf({ evidence }: Index): Likelihood {
  return evidence?.likelihood ?? { kind: 'none', reason: 'the model holds no evidence on what this score means' };
}

/** A subindex's terms: those that point to its side, with positive weights. */
export function sideTerms<Weighted extends Pick<Term, 'weight'>>(
  terms: readonly Weighted[],
  side: Subindex['side'],
): Weighted[] {
  const sign = side === 'target' ? 1 : -1;
  return terms.flatMap((term) => (sign * term.weight > 0 ? [{ ...term, weight: sign * term.weight }] : []));
}

/** The group with this name, other spelling or letter. */
export function findGroup(model: Model, name: string): Group | undefined {
  const matches = (known: string): boolean => nameKey(known) === nameKey(name);
  return (
    model.groups.find((group) => matches(group.name)) ??
    model.groups.find((group) => [group.letter, ...(group.aliases ?? [])].some(matches))
  );
}

/** As `findGroup`, but an unknown group is an error that suggests the nearest. */
export function requireGroup(model: Model, name: string, option: string): Group {
  const group = findGroup(model, name);
  if (group) return group;
  const names = model.groups.map((known) => known.name);
  throw new InputError(`The model has no group ${quoted(name)}. ${suggestion(name, names)}`, { option });
}

/** The index with this name, or with a subindex of this name; without a name, all of them. */
export function chooseIndices(model: Model, name: string | undefined): Index[] {
  if (model.indices.length === 0)
    throw new InputError('The model holds no index: none was found for any pair of its groups.');
  if (name === undefined) return model.indices;
  const namesOf = (index: Index): string[] => [index, ...subindicesOf(index)].map((part) => part.name);
  const chosen = model.indices.filter((index) => namesOf(index).some((known) => nameKey(known) === nameKey(name)));
  if (chosen.length > 0) return chosen;
  // The nearest spelling would be another pair of diagnoses.
  const names = model.indices.map((index) => index.name);
  throw new InputError(`The model has no index ${quoted(name)}. Choose from ${listed(names, 30, 'or')}.`, {
    option: 'index',
  });
}
