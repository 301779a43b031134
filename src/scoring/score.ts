import { type Data, toTable } from '../data/table.js';
import { parseModel } from '../model/parse.js';
import type { Model } from '../model/schema.js';
import type { ScoreOptions } from './options.js';
import { createScorer, type IndexInUse, type PatientScore, type Scorer } from './scorer.js';

/** How many results have each kind of status. */
export interface ScoreCounts {
  rows: number;
  scored: number;
  /** By the word before the colon in `status`, each with the first such result. */
  unscored: { kind: string; count: number; row: number; status: string }[];
  /** Scored although some validity rule could not be checked. */
  unchecked: number;
  withCaution: number;
}

export interface ScoreResult {
  model: string;
  notices: string[];
  indices: IndexInUse[];
  /** One for each row and index. */
  results: PatientScore[];
  counts: ScoreCounts;
}

/** Scores each row on a model's indices. A row that cannot be scored gets a status with the reason. */
export function score(model: Model, data: Data, options?: ScoreOptions): ScoreResult {
  const [checked, table] = [parseModel(model), toTable(data)];
  const scorer = createScorer(checked, table, options);
  const result = { ...emptyResult(checked, scorer), results: scorer.score(table) };
  addCounts(result.counts, table.rows.length, result.results);
  return result;
}

export function emptyResult({ name, notices }: Model, { indices }: Scorer): ScoreResult {
  return {
    model: name,
    notices,
    indices,
    results: [],
    counts: { rows: 0, scored: 0, unscored: [], unchecked: 0, withCaution: 0 },
  };
}

/** Adds one part of a file to the counts. */
export function addCounts(counts: ScoreCounts, rows: number, results: readonly PatientScore[]): void {
  counts.rows += rows;
  for (const { status, row, validity, caution } of results) {
    if (status === 'scored') {
      counts.scored++;
      if (validity !== null && validity !== 'valid') counts.unchecked++;
      if (caution !== null) counts.withCaution++;
      continue;
    }
    const known = counts.unscored.find(({ kind }) => status.startsWith(kind));
    if (known) known.count++;
    else counts.unscored.push({ kind: status.slice(0, status.indexOf(':')), count: 1, row, status });
  }
}
