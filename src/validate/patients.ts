import { matchColumn } from '../data/match-column.js';
import type { Roles } from '../data/roles/roles.js';
import { type Characteristics, characteristicsOf } from '../indices/cohort/characteristics.js';
import { patientsOf } from '../indices/sampling/split.js';
import type { Model } from '../model/schema.js';
import type { Clinic } from './sample.js';
import { hasGroup } from './sites.js';

/** The `analysed` rows by diagnosis, with the inputs as the model read them. */
export function describeClinic(
  model: Model,
  clinic: Clinic,
  { roles, patient }: Roles,
  analysed: readonly number[],
  settings: { describe?: readonly string[] },
): Characteristics {
  const { table, protocols } = clinic;
  const members = model.groups
    .map(({ name }) => ({ group: name, rows: analysed.filter((row) => hasGroup(clinic, row, name)) }))
    .filter(({ rows }) => rows.length > 0);
  const inputs = clinic.inputs.flatMap(({ name, aliases, unit, levels }, at) => {
    const column = matchColumn(table, name, aliases, model.ignorePunctuation, unit);
    const values = Float64Array.from(protocols, ({ values: { [at]: value } }) =>
      typeof value === 'number' ? value : Number.NaN,
    );
    return column === undefined ? [] : [[column, levels ? undefined : values] as const];
  });
  return characteristicsOf(
    { table, roles, members, patients: patientsOf(table, patient), inputs: new Map(inputs) },
    settings,
  );
}
