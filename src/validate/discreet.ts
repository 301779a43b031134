// A report is passed around, so it names the row of a faulty cell and keeps the cell's content to itself.
import { isFew } from '../data/few.js';
import { type Fault, type StatedFault, statedFault, statusOf } from '../scoring/checks.js';

export interface RowProblem {
  row: number;
  status: string;
}

export interface UnscoredRow extends RowProblem {
  fault: StatedFault;
}

/** One patient's row, worded with and without its values. */
export interface Worded<Row extends RowProblem> {
  patient: number;
  stated: Row;
  discreet: Row;
}

export function wordedFault(row: number, patient: number, fault: Fault): Worded<UnscoredRow> {
  const rowOf = (own: StatedFault): UnscoredRow => ({ row, status: statusOf(own), fault: own });
  return { patient, stated: rowOf(statedFault(fault)), discreet: rowOf({ kind: fault.kind, ...fault.discreet }) };
}

/** A value is quoted only where enough patients share it. */
export function discreetly<Row extends RowProblem>(rows: readonly Worded<Row>[]): Row[] {
  const sharing = new Map<string, Set<number>>();
  for (const { patient, stated } of rows)
    sharing.set(stated.status, (sharing.get(stated.status) ?? new Set<number>()).add(patient));
  return rows.map(({ stated, discreet }) => (isFew(sharing.get(stated.status)!.size) ? discreet : stated));
}
