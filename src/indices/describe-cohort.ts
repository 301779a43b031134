// Adds to a model the summary by which scoring knows a patient who is unlike its cohort.
import { isFew, leastPatients } from '../data/few.js';
import type { Index, Input, Model } from '../model/schema.js';
import { groupSummaries, type Members, summariseInput } from '../model/summarise.js';
import { sortedQuantile } from '../numeric/summary.js';
import { comparedOn, distanceMeter } from '../scoring/likeness.js';
import type { Cohort } from './cohort/cohort.js';

/** The share of the cohort's own patients who are called atypical. New patients lie a little farther out. */
const atypicalShare = 0.025;

export function membersOf({ groups, diagnoses: { ofRow } }: Pick<Cohort, 'groups' | 'diagnoses'>): Members[] {
  return groups.map(({ name, code }) => ({
    group: name,
    rows: [...ofRow.keys()].filter((row) => ofRow[row]!.includes(code)),
  }));
}

/** An index of one or two inputs says too little of its patients for `validate` to know them again. */
const summarisedColumns = 20;

function otherColumns(
  { inputs }: Model,
  { predictors, patients }: Cohort,
  members: readonly Members[],
): Model['provenance'][number]['inputs'] {
  return predictors
    .filter(({ input }) => !input.levels && !inputs.some(({ name }) => name === input.name))
    .slice(0, Math.max(0, summarisedColumns - inputs.length))
    .map(({ input, values }) => ({ name: input.name, groups: groupSummaries(values, members, patients) }));
}

export function withCohortSummary(model: Model, cohort: Cohort): Model {
  const { patients } = cohort;
  const members = membersOf(cohort).filter(({ rows }) => !isFew(new Set(rows.map((row) => patients[row])).size));
  const columns = model.inputs.map(({ name, levels }) =>
    levels ? undefined : cohort.predictors.find(({ input }) => input.name === name)?.values,
  );
  const inputs = model.inputs.map(({ observed: _, ...input }, at): Input => {
    const values = columns[at];
    return values ? { ...input, ...summariseInput(values, members, patients) } : input;
  });
  const limitOf = (subject: Index | Model): { atypicalAbove?: number } => {
    const [groups, used] = comparedOn(subject);
    const measure = distanceMeter(inputs, groups, used);
    const rows = members.flatMap(({ group, rows }) => (groups.includes(group) ? rows : []));
    const found = rows.flatMap((row) => measure(columns.map((values) => values?.[row] ?? Number.NaN)) ?? []);
    if (found.length < 2 * leastPatients) return {};
    const distances = Float64Array.from(found, ({ distance }) => distance).sort();
    // A small cohort's own percentile is unsteady, so the 95th of normal, independent inputs (Wilson and Hilferty) is the least.
    const ninth = 2 / (9 * Math.max(...new Set(found.map(({ measured }) => measured))));
    const least = (1 - ninth + 1.645 * Math.sqrt(ninth)) ** 3;
    return { atypicalAbove: Number(Math.max(least, sortedQuantile(distances, 1 - atypicalShare)).toPrecision(3)) };
  };
  return {
    ...model,
    inputs,
    provenance: model.provenance.map((step) => ({ ...step, inputs: otherColumns(model, cohort, members) })),
    ...limitOf(model),
    indices: model.indices.map((index) => ({ ...index, ...limitOf(index) })),
  };
}
