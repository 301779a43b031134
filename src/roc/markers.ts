import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import { requireColumns } from '../data/column-list.js';
import { numberColumn } from '../data/numbers.js';
import type { Positive } from '../data/positive.js';
import { placeIn, type Table } from '../data/table.js';
import { readGrades } from './grades.js';
import type { RocSettings } from './options.js';
import type { Outcome } from './outcome.js';

export interface Marker {
  name: string;
  /** -1 where lower means positive. */
  sign: 1 | -1;
  /** Each row's value times `sign`, or NaN. */
  scores: Float64Array;
  /** The cut that the user fixed in advance. */
  cut?: number;
  /** For a marker in words, the word for each value from 0. */
  grades?: readonly string[];
}

export function readMarkers(table: Table, outcome: Outcome, positive: Positive[], settings: RocSettings): Marker[] {
  const columns = [...new Set(requireColumns(table, settings.markers, 'markers'))];
  const markersNamed = (names: readonly string[], option: string): number[] =>
    requireColumns(table, names, option).map((column) => {
      if (columns.includes(column)) return column;
      const problem = message`${mention(option)} names ${quoted(table.columns[column]!.name)}, which is not among ${mention('markers')}. Add it there too.`;
      throw new InputError(problem, { option });
    });
  const lower = new Set(markersNamed(settings.lower ?? [], 'lower'));
  const cuts = new Map(
    Object.entries(settings.cut ?? {}).flatMap(([name, cut]) =>
      markersNamed([name], 'cut').map((at) => [at, cut] as const),
    ),
  );
  return columns.map((column) => {
    const [name, place] = [table.columns[column]!.name, { ...placeIn(table, column), option: 'markers' }];
    if (name === outcome.column)
      throw new InputError(message`The outcome cannot be its own marker. Take it out of ${mention('markers')}.`, place);
    const sign = lower.has(column) ? -1 : 1;
    const labels = positive.flatMap((entry) => (entry.column === column ? [entry.label] : []));
    const { scores: values = numberColumn(table, column), grades } =
      readGrades(table, column, labels, settings.order) ?? {};
    const scores = values.map((value) => sign * value);
    // Squares of the values are taken, and must stay finite.
    const huge = scores.findIndex((score) => Math.abs(score) >= 1e100);
    if (huge >= 0)
      throw new InputError(
        message`The value is too large to be a measurement. Correct it, or declare it missing with ${mention('na')}.`,
        placeIn(table, column, huge),
      );
    const hasBoth = scores.some((score, row) => outcome.codes[row]! >= 0 && !Number.isNaN(score));
    if (table.reading?.origin === 'REDCap' && !hasBoth && !scores.every(Number.isNaN))
      throw new InputError(
        message`No row has both it and the outcome, as REDCap puts each event and each repeat on a row of its own. For a repeated instrument, choose one with ${mention('instance')}. For separate events, put both on one row first.`,
        place,
      );
    for (const [code, label] of [outcome.negative, outcome.positive].entries()) {
      if (!scores.some((score, row) => outcome.codes[row] === code && !Number.isNaN(score)))
        throw new InputError(
          message`It is empty in every row whose outcome is ${quoted(label)}. Take it out of ${mention('markers')}.`,
          place,
        );
    }
    // A test with two results has its one cut fixed in advance.
    const cut = cuts.get(column) ?? (grades?.length === 2 ? Number(sign > 0) : undefined);
    return { name, sign, scores, cut, grades };
  });
}
