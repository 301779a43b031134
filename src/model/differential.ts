// Which of a model's indices join into one differential, and what is known of the result.
import { counted, listed } from '../core/wording.js';
import { likelihoodOf } from './parts.js';
import type { Index, Model } from './schema.js';

/** An index that gives a likelihood ratio, with the places of its two diagnoses. */
export interface Link {
  index: Index;
  target: number;
  contrast: number;
}

/** One for each pair of `groups` that has an index with a curve. Where a pair has several, the first serves. */
export function linksOf({ indices }: Pick<Model, 'indices'>, groups: readonly string[]): Link[] {
  const links = new Map<string, Link>();
  for (const index of indices) {
    const [target, contrast] = [groups.indexOf(index.target), groups.indexOf(index.contrast)];
    const key = [target, contrast].sort().join();
    if (target >= 0 && contrast >= 0 && likelihoodOf(index).kind !== 'none' && !links.has(key))
      links.set(key, { index, target, contrast });
  }
  return [...links.values()];
}

export const groupNames = ({ groups }: Pick<Model, 'groups'>): string[] => groups.map(({ name }) => name);

/** Whether the model's indices could be joined, though it may withhold the result. */
export function canJoin(model: Model): boolean {
  return model.groups.length >= 3 && linksOf(model, groupNames(model)).length > 0;
}

export function coversEveryPair(indices: readonly Index[], groups: readonly string[]): boolean {
  const pairs = new Set(indices.map(({ target, contrast }) => JSON.stringify([target, contrast].sort())));
  return pairs.size === (groups.length * (groups.length - 1)) / 2;
}

export function hasDifferential(model: Model): boolean {
  return model.differential?.kind !== 'withheld' && canJoin(model);
}

/** The pairs of `groups` with no link. They count as evidence for neither diagnosis. */
function unlinkedPairs(links: readonly Link[], groups: readonly string[]): [string, string][] {
  const linked = new Set(links.flatMap(({ target, contrast }) => [`${target} ${contrast}`, `${contrast} ${target}`]));
  return groups.flatMap((first, a) =>
    groups.flatMap((second, b): [string, string][] => (a < b && !linked.has(`${a} ${b}`) ? [[first, second]] : [])),
  );
}

function unlinkedText(pairs: readonly (readonly [string, string])[]): string {
  const names = pairs.map((pair) => pair.join(' from '));
  return `No index gives evidence to tell ${listed(names, 4, 'or')}, so the differential leaves ${pairs.length > 1 ? 'those pairs' : 'that pair'} to the base rates.`;
}

/** What a reader must know of a model's differential over these groups. */
export function differentialNotices(model: Model, groups: readonly string[]): string[] {
  const { differential: check } = model;
  const unlinked = unlinkedPairs(linksOf(model, groups), groups);
  return [
    ...(check?.kind !== 'checked'
      ? ['The indices have not been checked together on patients.']
      : check.beatsBaseRates
        ? []
        : [
            `The differential was not shown to beat base rates alone with the ${counted(check.n, 'patient')} used to check it.`,
          ]),
    ...(unlinked.length > 0 ? [unlinkedText(unlinked)] : []),
  ];
}

export const differentialScope =
  'This assumes that the patient has exactly one of these diagnoses, which no result here can show.';
