// The table of patients by diagnosis. No figure in it rests on fewer than five patients.

import * as v from 'valibot';
import { InputError } from '../../core/errors.js';
import { option } from '../../core/options.js';
import { listOf, text } from '../../core/values.js';
import { categoryColumn } from '../../data/categories.js';
import { fitsPattern, requireColumns } from '../../data/column-list.js';
import { columnType } from '../../data/column-type.js';
import { leastPatients, rareLabels } from '../../data/few.js';
import { numberColumn } from '../../data/numbers.js';
import { type ColumnRole, wordsOf } from '../../data/roles/role.js';
import type { Table } from '../../data/table.js';
import type { Members } from '../../model/summarise.js';
import { mean, sortedPresent, standardDeviation, sum } from '../../numeric/summary.js';

export const describeOption = option('columns', v.optional(listOf(text())), {
  label: 'Columns to describe',
  help: 'The columns in the table of patients. By default age, short categories such as sex, and the predictors in use.',
  advanced: true,
});

/** Each array has one entry for each group. Null stands for a figure that is withheld. */
export type Characteristic = { column: string; label: string | null; missing: (number | null)[] } & (
  | { kind: 'measure'; summaries: ({ mean: number; sd: number } | null)[] }
  | {
      kind: 'category';
      levels: { name: string; counts: (number | null)[] }[];
      /** Whether `missing` also counts the few patients with a rare label. */
      missingHasRare: boolean;
    }
);

export interface Characteristics {
  /** A patient with several rows counts once, and one with several diagnoses under each. */
  groups: { name: string; patients: number }[];
  /** Whether some patient has several rows in a group, of which one is described. */
  hasRepeats: boolean;
  columns: Characteristic[];
}

export interface Described {
  /** The columns that are a scale's items, and so no part of a patient's background. */
  items?: readonly number[];
  table: Table;
  roles: readonly ColumnRole[];
  /** Rows in a settled order, of which each patient's first is described. */
  members: readonly Members[];
  patients: Int32Array;
  /** The columns of the indices' inputs, each with its numbers as they were analysed, if it holds numbers. */
  inputs: ReadonlyMap<number, Float64Array | undefined>;
}

const mostLevels = 12;

export function characteristicsOf(
  { table, roles, members, patients, inputs, items = [] }: Described,
  { describe, exclude = [] }: { describe?: readonly string[]; exclude?: readonly string[] },
): Characteristics {
  const groups = members.map(({ group, rows }) => {
    const seen = new Set<number>();
    return { group, rows: rows.filter((row) => !seen.has(patients[row]!) && seen.add(patients[row]!)) };
  });
  const isBackground = (column: number): boolean => {
    const { role, column: name } = roles[column]!;
    if (exclude.some((pattern) => fitsPattern(name, pattern)) || items.includes(column)) return false;
    if (role === 'measure') return /^(patient )?(age|alter|edad|âge)\b/.test(wordsOf(name));
    return (role === 'category' || role === 'site') && categoryColumn(table, column).levels.length <= mostLevels;
  };
  const chosen = describe
    ? requireColumns(table, describe, 'describe')
    : [...[...table.columns.keys()].filter(isBackground), ...inputs.keys()];
  const columns = [...new Set(chosen)].flatMap((column) => {
    const { role, order } = roles[column]!;
    const isText = role === 'category' || role === 'site' || columnType(table, column) !== 'number';
    try {
      const values = inputs.get(column) ?? (isText ? undefined : numberColumn(table, column));
      const isMeasure = values && new Set(values.filter((value) => !Number.isNaN(value))).size > 2;
      const { name, label = null } = table.columns[column]!;
      return { column: name, label, ...(isMeasure ? measure(values, groups) : category(table, column, groups, order)) };
    } catch (error) {
      // A column that nobody asked for must not stop the analysis.
      if (describe || !(error instanceof InputError)) throw error;
      return [];
    }
  });
  return {
    groups: groups.map(({ group, rows }) => ({ name: group, patients: rows.length })),
    hasRepeats: groups.some(({ rows }, at) => rows.length < members[at]!.rows.length),
    columns,
  };
}

type Figures<Kind> = Omit<Extract<Characteristic, { kind: Kind }>, 'column' | 'label'>;

function missingIn(groups: readonly Members[], isMissing: (row: number) => boolean): (number | null)[] {
  return groups.map(({ rows }) => (rows.length < leastPatients ? null : rows.filter(isMissing).length));
}

function measure(values: Float64Array, groups: readonly Members[]): Figures<'measure'> {
  const summaries = groups.map(({ rows }) => {
    const own = sortedPresent(values, rows);
    if (own.length < leastPatients) return null;
    return own[0] === own.at(-1) ? { mean: own[0]!, sd: 0 } : { mean: mean(own), sd: standardDeviation(own) };
  });
  return { kind: 'measure', summaries, missing: missingIn(groups, (row) => Number.isNaN(values[row])) };
}

function category(
  table: Table,
  column: number,
  groups: readonly Members[],
  order: readonly string[] = [],
): Figures<'category'> {
  const { levels, codes } = categoryColumn(table, column);
  const totals = levels.map(() => 0);
  for (const row of new Set(groups.flatMap(({ rows }) => rows))) if (codes[row]! >= 0) totals[codes[row]!]!++;
  const common = [...levels.keys()]
    .filter((code) => totals[code]! >= leastPatients)
    .sort((a, b) => order.indexOf(levels[a]!.name) - order.indexOf(levels[b]!.name));
  const rare = sum(totals.filter((total) => total < leastPatients));
  // In a row of their own, so few would have a common label's count withheld with theirs. With one common label, they are its opposite.
  const missingHasRare = rare > 0 && rare < leastPatients && common.length > 1;
  const hasRare = rare > 0 && !missingHasRare;
  const names = [...common.map((code) => levels[code]!.name), ...(hasRare ? [rareLabels] : [])];
  const places = new Map(common.map((code, at) => [code, at]));
  const isMissing = (row: number): boolean => (missingHasRare ? !places.has(codes[row]!) : codes[row]! < 0);
  const counts = groups.map(({ rows }) => {
    const own = names.map(() => 0);
    for (const row of rows) if (!isMissing(row)) own[places.get(codes[row]!) ?? common.length]!++;
    return withoutSmallCells(own);
  });
  return {
    kind: 'category',
    levels: names.map((name, at) => ({ name, counts: counts.map((own) => own[at] ?? null) })),
    missing: missingIn(groups, isMissing),
    missingHasRare,
  };
}

/** Withholds counts of 1 to 4, and as many of the next smallest as keep them from being found by subtraction. */
export function withoutSmallCells(counts: readonly number[]): (number | null)[] {
  if (sum(counts) < leastPatients) return counts.map(() => null);
  const ascending = [...counts.keys()].filter((at) => counts[at]! > 0).sort((a, b) => counts[a]! - counts[b]!);
  const hidden = ascending.filter((at) => counts[at]! < leastPatients);
  // The total would give one hidden cell away, and cells that are all 1.
  const isKnown = (): boolean =>
    hidden.length === 1 || sum(hidden.map((at) => counts[at]!)) < Math.max(leastPatients, hidden.length + 1);
  while (hidden.length > 0 && hidden.length < ascending.length && isKnown()) hidden.push(ascending[hidden.length]!);
  const withheld = new Set(hidden);
  return counts.map((count, at) => (withheld.has(at) ? null : count));
}
