import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { listed, withThousands } from '../../core/wording.js';
import { groupLetters } from '../../crss/letters.js';
import { cohortIdColumn, patientIdColumn } from '../../data/identifiers.js';
import { findColumn, requireColumn, type Table } from '../../data/table.js';
import { type Instrument, resolveInstrument } from '../../model/instrument.js';
import type { DeriveSettings } from '../options.js';
import { type Partition, partitionRows } from '../sampling/partition.js';
import { patientsOf, statedFolds } from '../sampling/split.js';
import { type Diagnoses, readDiagnoses } from './diagnoses.js';
import { chooseGroups } from './groups.js';
import { type LeftOut, predictorColumns, validityScale } from './predictor-columns.js';
import { followsDiagnosis, type Predictor, readPredictors } from './predictors.js';
import { type Screened, screenCohort } from './screening.js';

/** A file made ready for fitting. Every array has one entry for each row of the file. */
export interface Cohort extends Partition {
  instrument: Instrument | undefined;
  screened: Screened;
  /** An invalid protocol's diagnoses are removed. */
  diagnoses: Diagnoses;
  groups: { name: string; letter: string; code: number }[];
  idColumn: string | null;
  patients: Int32Array;
  folds: Int32Array | undefined;
  predictors: Predictor[];
  leftOut: LeftOut[];
}

export function prepareCohort(table: Table, settings: DeriveSettings): Cohort {
  refuseOversize(table);
  const columnFor = (option: 'id' | 'splitColumn' | 'foldColumn'): number | undefined =>
    settings[option] === undefined ? undefined : requireColumn(table, settings[option], option);
  const diagnosis = requireColumn(table, settings.diagnosis, 'diagnosis');
  const id = columnFor('id') ?? guessedId(table, diagnosis, settings.predictors);
  const [split, fold] = [columnFor('splitColumn'), columnFor('foldColumn')];

  const instrument = settings.instrument === undefined ? undefined : resolveInstrument(settings.instrument);
  const screened = screenCohort(table, instrument, settings.invalidIf);
  const read = readDiagnoses(table, diagnosis);
  const diagnoses = { ...read, ofRow: read.ofRow.map((own, row) => (screened.valid[row] ? own : [])) };
  const codes = chooseGroups(table, diagnosis, diagnoses, settings.groups);
  const names = codes.map((code) => diagnoses.levels[code]!.name);
  const groups = groupLetters(names).map((letter, at) => ({ name: names[at]!, letter, code: codes[at]! }));

  const patients = patientsOf(table, id);
  const inGroup = diagnoses.ofRow.map((own) => own.some((code) => codes.includes(code)));
  const partition = partitionRows(
    { table, diagnoses: diagnoses.ofRow, inGroup, patients, splitColumn: split },
    settings,
  );
  const { calibrates } = partition;
  const calibrationRows = [...calibrates.keys()].filter((row) => calibrates[row]);
  if (calibrationRows.length === 0) {
    const cause = inGroup.includes(true) ? 'The split leaves no calibration row' : 'No valid protocol is left';
    throw new InputError(`${cause} with ${listed(names, 12, 'or')}.`, { file: table.source });
  }

  const roles = new Map(screened.columns.map((column) => [column, validityScale]));
  for (const [column, role] of [
    [id, 'the id'],
    [split, 'the split'],
    [fold, 'the folds'],
    [diagnosis, 'the diagnosis'],
  ] as const) {
    if (column !== undefined) roles.set(column, role);
  }
  const offered = predictorColumns(table, settings, instrument, roles);
  const isLeak = (values: Float64Array): boolean =>
    !settings.predictors && !instrument && followsDiagnosis(values, calibrationRows, diagnoses);
  const { predictors, leftOut: uninformative } = readPredictors(table, offered.chosen, calibrationRows, isLeak);
  const leftOut = [...offered.leftOut, ...uninformative];
  if (predictors.length === 0) {
    const reasons = listed(leftOut.map(({ column, reason }) => `${column} (${reason})`));
    throw new InputError(`No column is left as a predictor: ${reasons}.`, { file: table.source, option: 'predictors' });
  }
  const folds = fold === undefined ? undefined : statedFolds(table, fold, calibrates, patients);
  const idColumn = id === undefined ? null : table.columns[id]!.name;
  return {
    instrument,
    screened,
    diagnoses,
    groups,
    idColumn,
    patients,
    ...partition,
    folds,
    predictors,
    leftOut,
  };
}

/** A doubtful id, such as `PID`, is a scale after all if the user names it as a predictor. */
function guessedId(table: Table, diagnosis: number, predictors: readonly string[] = []): number | undefined {
  const column = cohortIdColumn(table);
  const isScale = column !== patientIdColumn(table) && predictors.some((name) => findColumn(table, name) === column);
  return column === diagnosis || isScale ? undefined : column;
}

function refuseOversize({ rows, columns, source }: Table): void {
  for (const [count, limit, what] of [
    [rows.length, limits.deriveRows, 'rows'],
    [columns.length, limits.deriveColumns, 'columns'],
  ] as const) {
    if (count <= limit) continue;
    throw new InputError(
      `It has ${withThousands(count)} ${what}; indices can be derived from at most ${withThousands(limit)}.`,
      { file: source },
    );
  }
}
