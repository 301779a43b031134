// A derived index against other scores, on patients whom it has not seen.

import { nameKey } from '../../core/names.js';
import type { Table } from '../../data/table.js';
import type { Model } from '../../model/schema.js';
import type { Cohort } from '../cohort/cohort.js';
import { diagnosisColumns } from '../cohort/diagnoses.js';
import { aucDifferences, correctedMargin } from '../evaluation/cross-validation.js';
import type { Derived } from '../evaluation/evaluate.js';
import type { DeriveSettings } from '../options.js';
import { unseenLogRatios } from '../performance/unseen-odds.js';
import type { Pair } from '../sampling/pairs.js';
import { compare } from './compare.js';
import { indexContender } from './contender.js';
import type { Comparison } from './result.js';
import { comparedColumns, type Rivals, readRivals } from './rivals.js';

/** An index that held the old score would be compared with a part of itself. So that enters only when it is asked for. */
export function withoutComparedColumns(table: Table, settings: DeriveSettings): DeriveSettings {
  const { against, predictors, instrument, always = [], adjust = [], exclude = [] } = settings;
  if (!against || predictors || instrument) return settings;
  const wanted = [...always, ...adjust].map(nameKey);
  const names = comparedColumns(table, settings)
    .map((column) => table.columns[column]!.name)
    .filter((name) => !wanted.includes(nameKey(name)));
  return names.length > 0 ? { ...settings, exclude: [...new Set([...exclude, ...names])] } : settings;
}

export function cohortRivals(
  { table, groups, diagnoses }: Cohort,
  pairs: readonly Pair[],
  settings: DeriveSettings,
): Rivals {
  const rowsOf = (name: string): number[] => {
    const { code } = groups.find((group) => group.name === name)!;
    return [...table.rows.keys()].filter((row) => diagnoses.ofRow[row]!.includes(code));
  };
  const columns = diagnosisColumns(table, settings.diagnosis);
  return readRivals({ table, diagnosisColumns: columns, groups, pairs, rowsOf, labels: settings.labels }, settings);
}

export function compareDerived(
  derived: readonly Derived[],
  model: Model,
  rivals: Rivals,
  settings: DeriveSettings,
): Comparison[] {
  return derived.flatMap((one, at) => {
    if (!rivals.of.get(one.pair.name)?.length) return [];
    // The model's own curve was fitted to these very scores.
    const found = unseenLogRatios(one, settings);
    const own = indexContender(model.indices[at]!, one.unseen.crss);
    own.odds = 'reason' in found ? { kind: 'none', ...found } : { kind: 'ratio', values: found.logRatios };
    const { seed, resamples } = settings;
    const leastMargin = one.unseen.source === 'out-of-fold' ? marginOverFolds(one) : undefined;
    return compare(one.pair, own, one.pair.validation, rivals, { seed, resamples, leastMargin });
  });
}

/** Out-of-fold scores are not independent, as DeLong's test assumes. So the difference is taken again in every fold. */
function marginOverFolds({ pair, unseen, crossValidation }: Derived): (scoreOf: (row: number) => number) => number {
  return (scoreOf) => {
    const other = Float64Array.from(pair.all.rows, (row) => scoreOf(row));
    const byFold = aucDifferences(crossValidation, pair.all, (repeat) => [unseen.byRepeat[repeat]!, other]);
    return byFold.length < 2 ? 0 : correctedMargin(byFold, crossValidation.folds, 0.95);
  };
}
