import { type Data, toTable } from '../data/table.js';
import { noticeTexts } from '../model/notices.js';
import { parseModel } from '../model/parse.js';
import type { Model } from '../model/schema.js';
import type { ScoreOptions } from './options.js';
import { type IndexInUse, type PatientScore, type Scorer, scorerFor } from './scorer.js';

/** How many results have each kind of status. */
export interface ScoreCounts {
  rows: number;
  scored: number;
  /** By the kind of fault, each with the first such result. */
  unscored: { kind: string; count: number; row: number; status: string }[];
  /** Scored although some validity rule could not be checked. */
  unchecked: number;
  withCaution: number;
}

export interface ScoreResult {
  model: string;
  notices: string[];
  indices: IndexInUse[];
  /** The column that gives each result's `id`, if any does. */
  idColumn: string | null;
  /** The names of the columns in each result's `kept`. */
  keptColumns: string[];
  /** One for each row and index. */
  results: PatientScore[];
  counts: ScoreCounts;
}

/**
 * Scores each row on a model's indices: the raw score, its clinically referenced standard score (Menton,
 * doi:10.1177/1073191120978797) and, given base rates, the probability of each diagnosis. Nothing is imputed: a row that
 * cannot be scored gets a status with the reason.
 *
 * @example
 * const { results } = score(mmpi2rf, [{ id: 'A', RC6: 6, SFD: 0, ACT: 4 }], { index: 'SvB', rbr: 0.4 });
 * console.log(results[0].label, results[0].probability);
 */
export function score(model: Model, data: Data, options?: ScoreOptions): ScoreResult {
  const [checked, table] = [parseModel(model), toTable(data)];
  const scorer = scorerFor(checked, table, options);
  const result = { ...emptyResult(checked, scorer), results: scorer.score(table) };
  addCounts(result.counts, table.rows.length, result.results);
  return result;
}

export function emptyResult(model: Model, { indices, idColumn, keptColumns }: Scorer): ScoreResult {
  return {
    model: model.name,
    notices: noticeTexts(model),
    indices,
    idColumn,
    keptColumns,
    results: [],
    counts: { rows: 0, scored: 0, unscored: [], unchecked: 0, withCaution: 0 },
  };
}

/** Adds one part of a file to the counts. */
export function addCounts(counts: ScoreCounts, rows: number, results: readonly PatientScore[]): void {
  counts.rows += rows;
  for (const { status, fault, row, validity, caution } of results) {
    if (!fault) {
      counts.scored++;
      if (validity !== null && validity !== 'valid') counts.unchecked++;
      if (caution !== null) counts.withCaution++;
      continue;
    }
    const known = counts.unscored.find(({ kind }) => kind === fault.kind);
    if (known) known.count++;
    else counts.unscored.push({ kind: fault.kind, count: 1, row, status });
  }
}
