import { fallibleDiagnosisOf } from '../accuracy/fallible/pair-options.js';
import { InputError } from '../core/errors.js';
import { inParallel, type Job, type RunOptions, runJob } from '../core/job.js';
import { joinMessages, mention, message } from '../core/message.js';
import { settleOptions } from '../core/options.js';
import { poolRare, rareLevels } from '../data/few.js';
import { matchColumn } from '../data/match-column.js';
import { patientsOf, peopleOf, repeatedIds } from '../data/people.js';
import { sitesOf, withSiteRole } from '../data/sites.js';
import { subgroupsOf } from '../data/subgroups.js';
import { type Data, findColumn, type Table, toTable } from '../data/table.js';
import { checkAgainstOptions } from '../indices/against/options.js';
import { comparedColumns } from '../indices/against/rivals.js';
import { diagnosisColumns, readDiagnoses } from '../indices/cohort/diagnoses.js';
import { absentGroup } from '../indices/performance/check.js';
import { seemsReused, summariseClinic } from '../indices/reuse.js';
import { contentOrder } from '../indices/sampling/order.js';
import { noticeTexts } from '../model/notices.js';
import { parseModel } from '../model/parse.js';
import { chooseIndices, lettersOf } from '../model/parts.js';
import { itemsOf } from '../model/scale-key.js';
import type { Index, Model } from '../model/schema.js';
import { statedBaseRates } from '../probability/base-rates.js';
import { splitByOutcome } from '../roc/auc.js';
import { protocolReader } from '../scoring/protocol.js';
import { compareInClinic } from './against.js';
import { cutsFor } from './cuts.js';
import { checkDifferential, withLocalDifferential } from './differential.js';
import { type IndexCase, indexTask } from './index-task.js';
import { matchLabels, requirePair } from './labels.js';
import { localize } from './localize.js';
import { type ValidateOptions, type ValidateSettings, validateOptions } from './options.js';
import { notLocalized, partlyVerified, refuseUncorrected } from './partly-verified.js';
import { describeClinic } from './patients.js';
import type { ValidateResult } from './result.js';
import { type Clinic, rowsWith, sampleFor } from './sample.js';
import { sizedSites } from './sites.js';
import { trueAccuracy } from './true-accuracy.js';

/**
 * External validation: checks a model's indices on new patients with known diagnoses, by their AUC, calibration (Cox 1958)
 * and net benefit (Vickers and Elkin 2006). `localized.model` has the same weights, with probabilities from these patients.
 *
 * @example
 * const { indices } = validate(mmpi2rf, clinic, { diagnosis: 'dx', labels: { SCZ: 'Schizophrenia' } });
 * console.log(indices[0].auc, indices[0].calibration?.slope);
 */
export function validate(model: Model, data: Data, options: ValidateOptions, run?: RunOptions): ValidateResult {
  return runJob(validateJob(model, data, options), run);
}

export function* validateJob(given: Model, data: Data, options: ValidateOptions): Job<ValidateResult> {
  const [model, file, settings] = [parseModel(given), toTable(data), settleOptions(validateOptions, options)];
  const { by, site, seed, resamples } = settings;
  if (settings.partlyVerified) refuseUncorrected(settings);
  checkAgainstOptions(settings);
  const chosen = chooseIndices(model, settings.index);
  const fallibleDiagnosis = fallibleDiagnosisOf(
    settings,
    chosen.length,
    message`Choose one index with ${mention('index')}.`,
  );
  const rates = statedBaseRates(model, chosen, settings);
  const diagnosis = diagnosisColumns(file, settings.diagnosis);
  const inputs = model.inputs.flatMap(({ name, aliases, itemKey }) =>
    [
      matchColumn(file, name, aliases, model.ignorePunctuation),
      ...itemsOf(itemKey).map((item) => findColumn(file, item)),
    ].filter((at) => at !== undefined),
  );
  const { table, roles, patient } = peopleOf(withSiteRole(file, site), {
    diagnosis,
    analysed: [...inputs, ...comparedColumns(file, settings)],
    count: settings.count,
  });
  const clinic = readClinic(model, chosen, table, { diagnosis, patient }, settings);
  const subgroups = by === undefined ? [] : subgroupsOf(table, by, clinic.patients);
  const sites = site === undefined ? [] : sitesOf(table, site, [...diagnosis, ...inputs]);
  const cases = chosen.map((index, at): IndexCase => {
    const [letters, sample] = [lettersOf(model, index), sampleFor(index, clinic)];
    return {
      index,
      letters,
      sample,
      sites: sizedSites(index, clinic, sites),
      ...cutsFor(model, index, sample),
      baseRate: rates[at]![0],
      fallibleDiagnosis,
    };
  });
  requireScores(cases, table);
  const comparisons = compareInClinic(model, cases, clinic, diagnosis, settings);
  const plain = yield* inParallel('Validating', indexTask, { subgroups, seed, resamples }, cases);
  const indices = settings.partlyVerified ? plain.map((index, at) => partlyVerified(index, cases[at]!, clinic)) : plain;
  const analysed = [...table.rows.keys()].filter((row) => cases.some(({ sample }) => sample.codes[row]! >= 0));
  const summary = summariseClinic(model, table, (group) => rowsWith(clinic, group), clinic.patients);
  const isReused = seemsReused(model, summary);
  const localized = settings.partlyVerified
    ? notLocalized(indices)
    : localize(model, cases, indices, settings, clinic, { inputs: summary.inputs, isReused });
  const rare = rareLevels(clinic.diagnoses, clinic.patients);
  return {
    model: model.name,
    notices: noticeTexts(model),
    source: table.source ?? null,
    rows: table.rows.length,
    labels: poolRare(
      clinic.labels,
      { group: null, resembles: null },
      ({ name, group }) => group === null && rare.has(name),
    ),
    unchecked: uncheckedValidity(clinic, analysed),
    prorated: analysed.filter((row) =>
      clinic.protocols[row]!.gaps?.some((gaps, at) => gaps > 0 && Number.isFinite(clinic.protocols[row]!.values[at])),
    ).length,
    repeatedIds: repeatedIds(table, patient, analysed),
    roles,
    seemsReused: isReused,
    characteristics: describeClinic(model, clinic, { roles, patient }, analysed, settings),
    by: by ?? null,
    site: site ?? null,
    partlyVerified: settings.partlyVerified,
    resamples,
    seed,
    indices,
    trueAccuracy: fallibleDiagnosis ? trueAccuracy(model, cases[0]!, fallibleDiagnosis) : null,
    comparisons,
    differential: checkDifferential(model, clinic, settings),
    localized: withLocalDifferential(localized, cases, clinic, settings),
  };
}

function readClinic(
  model: Model,
  indices: Index[],
  table: Table,
  { diagnosis: columns, patient }: { diagnosis: number[]; patient: number | undefined },
  settings: ValidateSettings,
): Clinic {
  const column = columns[0]!;
  const { inputs, read } = protocolReader(model, indices, table);
  const diagnoses = readDiagnoses(table, columns);
  const labels = matchLabels(model, table, column, diagnoses, settings.labels);
  requirePair(indices, labels, table, column);
  const [protocols, patients] = [table.rows.map((_, row) => read(table, row)), patientsOf(table, patient)];
  const predictors = inputs.map((_, at) => ({
    values: Float64Array.from(protocols, ({ values: { [at]: value } }) =>
      typeof value === 'number' ? value : Number.NaN,
    ),
  }));
  const order = contentOrder({ predictors, diagnoses, patients });
  return { table, inputs, protocols, diagnoses, labels, patients, order };
}

/** Stops where no index has a scored patient in each of its groups, and shows the likeliest cause. */
function requireScores(cases: readonly IndexCase[], table: Table): void {
  if (cases.some(({ sample }) => sample.codes.includes(0) && sample.codes.includes(1))) return;
  const { index, sample } = cases.find((one) => one.sample.unscored.length > 0) ?? cases[0]!;
  const [first] = sample.unscored;
  const cause = first
    ? joinMessages([`Row ${first.row}, for one, is ${first.status}`, first.fault.advice])
    : `Invalid protocols: ${sample.rows.invalid}. Rows with both diagnoses: ${sample.rows.bothDiagnoses}.`;
  const absent = absentGroup(index, splitByOutcome(sample.scores, sample.codes));
  throw new InputError(message`No index can be checked: on ${index.name}, ${absent}. ${cause}`, { file: table.source });
}

function uncheckedValidity({ protocols }: Clinic, rows: readonly number[]): ValidateResult['unchecked'] {
  const counts = new Map<string, number>();
  for (const row of rows) {
    const { validity } = protocols[row]!;
    if (validity !== null && validity !== 'valid') counts.set(validity, (counts.get(validity) ?? 0) + 1);
  }
  return [...counts].map(([validity, count]) => ({ validity, rows: count }));
}
