import type { Subgroup } from '../../data/subgroups.js';
import { rareLabels } from '../../model/rare.js';
import { leastPatients } from '../../model/summarise.js';

/** A label that few rows share may point to one patient, so such subgroups are joined and not named. */
export function withRarePooled(subgroups: readonly Subgroup[]): Subgroup[] {
  const isRare = ({ name, rows }: Subgroup): boolean => name !== null && rows.length < leastPatients;
  const rows = subgroups.filter(isRare).flatMap((subgroup) => subgroup.rows);
  return [...subgroups.filter((one) => !isRare(one)), ...(rows.length > 0 ? [{ name: rareLabels, rows }] : [])];
}
