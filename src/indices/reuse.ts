// Whether a model has met these patients before. It goes by each group's means and SDs, so no patient's row is needed.

import { cellNumber } from '../data/cells.js';
import { looseKey } from '../data/match-column.js';
import type { Table } from '../data/table.js';
import type { GroupSummary, Input } from '../model/inputs.js';
import type { Model } from '../model/schema.js';
import { groupSummaries } from '../model/summarise.js';
import { mean } from '../numeric/summary.js';
import { inputReader } from '../scoring/read-input.js';
import { winsorized } from './wild-cells.js';

export interface InputSummary {
  name: string;
  groups: GroupSummary[];
}

/** A file's values, summarised as `derive` summarises a cohort's. */
export interface ClinicSummary {
  inputs: InputSummary[];
  /** The inputs with more than two values, whose SD does not follow from their mean. */
  graded: Set<string>;
  /** The least and greatest values that one row alone has. They are compared, and never saved. */
  loneEnds: { name: string; end: 'min' | 'max'; value: number }[];
}

/** Of every column that the model has a summary of and the file has, whichever index is being checked. */
export function summariseClinic(
  model: Model,
  table: Table,
  rowsOf: (group: string) => number[],
  patients: Int32Array,
): ClinicSummary {
  const members = model.groups.map(({ name }) => ({ group: name, rows: rowsOf(name) }));
  const rows = [...new Set(members.flatMap((group) => group.rows))];
  const others = model.provenance.flatMap(({ inputs = [] }) => inputs.map(({ name }): Input => ({ name })));
  const wanted = new Map([...others, ...model.inputs].map((input) => [input.name, input]));
  const keys = table.columns.map(({ name }) => looseKey(name));
  const graded = new Set<string>();
  const loneEnds: ClinicSummary['loneEnds'] = [];
  const inputs = [...wanted.values()].flatMap((input) => {
    const { name, aliases = [], levels, range } = input;
    const exact = table.columns.findIndex((column) => column.name === name);
    const at = exact >= 0 ? exact : keys.findIndex((key) => [name, ...aliases].map(looseKey).includes(key));
    const reader = input.itemKey && inputReader(input, table, true);
    if (levels || (at < 0 && !reader)) return [];
    const column = Float64Array.from(table.rows, (cells) => {
      const value = reader ? reader.read(cells, table) : cellNumber(cells[at], table.decimalMark);
      return typeof value === 'number' ? value : Number.NaN;
    });
    const sorted = column.filter((value) => !Number.isNaN(value)).sort();
    if (new Set(sorted).size > 2) graded.add(name);
    if (sorted[0]! < sorted[1]!) loneEnds.push({ name, end: 'min', value: sorted[0]! });
    if (sorted.at(-1)! > sorted.at(-2)!) loneEnds.push({ name, end: 'max', value: sorted.at(-1)! });
    const held = range ? column : winsorized(column, rows, table.keptCodes);
    return { name, groups: groupSummaries(held, members, patients) };
  });
  return { inputs, graded, loneEnds };
}

/** New patients pass for old ones with at most about this probability. */
const falseAlarm = 1e-3;

/** Whether the file agrees with the model's cohort, or with one that it was localized to, more closely than new patients could. */
export function seemsReused(model: Model, clinic: ClinicSummary): boolean | null {
  if (sharesExtremes(model, clinic)) return true;
  const cohort = model.inputs.map(({ name, groups = [] }) => ({ name, groups }));
  const agrees = model.provenance.some(({ action, inputs = [] }) => {
    const known = action === 'derived' ? [...cohort, ...inputs] : inputs;
    const byGroup = model.groups.map(({ name }) => squaredDifferences(known, clinic, name));
    // One group may be reused alone, as controls often are.
    return [byGroup.flat(), ...byGroup].some((squares) => lowerTail(squares) < falseAlarm / (byGroup.length + 1));
  });
  // With no summary of the cohort, a no would be a reassurance that nothing supports.
  return agrees || (model.provenance.some(({ action, inputs }) => action === 'derived' && inputs) ? false : null);
}

/** Format 1 kept each input's least and greatest value, and no more. New patients seldom have the very same ones. */
function sharesExtremes({ inputs }: Model, { loneEnds }: ClinicSummary): boolean {
  let byChance = 1;
  for (const { name, end, value } of loneEnds) {
    const { observed, groups } = inputs.find((input) => input.name === name) ?? {};
    if (!observed || groups) continue;
    if (observed[end] !== value) return false;
    byChance *= Number.isInteger(value) ? 1 / 3 : 1 / 20;
  }
  return byChance < falseAlarm;
}

/** Each is about chi-squared on one degree of freedom where the two samples are independent and from one population. */
function squaredDifferences(
  known: readonly InputSummary[],
  { inputs, graded }: ClinicSummary,
  group: string,
): number[] {
  const find = (list: readonly InputSummary[], name: string): GroupSummary | undefined =>
    list.find((input) => input.name === name)?.groups.find((summary) => summary.group === group);
  return known.flatMap(({ name }) => {
    const [before, now] = [find(known, name), find(inputs, name)];
    if (!before || !now || before.sd + now.sd === 0) return [];
    const variance = before.sd ** 2 / before.n + now.sd ** 2 / now.n;
    const ofMeans = (before.mean - now.mean) ** 2 / variance;
    // Two counts of a yes-or-no sign are often equal by chance, so no agreement counts as closer than half a patient.
    if (!graded.has(name)) return [Math.max(ofMeans, (0.5 / Math.max(before.n, now.n)) ** 2 / variance)];
    return [ofMeans, (2 * (before.sd - now.sd) ** 2) / variance].map((square) => Math.max(square, 1e-6));
  });
}

/** Chernoff's bound on the chance of squares so small. Inputs are correlated, so only half of them count. */
function lowerTail(squares: readonly number[]): number {
  const average = mean(squares);
  return average < 1 ? (average * Math.exp(1 - average)) ** (squares.length / 4) : 1;
}
