import { InputError } from '../../core/errors.js';
import { nameKey } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import { categoryColumn } from '../../data/categories.js';
import { cellLabel } from '../../data/cells.js';
import { placeIn, rowNumber, type Table } from '../../data/table.js';
import { type Random, shuffle } from '../../numeric/random.js';

const validationShare = 0.3;

/**
 * Holds out 30% of the patients with each combination of diagnoses, taking the rows in `order`. True marks a validation
 * row. Each combination draws afresh, so one group's split does not hang on who else is in the file.
 */
export function randomSplit(
  order: Int32Array,
  diagnoses: readonly (readonly number[])[],
  patients: Int32Array,
  newStream: () => Random,
): boolean[] {
  const strata = new Map<string, number[]>();
  const seen = new Set<number>();
  for (const row of order) {
    const [own, patient] = [diagnoses[row]!, patients[row]!];
    if (own.length === 0 || seen.has(patient)) continue;
    seen.add(patient);
    if (!strata.get(own.join())?.push(patient)) strata.set(own.join(), [patient]);
  }
  const heldOut = new Set(
    [...strata.values()].flatMap((members) =>
      shuffle(members, newStream()).slice(0, Math.round(validationShare * members.length)),
    ),
  );
  return Array.from(patients, (patient) => heldOut.has(patient));
}

/** The user's own split, read for the rows that are `needed`. True marks a validation row. */
export function statedSplit(table: Table, column: number, needed: readonly boolean[], patients: Int32Array): boolean[] {
  const sides = table.rows.map((cells, row) => {
    const label = cellLabel(cells[column], table.columns[column]!);
    const side = ['training', 'validation'].indexOf(nameKey(label ?? '').replace(/^calibration$/, 'training'));
    if (side >= 0 || !needed[row]) return side;
    const problem = `A split column holds "training" (or "calibration") or "validation", but this cell is ${label === null ? 'empty' : quoted(label)}.`;
    throw new InputError(problem, { ...placeIn(table, column, row), option: 'splitColumn' });
  });
  refuseDividedPatients(table, column, sides, patients, 'splitColumn');
  return sides.map((side) => side === 1);
}

/** The user's own folds, read for the rows that are `needed`. */
export function statedFolds(
  table: Table,
  column: number,
  needed: readonly boolean[],
  patients: Int32Array,
): Int32Array {
  const folds = categoryColumn(table, column).codes.map((fold, row) => (needed[row] ? fold : -1));
  const empty = folds.findIndex((fold, row) => fold < 0 && needed[row]!);
  if (empty >= 0)
    throw new InputError('Every training row needs a fold, but this cell is empty.', {
      ...placeIn(table, column, empty),
      option: 'foldColumn',
    });
  refuseDividedPatients(table, column, folds, patients, 'foldColumn');
  return folds;
}

function refuseDividedPatients(
  table: Table,
  column: number,
  parts: ArrayLike<number>,
  patients: Int32Array,
  option: string,
): void {
  const firstRows = new Map<number, number>();
  patients.forEach((patient, row) => {
    if (parts[row]! < 0) return;
    const first = firstRows.get(patient) ?? row;
    firstRows.set(patient, first);
    if (parts[first] === parts[row]) return;
    const problem = `Row ${rowNumber(table, first)} has the same id and another value here. One patient's rows must stay together.`;
    throw new InputError(problem, { ...placeIn(table, column, row), option });
  });
}
