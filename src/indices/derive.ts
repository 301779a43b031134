import { fallibleDiagnosisOf } from '../accuracy/fallible/pair-options.js';
import { type Job, type RunOptions, runJob } from '../core/job.js';
import { mention, message } from '../core/message.js';
import { settleOptions } from '../core/options.js';
import { sitesOf, withSiteRole } from '../data/sites.js';
import { subgroupsOf } from '../data/subgroups.js';
import { type Data, toTable } from '../data/table.js';
import { itemScoringOf } from '../scales/score-items.js';
import { lookupTables } from '../scoring/lookup.js';
import { cohortRivals, compareDerived, withoutComparedColumns } from './against/derived.js';
import { checkAgainstOptions, withoutAgainst } from './against/options.js';
import { prepareCohort } from './cohort/cohort.js';
import { descriptionOf } from './cohort/description.js';
import { diagnosisColumns } from './cohort/diagnoses.js';
import { flowOf } from './cohort/flow.js';
import { giveaways } from './cohort/giveaways.js';
import { crssMeans, indicatorAucs } from './evaluation/comparisons.js';
import { widened } from './evaluation/cross-validation.js';
import { evaluateIndex } from './evaluation/evaluate.js';
import type { Indicator } from './evaluation/unseen.js';
import { fitPairs } from './fit-pairs.js';
import { checkPointsOptions } from './fitters/points/options.js';
import { fitters } from './fitters/registry.js';
import { type DeriveOptions, deriveOptions } from './options.js';
import { withDifferentialCheck } from './performance/differential.js';
import { leaveSitesOut } from './performance/leave-site-out.js';
import { unseenDifferential } from './performance/unseen-differential.js';
import { unseenPerformance } from './performance/unseen-odds.js';
import type { DeriveResult } from './result.js';
import { withHoldOut } from './sampling/hold-out.js';
import { pairsOf } from './sampling/pairs.js';
import { toModel } from './to-model.js';
import { holdWildCells } from './wild-cells.js';

/**
 * Derives a differential diagnostic index for each pair of diagnoses in a cohort, and checks each on unseen patients.
 * An index is a weighted sum of predictors, on a standard scale (CRSS) where 0 lies midway between the groups' means.
 *
 * @param data One row for each patient: a table from `readTable`, or a list of objects.
 * @returns Each pair's index and its accuracy, the pairs that got none, and the `model` for `score` and `table`.
 * @throws {InputError} If the data or an option cannot be used, or no pair has enough patients.
 * @see Menton, Assessment, doi:10.1177/1073191120978797
 * @example
 * const cohort = await readTable(await readFile('cohort.csv'));
 * const { indices, model } = derive(cohort, { diagnosis: 'diagnosis', groups: ['Schizophrenia', 'Bipolar'] });
 * indices[0].auc; // { estimate, lower, upper, ... }, on patients whom the fit has not seen
 */
export function derive(data: Data, options: DeriveOptions, run?: RunOptions): DeriveResult {
  return runJob(deriveJob(data, options), run);
}

export function* deriveJob(data: Data, given: DeriveOptions): Job<DeriveResult> {
  const [file, stated] = [toTable(data), settleOptions(deriveOptions, given)];
  checkAgainstOptions(stated);
  const settings = withoutComparedColumns(file, stated);
  const table = withSiteRole(file, settings.site);
  checkPointsOptions(settings);
  fitters[settings.method].checkSettings(settings);
  const read = prepareCohort(table, settings);
  const { cohort: prepared, wildCells } = holdWildCells(read);
  const cohort = withHoldOut(prepared, settings);
  const pairs = pairsOf(cohort);
  const fallibleDiagnosis = fallibleDiagnosisOf(
    settings,
    pairs.length,
    message`Name two with ${mention('groups', ['A', 'B'])}.`,
  );
  const used = [...diagnosisColumns(table, settings.diagnosis), ...cohort.predictors.map(({ column }) => column)];
  const sites = settings.site === undefined ? [] : sitesOf(cohort.table, settings.site, used);
  const subgroups = settings.by === undefined ? [] : subgroupsOf(cohort.table, settings.by, cohort.patients);
  const rivals = cohortRivals(cohort, pairs, settings);
  const { tried, derived, skipped } = yield* fitPairs(cohort, pairs, settings, table.source);

  const inFileOrder = cohort.predictors.toSorted((a, b) => a.column - b.column);
  const composites = [
    ...derived.map(
      ({ pair, unseen, pointScore }): Indicator => ({
        name: pair.name,
        kind: 'index',
        values: unseen.crss,
        isStandard: !pointScore,
      }),
    ),
    ...derived.flatMap(({ unseen }) => unseen.subindices),
  ];
  const scales = inFileOrder.map(({ name, values }): Indicator => ({ name, kind: 'scale', values, isStandard: false }));
  const aucs = yield* indicatorAucs([...composites, ...scales], tried, settings);
  const checked = yield* unseenPerformance(derived, subgroups, settings);
  const bySite = yield* leaveSitesOut(
    table,
    cohort,
    derived.map(({ pair }) => pair),
    sites,
    settings,
  );
  const indices = derived.map((one, at) => {
    const own = aucs.find(
      ({ kind, indicator, task }) => kind === 'index' && indicator === one.pair.name && task === indicator,
    )!;
    if (own.auc && one.unseen.source === 'out-of-fold') own.auc = widened(own.auc, one.crossValidation);
    return { ...evaluateIndex(one, cohort.predictors, own.auc, settings), ...checked[at]!.performance, ...bySite[at]! };
  });

  const { instrument: _, ...plain } = withoutAgainst(settings);
  const options = cohort.instrument ? { ...plain, instrument: cohort.instrument.name } : plain;
  const findings = { options, ...flowOf(cohort), indices };
  const unchecked = toModel(cohort, derived, findings, fallibleDiagnosis, table.source);
  const heldOut = checked.map(({ logRatios }) => logRatios);
  const differential = unseenDifferential(unchecked, cohort, derived, heldOut, settings);
  const model = withDifferentialCheck(unchecked, differential);
  return {
    source: table.source ?? null,
    ...findings,
    ...descriptionOf(cohort, model, settings),
    validationMode: cohort.validationMode,
    skipped,
    differential,
    comparisons: compareDerived(derived, model, rivals, settings),
    predictors: inFileOrder.map(({ name, input, coded }) => ({ name, label: input.label ?? null, coded })),
    leftOut: cohort.leftOut,
    roles: cohort.roles,
    offered: cohort.offered,
    giveaways: giveaways(tried, cohort.predictors),
    wildCells,
    itemScoring: cohort.fromItems.map((column) => itemScoringOf(column, table)),
    aucs,
    crssMeans: yield* crssMeans(composites, tried, cohort, settings),
    tables: derived.length > 0 ? lookupTables(model).tables : [],
    model,
  };
}
