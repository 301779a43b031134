// A figure or a label that rests on few patients may point to one of them, so nothing that is saved holds it.
import { sum } from '../numeric/summary.js';

/** No figure that is saved rests on fewer patients than this. */
export const leastPatients = 5;

/** Stands for the labels that fewer rows than that share. */
export const rareLabels = 'rare labels';

/** Whether so few patients, at one end of a scale or with one value, could be singled out. */
export const isFew = (patients: number): boolean => patients < leastPatients;

/** The labels, with those that are rare and not `isKnown` pooled into one last entry. */
export function poolRare<Label extends { name: string; rows: number }>(
  labels: readonly Label[],
  pooled: Omit<Label, 'name' | 'rows'>,
  isKnown: (label: Label) => boolean = () => false,
): Label[] {
  const isRare = (label: Label): boolean => isFew(label.rows) && !isKnown(label);
  const rows = sum(labels.filter(isRare).map((label) => label.rows));
  return [
    ...labels.filter((label) => !isRare(label)),
    ...(rows > 0 ? [{ ...pooled, name: rareLabels, rows } as Label] : []),
  ];
}
