// The one step that says what each column is.
import { mergeSpellings } from '../categories.js';
import { cellLabel } from '../cells.js';
import { columnType } from '../column-type.js';
import type { Table } from '../table.js';
import { frequencyColumn } from './frequencies.js';
import { fewestPatients, idRank, idReason, surest } from './id.js';
import { ratingOf } from './rating.js';
import { repeatedPatient } from './repeats.js';
import { type ColumnRole, type Judgement, wordsOf } from './role.js';
import { siteReason } from './site.js';
import { statedRole } from './stated.js';
import { type Tally, tallyOf } from './tally.js';

/** The columns to which an analysis's own options give a job. */
export interface Named {
  /** The diagnosis, outcome or reference. If this is left out, it is looked for. */
  diagnosis?: readonly number[];
  /** Its markers, tests, predictors and subgroups: neither ids nor counts, whatever they look like. */
  analysed?: readonly number[];
  /** Whether it may also use columns that nobody named. */
  isOpen?: boolean;
  id?: number;
  /** Null where each row is said to be one person. */
  count?: number | null;
}

export interface Roles {
  /** One for each column. */
  roles: ColumnRole[];
  /** Of the ids, the one that names the patient. */
  patient: number | undefined;
}

/** More different words than this, with few repeats, are notes or names. */
const mostCategories = 50;
const numberAndLetter = /^\d+([.,]\d+)? ?\p{L}?$/u;
const diagnosisName = /diagn|(^|[^a-z])dx|outcome/i;

export function columnRoles(whole: Table, named: Named = { isOpen: true }): Roles {
  const table = sampleOf(whole);
  const { diagnosis = [], analysed = [], isOpen = false } = named;
  const used = [...diagnosis, ...analysed];
  const isUsed = new Set(used);
  const tallies = table.columns.map((_, column) => tallyOf(table, column));
  const roles = table.columns.map(({ name }, column): ColumnRole => {
    // A sample may miss a column's few values.
    const [rows, tally] = tallies[column]?.size === 0 ? [whole, tallyOf(whole, column)] : [table, tallies[column]];
    const own = byOption(table, column, named) ?? byItself(rows, column, tally, isUsed.has(column));
    return { column: name, ...own };
  });
  const judge = ([column, judgement]: [number, Judgement]): void => {
    roles[column] = { column: roles[column]!.column, ...judgement };
  };
  const open = [...roles.keys()].filter((at) => !isUsed.has(at) && !['user', 'format'].includes(roles[at]!.reason));

  if (named.count === undefined && !roles.some(({ role }) => role === 'count')) {
    const found = frequencyColumn(table, roles, tallies, used, isOpen);
    if (found) judge(found);
  }
  const ranks = roles.map(({ role, reason }, at) => (role === 'id' ? idRank(table, at, reason) : undefined));
  let patient = named.id ?? surest(ranks);
  for (const column of open) {
    const reason = column === patient ? undefined : siteReason(table, column, tallies[column], patient);
    if (reason) judge([column, { role: 'site', reason }]);
  }
  for (const column of named.diagnosis === undefined ? open : []) {
    const { name, label = '' } = table.columns[column]!;
    const isGroups = roles[column]!.role === 'category' || (tallies[column]?.size ?? Infinity) < fewestPatients;
    if (
      isGroups &&
      !['date', 'bookkeeping', 'id'].includes(roles[column]!.role) &&
      diagnosisName.test(`${name} ${label}`)
    )
      judge([column, { role: 'diagnosis', reason: 'name' }]);
  }

  // An id that never repeats may number the visits of the patients whom another column names.
  const isSettled = patient !== undefined && (ranks[patient]! <= 1 || hasRepeats(tallies[patient]));
  const outcome = diagnosis[0] ?? roles.findIndex(({ role }) => role === 'diagnosis');
  if (!isSettled && outcome >= 0 && !roles.some(({ role }) => role === 'count')) {
    const candidates = open.filter(
      (at) =>
        !['date', 'site', 'diagnosis'].includes(roles[at]!.role) && (tallies[at]?.size ?? Infinity) >= fewestPatients,
    );
    const found = repeatedPatient(table, roles, candidates, outcome);
    if (found) judge(found);
    if (found?.[1].role === 'id') patient = found[0];
  }
  return { roles, patient };
}

/** Of a very long file, stretches from all over it, as a patient's visits tend to lie together. */
function sampleOf(table: Table): Table {
  const [stretches, length] = [50, 1000];
  const step = Math.floor(table.rows.length / stretches);
  if (step <= length) return table;
  const starts = Array.from({ length: stretches }, (_, at) => at * step);
  return { ...table, rows: starts.flatMap((start) => table.rows.slice(start, start + length)) };
}

function hasRepeats(tally: Tally | undefined): boolean {
  return tally !== undefined && [...tally.values()].some((count) => count > 1);
}

function byOption({ columns }: Table, column: number, { diagnosis = [], id, count }: Named): Judgement | undefined {
  if (diagnosis.includes(column)) return { role: 'diagnosis', reason: 'user' };
  if (column === id) return { role: 'id', reason: 'user' };
  if (column === count) return { role: 'count', reason: 'user' };
  const stated = statedRole(columns[column]!);
  if (stated?.role === 'count' && count !== undefined) return { ...stated, role: 'bookkeeping' };
  const set = columns[column]!.checkbox?.set;
  if (!stated && set !== undefined && diagnosis.some((at) => columns[at]!.checkbox?.set === set))
    return { role: 'diagnosis', reason: 'sameQuestion' };
  const stem = (at: number): string => wordsOf(columns[at]!.name).replace(/ ?\d+$/, '');
  // As `dx2` beside `dx1`.
  if (!stated && diagnosisName.test(stem(column)) && diagnosis.some((at) => stem(at) === stem(column)))
    return { role: 'diagnosis', reason: 'name' };
  return stated;
}

function byItself(table: Table, column: number, tally: Tally | undefined, isAnalysed: boolean): Judgement {
  if (tally?.size === 0) return { role: 'bookkeeping', reason: 'empty' };
  const type = columnType(table, column);
  const id = isAnalysed ? undefined : idReason(table, column);
  if (id && (type !== 'date' || id === 'name')) return { role: 'id', reason: id };
  if (type === 'number') return { role: 'measure', reason: 'numbers' };
  if (type === 'date') return { role: 'date', reason: 'dates' };
  if (!tally || (tally.size > mostCategories && 2 * tally.size > table.rows.length))
    return { role: 'bookkeeping', reason: 'freeText' };
  const words = mergeSpellings([...tally.keys()].map((cell) => cellLabel(cell, table.columns[column]!)));
  const rating = words.length <= mostCategories ? ratingOf(words.map(({ name }) => name)) : undefined;
  const isLettered =
    words.every(({ name }) => numberAndLetter.test(name)) && words.some(({ name }) => /\p{L}/u.test(name));
  return rating ?? { role: 'category', reason: isLettered ? 'letteredNumbers' : 'words' };
}
