import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { naturalOrder } from '../core/names.js';
import { settleOptions } from '../core/options.js';
import { listed } from '../core/wording.js';
import { patientColumn } from '../data/roles/id.js';
import { type Data, requireColumn, rowNumber, type Table, toTable } from '../data/table.js';
import { type GivenInstrument, type Instrument, resolveInstrument } from '../model/instrument.js';
import { itemsOf } from '../model/scale-key.js';
import { mean, standardDeviation } from '../numeric/summary.js';
import { withAdvice } from '../scoring/checks.js';
import { validityOf } from '../scoring/protocol.js';
import { gapsIn } from '../scoring/read-input.js';
import { keptValue } from '../scoring/scorer.js';
import { validityScreen } from '../scoring/validity.js';
import { type NormScores, normScores } from './norms.js';
import { instrumentArgument, type ScalesOptions, scalesOptions } from './options.js';
import type { ItemFigures, Reliability } from './reliability.js';
import { itemColumns, reliabilityOf, type ScaleColumn, scaleColumn } from './score-items.js';

export interface ItemResult extends ItemFigures {
  name: string;
  reversed: boolean;
}

/** One scale. Its `mean`, `sd`, `alpha` and `items` leave out invalid protocols. */
export interface ScaleResult {
  name: string;
  label: string | null;
  /** How its items were combined. Null where the file gave the scores themselves. */
  score: 'sum' | 'mean' | null;
  /** One for each row. Null where too few items were answered. */
  scores: (number | null)[];
  /** For each row, how many items were unanswered. */
  gaps: number[];
  norms: NormScores[];
  /** How many rows have a score, and how many of those had gaps. */
  scored: number;
  prorated: number;
  mean: number | null;
  sd: number | null;
  alpha: Reliability['alpha'];
  items: ItemResult[];
}

export interface ScalesResult {
  instrument: string;
  source: string | null;
  idColumn: string | null;
  keptColumns: string[];
  /** `validity` is `valid`, `invalid`, or what was not checked; null where the instrument has no validity rules. */
  rows: { id: string; row: number; kept: (string | number | null)[]; validity: string | null }[];
  scales: ScaleResult[];
  /** The scales of which the file has neither items nor scores. */
  absent: string[];
}

/**
 * Scores an instrument's scales from item responses, on its norms where it has them, with Cronbach's alpha and each
 * item's correlation with the rest of its scale.
 *
 * @param instrument A sheet from `readTable`, or a description.
 * @param data One row for each patient, with a column for each item.
 * @throws {InputError} At an answer that the instrument does not allow, or a scale score that its items contradict.
 * @see Cronbach, Psychometrika, doi:10.1007/BF02310555
 * @example
 * const mood = { name: 'Mood', scales: [{ name: 'LOW', items: 'q1:q3', reversed: 'q2', answers: '0 to 3' }] };
 * scales(mood, [{ q1: 2, q2: 0, q3: 1 }]).scales[0].scores; // [6]
 */
export function scales(instrument: GivenInstrument, data: Data, options?: ScalesOptions): ScalesResult {
  const given = settleOptions({ instrument: instrumentArgument }, { instrument }).instrument;
  const [resolved, table, settings] = [resolveInstrument(given), toTable(data), settleOptions(scalesOptions, options)];
  const found = resolved.scales.flatMap((scale) => scaleColumn(table, scale) ?? []);
  requireWork(resolved, found, table);
  const measured = [...found.map(({ reader }) => reader.column), ...itemColumns(found)];
  const id = settings.id === undefined ? patientColumn(table, measured) : requireColumn(table, settings.id, 'id');
  const keep = (settings.keep ?? []).map((name) => requireColumn(table, name, 'keep'));
  const screen = validityScreen(resolved.validity, table, true);
  const rows = table.rows.map((cells, at) => {
    const [screening, row] = [screen(cells), rowNumber(table, at)];
    if (screening.fault) throw new InputError(withAdvice(screening.fault), { file: table.source, row });
    return {
      id: id === undefined ? '' : String(cells[id] ?? ''),
      row,
      kept: keep.map((column) => keptValue(table, at, column)),
      validity: validityOf(screening, resolved.validity.length),
    };
  });
  const valid = [...rows.keys()].filter((at) => rows[at]!.validity !== 'invalid');
  return {
    instrument: resolved.name,
    source: table.source ?? null,
    idColumn: id === undefined ? null : table.columns[id]!.name,
    keptColumns: keep.map((column) => table.columns[column]!.name),
    rows,
    scales: found.map((column) => scaleResult(column, table, valid, resolved)),
    absent: resolved.scales.filter((scale) => !found.some((own) => own.scale === scale)).map(({ name }) => name),
  };
}

function requireWork({ name, scales, norms }: Instrument, found: readonly ScaleColumn[], table: Table): void {
  if (found.some(({ scale, reader }) => reader.items || norms.get(scale.name)!.length > 0)) return;
  const items = scales.flatMap(({ itemKey }) => itemsOf(itemKey));
  const wanted = items.length > 0 ? items : [...norms].flatMap(([scale, own]) => (own.length > 0 ? scale : []));
  if (wanted.length === 0)
    throw new InputError(
      `There is nothing to score: ${name} gives no items and no norms. Describe them in a sheet of your own.`,
      { option: 'instrument' },
    );
  throw new InputError(
    message`No scale can be scored: the file lacks the columns of ${name} (${listed(wanted, 6)}). If it has other names for them, use ${mention('map')}.`,
    { file: table.source, option: 'map' },
  );
}

function scaleResult(column: ScaleColumn, table: Table, valid: number[], { norms }: Instrument): ScaleResult {
  const { scale, reader, scores } = column;
  const { name, label = null, itemKey } = scale;
  const items = reader.items ?? [];
  const figures = reliabilityOf(column, table, valid);
  const gaps = table.rows.map((cells) => gapsIn(reader, cells, table));
  const hasScore = (row: number): boolean => !Number.isNaN(scores[row]);
  const sound = valid.filter(hasScore).map((row) => scores[row]!);
  return {
    name,
    label,
    score: reader.items ? itemKey!.score : null,
    scores: Array.from(scores, (score, row) => (hasScore(row) ? score : null)),
    gaps,
    norms: normScores(table, name, scores, norms.get(name)!),
    scored: gaps.filter((_, row) => hasScore(row)).length,
    prorated: gaps.filter((count, row) => count > 0 && hasScore(row)).length,
    mean: sound.length > 0 ? mean(sound) : null,
    sd: sound.length > 1 ? standardDeviation(sound) : null,
    alpha: figures?.alpha ?? null,
    items: items
      .map((item, at) => ({
        name: table.columns[item.column]!.name,
        reversed: item.set.reversed ?? false,
        ...figures!.items[at]!,
      }))
      .sort((a, b) => naturalOrder(a.name, b.name)),
  };
}
