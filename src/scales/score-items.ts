// Scoring a whole file's items. Unlike `score`, it stops at a faulty cell, which would bear on every figure.
import { InputError } from '../core/errors.js';
import { placeIn, rowNumber, type Table } from '../data/table.js';
import type { Scale } from '../model/inputs.js';
import { withAdvice } from '../scoring/checks.js';
import { gapsIn, type InputReader, inputReader } from '../scoring/read-input.js';
import { type Reliability, reliability } from './reliability.js';

export interface ScaleColumn {
  scale: Scale;
  reader: InputReader;
  /** For every row; NaN where there is no score. */
  scores: Float64Array;
}

/** Undefined where the file has neither the scale nor its items. */
export function scaleColumn(table: Table, scale: Scale): ScaleColumn | undefined {
  const reader = inputReader(scale, table, true);
  if (!reader) return undefined;
  const scores = Float64Array.from(table.rows, (cells, row) => {
    const score = reader.read(cells, table);
    if (typeof score === 'number') return score;
    if (score.kind === 'incomplete') return Number.NaN;
    const column = reader.items?.find(({ read }) => typeof read(cells, table) !== 'number')?.column ?? reader.column;
    throw new InputError(
      withAdvice(score),
      column === undefined ? { file: table.source, row: rowNumber(table, row) } : placeIn(table, column, row),
    );
  });
  return { scale, reader, scores };
}

/** The table with a column for each scale whose items it has. */
export function withScaleScores(table: Table, scales: readonly Scale[]): { table: Table; scored: ScaleColumn[] } {
  const scored = scales
    .flatMap((scale) => (scale.itemKey && scaleColumn(table, scale)) || [])
    .filter(({ reader }) => reader.items);
  return { table: withScoreColumns(table, scored), scored };
}

/** Scores go in the scale's own column, or else in a new one at the end. */
export function withScoreColumns(table: Table, scored: readonly ScaleColumn[]): Table {
  if (scored.length === 0) return table;
  const columns = [...table.columns];
  const places = scored.map(({ scale, reader }) => reader.column ?? columns.push({ name: scale.name }) - 1);
  const rows = table.rows.map((cells, row) => {
    const whole = [...cells];
    for (const [at, { scores }] of scored.entries())
      whole[places[at]!] = Number.isNaN(scores[row]) ? null : scores[row];
    return whole;
  });
  return { ...table, columns, rows };
}

export function itemColumns(scored: readonly ScaleColumn[]): number[] {
  return scored.flatMap(({ reader }) => reader.items?.map(({ column }) => column) ?? []);
}

/** In some rows of the table that the scale was read from. */
export function reliabilityOf({ reader }: ScaleColumn, table: Table, rows: readonly number[]): Reliability | undefined {
  const points = reader.items?.map(({ read }) =>
    Float64Array.from(rows, (row) => read(table.rows[row]!, table) as number),
  );
  return points && reliability(points);
}

/** How a scale's items were scored, over all of a file's rows. */
export interface ItemScoring {
  name: string;
  prorated: number;
  unscored: number;
  /** The items that seem keyed backwards. */
  backwards: string[];
}

export function itemScoringOf(column: ScaleColumn, table: Table): ItemScoring {
  const { scale, reader, scores } = column;
  const { items } = reliabilityOf(column, table, [...scores.keys()])!;
  return {
    name: scale.name,
    prorated: table.rows.filter((cells, row) => !Number.isNaN(scores[row]) && gapsIn(reader, cells, table) > 0).length,
    unscored: scores.filter(Number.isNaN).length,
    backwards: reader
      .items!.filter((_, at) => items[at]!.seemsBackwards)
      .map(({ column }) => table.columns[column]!.name),
  };
}
