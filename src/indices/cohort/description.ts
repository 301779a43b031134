// What a derivation says of its cohort, apart from the flow of rows.

import type { Model } from '../../model/schema.js';
import { itemColumns } from '../../scales/score-items.js';
import { membersOf } from '../describe-cohort.js';
import type { DeriveSettings } from '../options.js';
import type { SampledCohort } from '../sampling/hold-out.js';
import { type Characteristics, characteristicsOf } from './characteristics.js';

/** A candidate predictor's column, and the analysed rows that lack it: in all, and in each of the result's `groups`. */
export interface ColumnGaps {
  column: string;
  missing: number;
  byGroup: number[];
}

export interface Description {
  /** The patients by diagnosis. */
  characteristics: Characteristics;
  gaps: ColumnGaps[];
}

export function descriptionOf(cohort: SampledCohort, { inputs }: Model, settings: DeriveSettings): Description {
  const places = new Int32Array(cohort.order.length);
  for (const [place, row] of cohort.order.entries()) places[row] = place;
  const members = membersOf(cohort).map(({ group, rows }) => ({
    group,
    rows: rows.toSorted((a, b) => places[a]! - places[b]!),
  }));
  const analysed = [...new Set(members.flatMap(({ rows }) => rows))];
  const columns = [...new Map(cohort.predictors.map((one) => [one.column, one])).values()].sort(
    (a, b) => a.column - b.column,
  );
  const names = new Set(inputs.map(({ name }) => name));
  const used = columns
    .filter(({ input }) => names.has(input.name))
    .map(({ column, input, values }) => [column, input.levels ? undefined : values] as const);
  return {
    characteristics: characteristicsOf(
      { ...cohort, members, inputs: new Map(used), items: itemColumns(cohort.fromItems) },
      settings,
    ),
    gaps: columns.map(({ input, values }) => {
      const count = (rows: readonly number[]): number =>
        rows.reduce((total, row) => total + Number(Number.isNaN(values[row])), 0);
      return { column: input.name, missing: count(analysed), byGroup: members.map(({ rows }) => count(rows)) };
    }),
  };
}
