import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { limits } from '../core/limits.js';
import { mention, message } from '../core/message.js';
import { option } from '../core/options.js';
import { text } from '../core/values.js';
import { counted } from '../core/wording.js';
import { categoryColumn } from './categories.js';
import { isFew, rareLabels } from './few.js';
import { placeIn, requireColumn, type Table } from './table.js';

export const byOption = option('column', v.optional(text()), {
  label: 'Subgroups',
  help: 'Also report each subgroup of this column, such as site or sex.',
});

export interface Subgroup {
  /** Null for the rows where the column is empty. */
  name: string | null;
  rows: number[];
}

/** Every row, in the subgroup that the `by` column gives it. `patients` has the patient of each row. */
export function subgroupsOf(table: Table, by: string, patients: Int32Array): Subgroup[] {
  const column = requireColumn(table, by, 'by');
  const { levels, codes } = categoryColumn(table, column);
  if (levels.length > limits.subgroups) {
    const problem = message`It has ${counted(levels.length, 'value')}, and ${mention('by')} takes at most ${limits.subgroups}. Group them first, as into age bands.`;
    throw new InputError(problem, { ...placeIn(table, column), option: 'by' });
  }
  const subgroups = [...levels, { name: null }].map(({ name }): Subgroup => ({ name, rows: [] }));
  for (const [row, code] of codes.entries()) subgroups.at(code)!.rows.push(row);
  return withRarePooled(
    subgroups.filter(({ rows }) => rows.length > 0),
    patients,
  );
}

/** A label that few patients share may point to one patient, so such subgroups are joined and not named. */
function withRarePooled(subgroups: readonly Subgroup[], patients: Int32Array): Subgroup[] {
  const isRare = ({ name, rows }: Subgroup): boolean =>
    name !== null && isFew(new Set(rows.map((row) => patients[row])).size);
  const rows = subgroups.filter(isRare).flatMap((subgroup) => subgroup.rows);
  return [...subgroups.filter((one) => !isRare(one)), ...(rows.length > 0 ? [{ name: rareLabels, rows }] : [])];
}
