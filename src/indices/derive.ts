import { fallibleDiagnosisOf } from '../accuracy/fallible/pair-options.js';
import { InputError } from '../core/errors.js';
import { inParallel, type Job, type RunOptions, runJob } from '../core/job.js';
import { settleOptions } from '../core/options.js';
import { type Data, toTable } from '../data/table.js';
import { lookupTables } from '../scoring/lookup.js';
import { type Cohort, prepareCohort } from './cohort/cohort.js';
import { flowOf } from './cohort/flow.js';
import { crssMeans, indicatorAucs } from './evaluation/comparisons.js';
import { crossValidate } from './evaluation/cross-validation.js';
import { crssOfRows, type Derived, type Indicator, indicatorsOf } from './evaluation/derived.js';
import { describePair, evaluateIndex } from './evaluation/evaluate.js';
import { fitTask, type Training } from './fitting/fit.js';
import { type DeriveOptions, type DeriveSettings, deriveOptions } from './options.js';
import type { DeriveResult, SkippedPair } from './result.js';
import { type Pair, pairsOf } from './sampling/pairs.js';
import { patientsInSmallerGroup, sizesOf } from './sampling/sample.js';
import { toModel } from './to-model.js';

/** The calibration patients that each group of a pair needs. */
const leastPatients = 5;

/** Derives an index for each pair of diagnoses in a cohort, by Menton's method, and checks each on unseen patients. */
export function derive(data: Data, options: DeriveOptions, run?: RunOptions): DeriveResult {
  return runJob(deriveJob(data, options), run);
}

export function* deriveJob(data: Data, given: DeriveOptions): Job<DeriveResult> {
  const table = toTable(data);
  const settings = settleOptions(deriveOptions, given);
  refuseConflicts(settings);
  const cohort = prepareCohort(table, settings);
  const allPairs = pairsOf(cohort);
  const fallibleDiagnosis = fallibleDiagnosisOf(settings, allPairs.length, 'Name two with --groups A,B.');
  const pairs = allPairs.filter(
    ({ calibration }) => patientsInSmallerGroup(calibration, cohort.patients) >= leastPatients,
  );
  if (pairs.length === 0)
    throw new InputError(`No index can be derived: ${tooSmall(allPairs[0]!, cohort)}.`, {
      file: table.source,
      option: 'groups',
    });

  const { derived, empty } = yield* fitPairs(cohort, pairs, settings);
  const small = allPairs
    .filter((pair) => !pairs.includes(pair))
    .map((pair) => ({ ...describePair(pair, cohort.predictors), reason: tooSmall(pair, cohort) }));

  const inFileOrder = cohort.predictors.toSorted((a, b) => a.column - b.column);
  const composites = indicatorsOf(
    derived,
    cohort.predictors.map(({ values }) => values),
    settings.validation === 'holdout',
  );
  const scales = inFileOrder.map(({ name, values }): Indicator => ({ name, kind: 'scale', values, isStandard: false }));
  const aucs = yield* indicatorAucs([...composites, ...scales], pairs, settings);
  const indices = derived.map((one) => {
    const { auc } = aucs.find(
      ({ kind, indicator, task }) => kind === 'index' && indicator === one.pair.name && task === indicator,
    )!;
    return evaluateIndex(one, cohort.predictors, auc, settings);
  });

  const { instrument: _, ...plain } = settings;
  const options = cohort.instrument ? { ...plain, instrument: cohort.instrument.name } : plain;
  const findings = { options, ...flowOf(cohort), indices };
  const model = toModel(cohort, derived, findings, fallibleDiagnosis);
  return {
    source: table.source ?? null,
    ...findings,
    skipped: [...empty, ...small],
    predictors: inFileOrder.map(({ name, input, coded }) => ({ name, label: input.label ?? null, coded })),
    leftOut: cohort.leftOut,
    aucs,
    crssMeans: yield* crssMeans(composites, cohort, settings),
    tables: derived.length > 0 ? lookupTables(model).tables : [],
    model,
  };
}

function* fitPairs(
  { predictors, patients, folds }: Cohort,
  pairs: Pair[],
  settings: DeriveSettings,
): Job<{ derived: Derived[]; empty: SkippedPair[] }> {
  const { lambda, maxPredictors, missing, seed, repeats, validation } = settings;
  const training: Training = {
    values: predictors.map(({ values }) => values),
    patients,
    folds,
    lambda,
    maxPredictors,
    missing,
    seed,
  };
  const attempts = yield* inParallel(
    'Fitting indices',
    fitTask,
    training,
    pairs.map(({ calibration }) => calibration),
  );
  const checks = yield* crossValidate(
    training,
    pairs.map(({ all }) => all),
    repeats,
  );
  const derived: Derived[] = [];
  const empty: SkippedPair[] = [];
  pairs.forEach((pair, at) => {
    const [attempt, crossValidation] = [attempts[at]!, checks[at]!];
    const { outcome } = attempt;
    if (typeof outcome === 'string')
      empty.push({ ...describePair(pair, predictors, attempt, crossValidation), reason: outcome });
    else
      derived.push({
        pair,
        attempt,
        fitted: outcome,
        crossValidation,
        crss: crssOfRows(
          training.values,
          outcome,
          validation === 'cross' ? crossValidation.outOfFold.index : undefined,
        ),
      });
  });
  return { derived, empty };
}

function refuseConflicts({ lambda, maxPredictors, validation, splitColumn }: DeriveSettings): void {
  if (typeof lambda === 'number' && maxPredictors !== undefined) {
    throw new InputError('--max-predictors works by choosing the penalty, so --lambda cannot also be a number.', {
      option: 'maxPredictors',
    });
  }
  if (validation === 'cross' && splitColumn !== undefined) {
    throw new InputError('--validation cross fits all rows, so it has no use for --split-column.', {
      option: 'splitColumn',
    });
  }
}

function tooSmall(pair: Pair, { idColumn }: Cohort): string {
  const { target, contrast } = sizesOf(pair.calibration);
  const repeats = Math.min(target, contrast) >= leastPatients ? `, but too few different values of ${idColumn}` : '';
  return `each group needs at least ${leastPatients} different patients to fit, and the calibration rows have ${target} with ${pair.target} and ${contrast} with ${pair.contrast}${repeats}`;
}
