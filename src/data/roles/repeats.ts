// Finds the patient in a file with several rows for each, whatever the column is called.
import { categoryColumn } from '../categories.js';
import { cellNumber } from '../cells.js';
import type { Table } from '../table.js';
import { fewestPatients } from './id.js';
import { type ColumnRole, type Judgement, wordsOf } from './role.js';
import { matchProbability } from './tally.js';

/** Columns enough to show whether rows resemble each other. */
const mostCompared = 20;
/** Too little by itself, as `PID` may be a scale, but enough beside repeats that share a diagnosis. */
const idEnding = /(^[a-z]{0,2}id|#| no| nr| number)$/;

/** The column whose repeats share a diagnosis too often for chance, and its role. */
export function repeatedPatient(
  table: Table,
  roles: readonly ColumnRole[],
  candidates: readonly number[],
  diagnosis: number,
): [number, Judgement] | undefined {
  if (candidates.length === 0) return undefined;
  const { levels, codes: diagnoses } = categoryColumn(table, diagnosis);
  const match = matchProbability(levels.map(({ count }) => count));
  // A diagnosis may change between visits, but far less often than between strangers.
  const allowed = (1 - match) / 3;
  const isNumeric = (column: number): boolean => roles[column]!.role === 'measure';
  const measures = [...roles.keys()].filter(isNumeric).slice(0, mostCompared);
  let doubtful: [number, Judgement] | undefined;
  for (const column of candidates.toSorted((a, b) => Number(isNumeric(a)) - Number(isNumeric(b)))) {
    const own = diagnosisOfEach(table, column, diagnoses, isNumeric(column) ? 0 : allowed);
    if (!own || own.size < fewestPatients) continue;
    const repeats = diagnoses.filter((code, row) => code >= 0 && own.has(keyAt(table, row, column))).length - own.size;
    if (match ** repeats > (isNumeric(column) ? 1e-6 : 0.01)) continue;
    const others = measures.filter((at) => at !== column);
    const areAlike = (): boolean => resemble(table, categoryColumn(table, column).codes, diagnoses, others);
    if (!isNumeric(column)) {
      // A finer diagnosis, such as an ICD code, has more rows to a value, and they are no more alike than the others.
      if (repeats <= 2 * own.size || areAlike()) return [column, { role: 'id', reason: 'repeats' }];
      continue;
    }
    const ordered = [...own].map(([key, code]) => [cellNumber(key, table.decimalMark)!, code] as const);
    if (!ordered.every(([value]) => Number.isInteger(value))) continue;
    ordered.sort((a, b) => a[0] - b[0]);
    const isRun = ordered.at(-1)![0] - ordered[0]![0] < 1.25 * own.size;
    if (
      isEven(table, column) ||
      idEnding.test(wordsOf(roles[column]!.column)) ||
      ((isRun || column === 0) && areAlike())
    )
      return [column, { role: 'id', reason: 'repeats' }];
    // Along a marker that parts the groups, the diagnosis changes once or twice. Along ids it changes all the time.
    const changes = ordered.filter(([, code], at) => at > 0 && code !== ordered[at - 1]![1]).length;
    if (changes > Math.max(levels.length, own.size / 5) || areAlike())
      doubtful ??= [column, { role: 'measure', reason: 'repeats', rival: 'id' }];
  }
  return doubtful;
}

/** Whether nearly every value comes equally often, as with a fixed number of visits, and as no measure does. */
function isEven(table: Table, column: number): boolean {
  const counts = categoryColumn(table, column).levels.map(({ count }) => count);
  const usual = counts.sort((a, b) => a - b)[counts.length >> 1]!;
  return usual > 1 && counts.filter((count) => count === usual).length >= 0.8 * counts.length;
}

function keyAt({ rows }: Table, row: number, column: number): string {
  return String(rows[row]![column] ?? '');
}

/** Each value's first diagnosis, unless more than the `allowed` share of its repeats have another. */
function diagnosisOfEach(
  table: Table,
  column: number,
  diagnoses: Int32Array,
  allowed: number,
): Map<string, number> | undefined {
  const own = new Map<string, number>();
  let [repeats, changed] = [0, 0];
  for (let row = 0; row < diagnoses.length; row++) {
    const key = keyAt(table, row, column);
    if (diagnoses[row]! < 0 || key === '' || key === 'NA') continue;
    const first = own.get(key);
    if (first === undefined) own.set(key, diagnoses[row]!);
    else repeats++;
    if (first !== undefined && first !== diagnoses[row] && ++changed > allowed * diagnoses.length) return undefined;
  }
  return changed > allowed * repeats || 2 * (own.size + repeats) < diagnoses.filter((code) => code >= 0).length
    ? undefined
    : own;
}

/** Whether, on the typical measure, rows of one group vary much less than rows of one diagnosis. */
function resemble(table: Table, groups: Int32Array, diagnoses: Int32Array, measures: readonly number[]): boolean {
  const alike = measures.filter((column) => {
    const values = table.rows.map((cells) => cellNumber(cells[column], table.decimalMark) ?? Number.NaN);
    return varianceWithin(values, groups) < 0.7 * varianceWithin(values, diagnoses);
  });
  return alike.length > 0 && 2 * alike.length >= measures.length;
}

function varianceWithin(values: readonly number[], groups: Int32Array): number {
  const seen = new Map<number, { count: number; mean: number }>();
  let [squares, repeats] = [0, 0];
  for (const [row, value] of values.entries()) {
    if (Number.isNaN(value) || groups[row]! < 0) continue;
    const { count, mean } = seen.get(groups[row]!) ?? { count: 0, mean: value };
    seen.set(groups[row]!, { count: count + 1, mean: mean + (value - mean) / (count + 1) });
    squares += ((value - mean) ** 2 * count) / (count + 1);
    if (count > 0) repeats++;
  }
  return squares / repeats;
}
