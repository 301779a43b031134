// A report is passed around, so it names the row of a faulty cell and keeps the cell's content to itself.
import { isFew } from '../data/few.js';
import { type Fault, statusOf } from '../scoring/checks.js';

export interface RowProblem {
  row: number;
  status: string;
}

export interface UnscoredRow extends RowProblem {
  fault: Fault;
}

/** The sentences of scoring/checks.ts and read-value.ts all begin `NAME is CONTENT, `. */
function withoutContent(problem: string): string {
  const quote = problem.indexOf(' is "');
  if (quote >= 0) return `${problem.slice(0, quote)} holds text that the model cannot read.`;
  return problem
    .replace(/ is \S+, but its items give .*/, ' does not agree with its items.')
    .replace(/ is -?\d[\d.e+-]*, (but )?/, (_, but) => (but ? ' ' : ' is '))
    .replace(/ Write [\d.e-]+% or [\d.e-]+%\./, ' Write it with a percent sign.');
}

/** Changes the rows whose status few others share. */
function whereRare<Row extends RowProblem>(rows: readonly Row[], change: (row: Row) => Row): Row[] {
  const counts = new Map<string, number>();
  for (const { status } of rows) counts.set(status, (counts.get(status) ?? 0) + 1);
  return rows.map((row) => (isFew(counts.get(row.status)!) ? change(row) : row));
}

export function discreetFaults(unscored: readonly UnscoredRow[]): UnscoredRow[] {
  return whereRare(unscored, ({ row, fault: { kind, problem, advice } }) => {
    const isText = problem.includes(' is "');
    // A code for a missing value is nobody's measurement.
    const isCode =
      !isText && typeof advice === 'object' && advice.some((part) => typeof part === 'object' && part.option === 'na');
    const fault = { kind, problem: isCode ? problem : withoutContent(problem), ...(advice && !isText && { advice }) };
    return { row, status: statusOf(fault), fault };
  });
}

export function discreetCautions(cautions: readonly RowProblem[]): RowProblem[] {
  return whereRare(cautions, ({ row, status }) => ({ row, status: withoutContent(status) }));
}
