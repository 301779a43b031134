import { presentInspection } from '../../analyses/inspect/present.js';
import { InputError } from '../../core/errors.js';
import type { Message } from '../../core/message.js';
import { joinList } from '../../core/option-text.js';
import { binaryColumn } from '../../data/binary.js';
import { categoryColumn, type Level } from '../../data/categories.js';
import { cellLabel } from '../../data/cells.js';
import { type ColumnSummary, inspect } from '../../data/inspect.js';
import { isNamedFor } from '../../data/match-column.js';
import { patientColumn } from '../../data/roles/id.js';
import type { Cell, Table } from '../../data/table.js';
import { notesWithAdvice } from '../../data/table.js';
import { type Diagnoses, diagnosisColumns, readDiagnoses } from '../../indices/cohort/diagnoses.js';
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
  /** The value that is then positive, unless the user says otherwise. */
  usualPositive?: string;
  /** What its codes and its yes and no stand for, as a diagnosis. */
  coding?: Pick<Diagnoses, 'nameOfCode' | 'screening'>;
}

/** What the page knows of a file. The rows stay with the worker. */
export interface Profile {
  rows: number;
  columns: ColumnProfile[];
  /** Columns that may hold one diagnosis together, each under the name that the option takes for them. */
  diagnosisSets: ColumnProfile[];
  /** The column that names the patients, unless the user chooses another. */
  patient: string | undefined;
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
    patient: (columns[patientColumn(table) ?? -1] ?? columns.find(({ role }) => role === 'id'))?.name,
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
      const { levels, nameOfCode } = readDiagnoses(table, members);
      const label = `${members.length} columns together`;
      return {
        ...columns[members[0]!]!,
        name,
        label,
        values: levels,
        diagnoses: levels,
        coding: { nameOfCode },
        isPlainResult: false,
      };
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
  const read = values && (isText || values.length === 2) ? readDiagnoses(table, column) : undefined;
  const results = values && (isText || values.length <= 4) ? plainResults(table, column) : undefined;
  const positiveRow = table.rows[results?.indexOf(1) ?? -1];
  return {
    name,
    label,
    type,
    missing,
    role,
    rival,
    values,
    diagnoses: read?.levels ?? values,
    coding: read && { nameOfCode: read.nameOfCode, screening: read.screening },
    isPlainResult: !!results?.length,
    usualPositive: positiveRow && (cellLabel(positiveRow[column], table.columns[column]!) ?? undefined),
  };
}

function hasAtMost(table: Table, column: number, most: number): boolean {
  const seen = new Set<Cell>();
  return table.rows.every((cells) => seen.add(cells[column]).size <= most);
}

function plainResults(table: Table, column: number): Int8Array | undefined {
  try {
    return binaryColumn(table, column);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
