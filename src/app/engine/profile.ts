import { presentInspection } from '../../analyses/inspect/present.js';
import { InputError } from '../../core/errors.js';
import type { Message } from '../../core/message.js';
import { joinList } from '../../core/option-text.js';
import { binaryColumn } from '../../data/binary.js';
import { categoryColumn, type Level } from '../../data/categories.js';
import { type ColumnSummary, inspect } from '../../data/inspect.js';
import { isNamedFor } from '../../data/match-column.js';
import type { Cell, Table } from '../../data/table.js';
import { notesWithAdvice } from '../../data/table.js';
import { diagnosisColumns, readDiagnoses } from '../../indices/cohort/diagnoses.js';
import { resolveInstrument } from '../../model/instrument.js';
import type { Report } from '../../report/report.js';
import { type Excerpt, firstRows } from './excerpt.js';

export interface ColumnProfile extends Pick<ColumnSummary, 'name' | 'label' | 'type' | 'missing' | 'role' | 'rival'> {
  /** Null where there are too many to choose from. */
  values: Level[] | null;
  /** The values as diagnoses, of which a cell may list several. */
  diagnoses: Level[] | null;
  /** Whether the values say by themselves which is positive, as yes and no do. */
  isPlainResult: boolean;
}

/** What the page knows of a file. The rows stay with the worker. */
export interface Profile {
  rows: number;
  columns: ColumnProfile[];
  /** Columns that may hold one diagnosis together, each under the name that the option takes for them. */
  diagnosisSets: ColumnProfile[];
  /** The built-in instrument, where most of its scales are there. */
  instrument: string | undefined;
  /** How the file was read. */
  report: Report;
  notes: Message[];
  preview: Excerpt;
}

export const builtInInstrument = 'mmpi-2-rf';
const mostValues = { number: 30, text: 1000 };

export function profileOf(table: Table): Profile {
  const inspection = inspect(table);
  const { scales } = resolveInstrument(builtInInstrument);
  const present = scales.filter(({ name, aliases = [] }) =>
    table.columns.some((column) => isNamedFor(column, name, aliases)),
  );
  const columns = inspection.columns.map((summary, column) => columnProfile(table, column, summary));
  return {
    rows: table.rows.length,
    columns,
    diagnosisSets: diagnosisSets(table, columns),
    instrument: 2 * present.length > scales.length ? builtInInstrument : undefined,
    report: presentInspection(inspection),
    notes: notesWithAdvice(table.reading!),
    preview: firstRows(table),
  };
}

function diagnosisSets(table: Table, columns: readonly ColumnProfile[]): ColumnProfile[] {
  const names = new Set(table.columns.flatMap(({ checkbox }) => checkbox?.set ?? []));
  const several = columns.filter(({ role }, at) => role === 'diagnosis' && !table.columns[at]!.checkbox);
  if (several.length > 1) names.add(joinList(several.map(({ name }) => name)));
  return [...names]
    .filter((name) => !columns.some((column) => column.name === name))
    .map((name) => {
      const members = diagnosisColumns(table, name);
      const { levels } = readDiagnoses(table, members);
      const label = `${members.length} columns together`;
      return { ...columns[members[0]!]!, name, label, values: levels, diagnoses: levels, isPlainResult: false };
    });
}

function columnProfile(
  table: Table,
  column: number,
  { name, label, type, missing, role, rival }: ColumnSummary,
): ColumnProfile {
  const isText = type === 'text' || table.columns[column]!.valueLabels !== undefined;
  const isListable = hasAtMost(table, column, mostValues[isText ? 'text' : 'number']);
  const values = isListable ? categoryColumn(table, column).levels : null;
  return {
    name,
    label,
    type,
    missing,
    role,
    rival,
    values,
    diagnoses: values && isText ? readDiagnoses(table, column).levels : values,
    isPlainResult: values !== null && (isText || values.length <= 4) && isPlainResult(table, column),
  };
}

function hasAtMost(table: Table, column: number, most: number): boolean {
  const seen = new Set<Cell>();
  return table.rows.every((cells) => seen.add(cells[column]).size <= most);
}

function isPlainResult(table: Table, column: number): boolean {
  try {
    return binaryColumn(table, column).length > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
