// A label that few rows share may be a remark about one patient, so results count it and never quote it.
import { leastPatients, rareLabels } from '../data/few.js';
import { sum } from '../numeric/summary.js';

export { rareLabels };

/** The labels, with those that are rare and not `isKnown` pooled into one last entry. */
export function poolRare<Label extends { name: string; rows: number }>(
  labels: readonly Label[],
  pooled: Omit<Label, 'name' | 'rows'>,
  isKnown: (label: Label) => boolean = () => false,
): Label[] {
  const isRare = (label: Label): boolean => label.rows < leastPatients && !isKnown(label);
  const rows = sum(labels.filter(isRare).map((label) => label.rows));
  return [
    ...labels.filter((label) => !isRare(label)),
    ...(rows > 0 ? [{ ...pooled, name: rareLabels, rows } as Label] : []),
  ];
}
