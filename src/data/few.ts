// A figure or a label that rests on few patients may point to one of them, so nothing that is saved holds it.
import { sum } from '../numeric/summary.js';

/** No figure that is saved rests on fewer patients than this. */
export const leastPatients = 5;

/** Stands for the labels that fewer patients than that share. */
export const rareLabels = 'rare labels';

/** Whether so few patients, at one end of a scale or with one value, could be singled out. */
export const isFew = (patients: number): boolean => patients < leastPatients;

/** The labels, with the rare ones pooled into one last entry. */
export function poolRare<Label extends { name: string; rows: number }>(
  labels: readonly Label[],
  pooled: Omit<Label, 'name' | 'rows'>,
  isRare: (label: Label) => boolean,
): Label[] {
  const rows = sum(labels.filter(isRare).map((label) => label.rows));
  return [
    ...labels.filter((label) => !isRare(label)),
    ...(rows > 0 ? [{ ...pooled, name: rareLabels, rows } as Label] : []),
  ];
}

/** The names of the levels that few patients have, however many visits they made. `ofRow` has each row's levels. */
export function rareLevels(
  { levels, ofRow }: { levels: readonly { name: string }[]; ofRow: readonly (readonly number[])[] },
  patients: Int32Array,
): Set<string> {
  const owners = levels.map(() => new Set<number>());
  for (const [row, codes] of ofRow.entries())
    for (const code of codes) if (isFew(owners[code]!.size)) owners[code]!.add(patients[row]!);
  return new Set(levels.filter((_, code) => isFew(owners[code]!.size)).map(({ name }) => name));
}
