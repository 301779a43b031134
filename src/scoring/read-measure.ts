// Cells such as `35%`, `72 kg` and `<5`. Each is scored only where the model shows what it would have been in the cohort.
import { quoted } from '../core/wording.js';
import { scoreKindOf } from '../data/match-column.js';
import { isSameUnit, limitKey, notationOf } from '../data/notation.js';
import { measureFromText } from '../data/number-text.js';
import type { Cell, Column, Table } from '../data/table.js';
import { type Expectation, type Fault, ofText } from './checks.js';

/** Undefined for a cell that is no such measure. `first` is the part of the file by which its column is judged. */
export function measureReader(
  { name, unit: wanted, censored }: Expectation,
  column: Column,
  first: Table,
): (cell: Cell, table: Table) => number | Fault | undefined {
  let shared: { unit?: string } | undefined;
  function fits(unit: string): boolean {
    if (wanted !== undefined) return isSameUnit(unit, wanted);
    // The model may want a count or a fraction, such as 3.5 or 0.35 for neutrophils of 35%.
    if (unit === '%') return false;
    shared ??= notationOf(first, first.columns.indexOf(column));
    return !scoreKindOf(unit) && isSameUnit(unit, shared.unit ?? '');
  }
  return (cell, { decimalMark }) => {
    const measure = measureFromText(String(cell), decimalMark);
    if (!measure) return undefined;
    const refuse = (why: string): Fault => ofText(name, cell, why);
    if (measure.unit && !fits(measure.unit))
      return refuse(
        wanted === undefined ? 'but the model takes a plain number.' : `but the model's unit is ${quoted(wanted)}.`,
      );
    if (!measure.bound) return measure.value;
    return (
      censored?.[limitKey(measure)] ?? refuse('a limit that the cohort did not have. The measured value is needed.')
    );
  };
}
