import { type Data, toTable } from '../data/table.js';
import { noticeTexts } from '../model/notices.js';
import { parseModel } from '../model/parse.js';
import type { Model } from '../model/schema.js';
import type { Differential, DifferentialInUse } from './differential.js';
import type { ScoreOptions } from './options.js';
import { type IndexInUse, type PatientScore, type ScoredPart, type Scorer, scorerFor } from './scorer.js';

/** How many results have each kind of status. */
export interface ScoreCounts {
  rows: number;
  scored: number;
  /** By the kind of fault, each with the first such result. */
  unscored: { kind: string; count: number; row: number; status: string }[];
  /** Scored although some validity rule could not be checked. */
  unchecked: number;
  withCaution: number;
  /** Where there is a differential: the rows that got one, and how many of those were atypical or not fully checked. */
  differential?: { ranked: number; atypical: number; unchecked: number };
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
  /** With three or more diagnoses, unless one pair was chosen. `showPairs` is the option `pairs`. */
  differential?: DifferentialInUse & { showPairs: boolean };
  /** With `differential`, one for each row. */
  differentials?: Differential[];
  /** Whether the model withholds its differential until `validate` has localized it. */
  differentialWithheld?: true;
  counts: ScoreCounts;
}

/**
 * Scores each row on a model's indices: the raw score, its clinically referenced standard score (Menton,
 * doi:10.1177/1073191120978797) and, given base rates, the probability of each diagnosis. No score is imputed: a row that
 * cannot be scored gets a status with the reason. With three or more diagnoses, `differentials` ranks them for each row
 * (Price, Knerr, Personnaz and Dreyfus 1994).
 *
 * @example
 * const { results } = score(mmpi2rf, [{ id: 'A', RC6: 6, SFD: 0, ACT: 4 }], { index: 'SvB', rbr: 0.4 });
 * console.log(results[0].label, results[0].probability);
 */
export function score(model: Model, data: Data, options?: ScoreOptions): ScoreResult {
  const [checked, table] = [parseModel(model), toTable(data)];
  const scorer = scorerFor(checked, table, options);
  const [result, part] = [emptyResult(checked, scorer, options), scorer.scoreAndRank(table)];
  addCounts(result.counts, table.rows.length, part);
  return { ...result, ...(result.differential ? part : { results: part.results }) };
}

export function emptyResult(
  model: Model,
  { indices, differential, idColumn, keptColumns }: Scorer,
  options?: ScoreOptions,
): ScoreResult {
  return {
    model: model.name,
    notices: noticeTexts(model),
    indices,
    idColumn,
    keptColumns,
    results: [],
    ...(differential && { differential: { ...differential, showPairs: options?.pairs === true }, differentials: [] }),
    ...(model.differential?.kind === 'withheld' && indices.length > 1 && { differentialWithheld: true }),
    counts: {
      rows: 0,
      scored: 0,
      unscored: [],
      unchecked: 0,
      withCaution: 0,
      ...(differential && { differential: { ranked: 0, atypical: 0, unchecked: 0 } }),
    },
  };
}

/** Adds one part of a file to the counts. */
export function addCounts(counts: ScoreCounts, rows: number, { results, differentials }: ScoredPart): void {
  counts.rows += rows;
  for (const { fault, atypical, validity } of differentials) {
    if (fault) continue;
    counts.differential!.ranked++;
    if (atypical) counts.differential!.atypical++;
    if (validity !== null && validity !== 'valid') counts.differential!.unchecked++;
  }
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
