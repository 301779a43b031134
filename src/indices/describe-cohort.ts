// Adds to a model the summary by which scoring knows a patient who is unlike its cohort.
import type { Index, Input, Model } from '../model/schema.js';
import { leastPatients, type Members, summariseInput } from '../model/summarise.js';
import { sortedQuantile } from '../numeric/summary.js';
import { comparedOn, distanceMeter } from '../scoring/likeness.js';
import type { Cohort } from './cohort/cohort.js';

/** The share of the cohort's own patients who are called atypical. New patients lie a little farther out. */
const atypicalShare = 0.02;

export function membersOf({ groups, diagnoses: { ofRow } }: Pick<Cohort, 'groups' | 'diagnoses'>): Members[] {
  return groups.map(({ name, code }) => ({
    group: name,
    rows: [...ofRow.keys()].filter((row) => ofRow[row]!.includes(code)),
  }));
}

export function withCohortSummary(model: Model, cohort: Cohort): Model {
  const members = membersOf(cohort);
  const columns = model.inputs.map(({ name, levels }) =>
    levels ? undefined : cohort.predictors.find(({ input }) => input.name === name)?.values,
  );
  const inputs = model.inputs.map(({ observed: _, ...input }, at): Input => {
    const values = columns[at];
    return values ? { ...input, ...summariseInput(values, members) } : input;
  });
  const limitOf = (subject: Index | Model): { atypicalAbove?: number } => {
    const [groups, used] = comparedOn(subject);
    const measure = distanceMeter(inputs, groups, used);
    const rows = members.flatMap(({ group, rows }) => (groups.includes(group) ? rows : []));
    const found = rows.flatMap((row) => measure(columns.map((values) => values?.[row] ?? Number.NaN)) ?? []);
    if (found.length < 2 * leastPatients) return {};
    const distances = Float64Array.from(found, ({ distance }) => distance).sort();
    // A small cohort's own quantile is unsteady, so that of normal, independent inputs (Wilson and Hilferty) is the least.
    const ninth = 2 / (9 * Math.max(...new Set(found.map(({ measured }) => measured))));
    const least = (1 - ninth + 2.33 * Math.sqrt(ninth)) ** 3;
    return { atypicalAbove: Number(Math.max(least, sortedQuantile(distances, 1 - atypicalShare)).toPrecision(3)) };
  };
  return {
    ...model,
    inputs,
    ...limitOf(model),
    indices: model.indices.map((index) => ({ ...index, ...limitOf(index) })),
  };
}
