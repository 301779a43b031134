import { matchColumn } from '../data/match-column.js';
import { patientsOf } from '../data/people.js';
import type { Roles } from '../data/roles/roles.js';
import { type Characteristics, characteristicsOf } from '../indices/cohort/characteristics.js';
import type { Model } from '../model/schema.js';
import { itemColumns, withScoreColumns } from '../scales/score-items.js';
import { inputReader } from '../scoring/read-input.js';
import type { Clinic } from './sample.js';
import { hasGroup } from './sample.js';

/** The `analysed` rows by diagnosis, with the inputs as the model read them. */
export function describeClinic(
  model: Model,
  clinic: Clinic,
  { roles, patient }: Roles,
  analysed: readonly number[],
  settings: { describe?: readonly string[] },
): Characteristics {
  const valuesOf = (at: number): Float64Array =>
    Float64Array.from(clinic.protocols, ({ values: { [at]: value } }) =>
      typeof value === 'number' ? value : Number.NaN,
    );
  const fromItems = clinic.inputs.flatMap((scale, at) => {
    const reader = scale.itemKey && inputReader(scale, clinic.table, model.ignorePunctuation);
    return reader?.items ? { scale, reader, scores: valuesOf(at) } : [];
  });
  const table = withScoreColumns(clinic.table, fromItems);
  const members = model.groups
    .map(({ name }) => ({ group: name, rows: analysed.filter((row) => hasGroup(clinic, row, name)) }))
    .filter(({ rows }) => rows.length > 0);
  const inputs = clinic.inputs.flatMap(({ name, aliases, unit, levels }, at) => {
    const column = matchColumn(table, name, aliases, model.ignorePunctuation, unit);
    return column === undefined ? [] : [[column, levels ? undefined : valuesOf(at)] as const];
  });
  return characteristicsOf(
    {
      table,
      roles: table.columns.map(({ name }, at) => roles[at] ?? { column: name, role: 'measure', reason: 'numbers' }),
      items: itemColumns(fromItems),
      members,
      patients: patientsOf(table, patient),
      inputs: new Map(inputs),
    },
    settings,
  );
}
