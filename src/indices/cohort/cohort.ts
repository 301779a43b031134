import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { mention, message } from '../../core/message.js';
import { listed, withThousands } from '../../core/wording.js';
import { groupLetters } from '../../crss/letters.js';
import { rareLevels } from '../../data/few.js';
import { matchColumn } from '../../data/match-column.js';
import { patientsOf, peopleOf } from '../../data/people.js';
import type { ColumnRole } from '../../data/roles/role.js';
import { findColumn, placeIn, requireColumn, type Table } from '../../data/table.js';
import { type Instrument, resolveInstrument } from '../../model/instrument.js';
import { itemColumns, type ScaleColumn, withScaleScores } from '../../scales/score-items.js';
import type { DeriveSettings } from '../options.js';
import { type Partition, partitionRows } from '../sampling/partition.js';
import { statedFolds } from '../sampling/split.js';
import { type Covariates, offerWithAlways, readCovariates, reserveAdjusters } from './covariates.js';
import { type Diagnoses, diagnosisColumns, readDiagnoses } from './diagnoses.js';
import { chooseGroups } from './groups.js';
import { labelledDiagnoses } from './labels.js';
import { type LeftOut, predictorColumns, validityScale } from './predictor-columns.js';
import { followsDiagnosis, type Predictor, readPredictors } from './predictors.js';
import { type Screened, screenCohort } from './screening.js';

/** A file made ready for fitting. Every array has one entry for each row of the file. */
export interface Cohort extends Partition {
  /** The file, with one row for each person where it held counts. */
  table: Table;
  roles: ColumnRole[];
  instrument: Instrument | undefined;
  /** The scales that were scored from their items. */
  fromItems: ScaleColumn[];
  screened: Screened;
  /** An invalid protocol's diagnoses are removed. */
  diagnoses: Diagnoses;
  groups: { name: string; letter: string; code: number }[];
  idColumn: string | null;
  patients: Int32Array;
  folds: Int32Array | undefined;
  predictors: Predictor[];
  covariates: Covariates;
  leftOut: LeftOut[];
  /** Categories with few values, such as sex, that were left out only because nobody named them. */
  offered: string[];
}

/** Rows that are `withheld` are read, but count as undiagnosed, so that they have no say in any fit. */
export function prepareCohort(given: Table, settings: DeriveSettings, withheld: readonly boolean[] = []): Cohort {
  refuseOversize(given);
  const instrument = settings.instrument === undefined ? undefined : resolveInstrument(settings.instrument);
  const { table: file, scored: fromItems } = withScaleScores(given, instrument?.scales ?? []);
  const columnFor = (option: 'id' | 'splitColumn' | 'foldColumn'): number | undefined =>
    settings[option] === undefined ? undefined : requireColumn(file, settings[option], option);
  const columns = diagnosisColumns(file, settings.diagnosis);
  const diagnosis = columns[0]!;
  const [split, fold] = [columnFor('splitColumn'), columnFor('foldColumn')];
  const uses = {
    diagnosis: columns,
    analysed: [
      ...itemColumns(fromItems),
      ...knownPredictors(file, settings, instrument),
      ...knownPredictors(file, { ...settings, predictors: settings.always }, undefined),
    ],
    isOpen: !settings.predictors && !instrument,
    id: columnFor('id'),
    count: settings.count,
  };
  const { table, roles, patient: id } = peopleOf(file, uses, limits.deriveRows);

  const screened = screenCohort(table, instrument, settings.invalidIf);
  const { diagnoses: read, groups: named } = labelledDiagnoses(
    table,
    diagnosis,
    readDiagnoses(table, columns),
    settings,
  );
  const diagnoses = {
    ...read,
    ofRow: read.ofRow.map((own, row) => (screened.valid[row] && !withheld[row] ? own : [])),
  };
  const patients = patientsOf(table, id);
  const codes = chooseGroups(table, diagnosis, diagnoses, named, rareLevels(read, patients));
  askIfPatient(table, roles);
  const names = codes.map((code) => diagnoses.levels[code]!.name);
  const groups = groupLetters(names).map((letter, at) => ({ name: names[at]!, letter, code: codes[at]! }));

  const inGroup = diagnoses.ofRow.map((own) => own.some((code) => codes.includes(code)));
  const partition = partitionRows(
    { table, diagnoses: diagnoses.ofRow, inGroup, patients, splitColumn: split },
    settings,
  );
  const { calibrates } = partition;
  const calibrationRows = [...calibrates.keys()].filter((row) => calibrates[row]);
  if (calibrationRows.length === 0) {
    const cause = inGroup.includes(true) ? 'The split leaves no training row' : 'No valid protocol is left';
    throw new InputError(`${cause} with ${listed(names, 12, 'or')}.`, { file: table.source });
  }

  const jobs = new Map(screened.columns.map((column) => [column, validityScale]));
  for (const [column, job] of [
    [id, 'the id'],
    [split, 'the split'],
    [fold, 'the folds'],
    ...columns.map((at) => [at, 'the diagnosis'] as const),
  ] as const) {
    if (column !== undefined) jobs.set(column, job);
  }
  for (const at of [split, fold])
    if (at !== undefined) roles[at] = { column: roles[at]!.column, role: 'bookkeeping', reason: 'user' };
  reserveAdjusters(table, settings, jobs);
  const candidates = offerWithAlways(table, settings, (given) =>
    predictorColumns(table, given, instrument, roles, jobs),
  );
  const isCode = (values: Float64Array): boolean => followsDiagnosis(values, calibrationRows, diagnoses, codes);
  const isLeak = (values: Float64Array): boolean => uses.isOpen && isCode(values);
  const { predictors, leftOut: uninformative } = readPredictors(
    table,
    candidates.chosen,
    calibrationRows,
    isLeak,
    patients,
    withheld,
  );
  const leftOut = [...candidates.leftOut, ...uninformative];
  if (predictors.length === 0) {
    const reasons = listed(leftOut.map(({ column, reason }) => `${column} (${reason})`));
    throw new InputError(`No column is left as a predictor: ${reasons}.`, { file: table.source, option: 'predictors' });
  }
  const folds = fold === undefined ? undefined : statedFolds(table, fold, calibrates, patients);
  const idColumn = id === undefined ? null : table.columns[id]!.name;
  return {
    table,
    roles,
    instrument,
    fromItems,
    screened,
    diagnoses,
    groups,
    idColumn,
    patients,
    ...partition,
    folds,
    predictors,
    covariates: readCovariates(table, settings, { predictors, leftOut, roles, patients }, calibrationRows, isCode),
    leftOut,
    offered: candidates.offered,
  };
}

/** The columns that are predictors by their own name or as an instrument's scales, whatever they look like. */
function knownPredictors(table: Table, { predictors }: DeriveSettings, instrument: Instrument | undefined): number[] {
  if (predictors) return predictors.flatMap((name) => findColumn(table, name) ?? []);
  return instrument?.scales.flatMap(({ name, aliases }) => matchColumn(table, name, aliases, true) ?? []) ?? [];
}

/** Taken for different patients, one patient's rows would be recognised across every split. */
function askIfPatient(table: Table, roles: readonly ColumnRole[]): void {
  const at = roles.findIndex(({ rival }) => rival === 'id');
  if (at < 0) return;
  const { column } = roles[at]!;
  const problem = message`Rows with the same value here always share a diagnosis, as one patient's visits would. If it names the patients, add ${mention('id', column)}. If it is a measurement, add ${mention('roles', { [column]: 'measure' })}.`;
  throw new InputError(problem, { ...placeIn(table, at), option: 'id' });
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
