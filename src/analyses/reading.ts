import { worded } from '../core/message.js';
import type { Table } from '../data/table.js';
import { details, heading, list, type Report } from '../report/report.js';

/** What the reader left out of a file or assumed about it. Every front end adds this to every result and its report. */
export function withReadingNotes<Result>(
  result: Result,
  table: Table | undefined,
): Result & { readingNotes?: string[] } {
  const notes = table?.reading?.notes ?? [];
  return { ...result, ...(notes.length > 0 && { readingNotes: notes }) };
}

/** The terminal has shown them while the file was read, so they are for the full report only. */
export function withReadingSection(report: Report, table: Table | undefined): Report {
  const notes = table?.reading?.notes ?? [];
  // The report of `inspect` has them already.
  const isTold = report.blocks.some(
    (block) => block.type === 'list' && block.items.some((item) => worded(item).startsWith(notes[0]!)),
  );
  if (notes.length === 0 || isTold) return report;
  return { ...report, blocks: [...report.blocks, ...details(heading('How the file was read'), list(notes))] };
}
