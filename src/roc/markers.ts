import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import { binaryColumn } from '../data/binary.js';
import { cellLabel } from '../data/cells.js';
import { numberColumn } from '../data/numbers.js';
import { placeIn, requireColumn, type Table } from '../data/table.js';
import type { RocSettings } from './options.js';

export interface Outcome {
  column: string;
  positive: string;
  negative: string;
  /** 1, 0, or -1 where it is missing. */
  codes: Int8Array;
}

export interface Marker {
  name: string;
  /** -1 where lower means positive. */
  sign: 1 | -1;
  /** Each row's value times `sign`, or NaN. */
  scores: Float64Array;
  /** The cut that the user fixed in advance. */
  cut?: number;
}

export function readOutcome(table: Table, settings: RocSettings): Outcome {
  const column = requireColumn(table, settings.outcome, 'outcome');
  const codes = binaryColumn(table, column, settings.positive);
  const [negative, positive] = [0, 1].map((code) => {
    const cells = table.rows[codes.indexOf(code)];
    if (cells) return cellLabel(cells[column], table.columns[column]!)!;
    const problem = `No row is ${code ? 'positive' : 'negative'}. A ROC curve needs patients with and without the condition.`;
    throw new InputError(problem, { ...placeIn(table, column), option: 'outcome' });
  });
  return { column: table.columns[column]!.name, positive: positive!, negative: negative!, codes };
}

export function readMarkers(table: Table, outcome: Outcome, settings: RocSettings): Marker[] {
  const columns = [...new Set(settings.markers.map((name) => requireColumn(table, name, 'markers')))];
  const markerNamed = (name: string, option: string): number => {
    const column = requireColumn(table, name, option);
    if (columns.includes(column)) return column;
    throw new InputError(
      message`${mention(option)} names ${quoted(name)}, which is not among ${mention('markers')}. Add it there too.`,
      {
        option,
      },
    );
  };
  const lower = new Set(settings.lower?.map((name) => markerNamed(name, 'lower')));
  const cuts = new Map(Object.entries(settings.cut ?? {}).map(([name, cut]) => [markerNamed(name, 'cut'), cut]));
  return columns.map((column) => {
    const [name, place] = [table.columns[column]!.name, { ...placeIn(table, column), option: 'markers' }];
    if (name === outcome.column)
      throw new InputError(message`The outcome cannot be its own marker. Take it out of ${mention('markers')}.`, place);
    const sign = lower.has(column) ? -1 : 1;
    const scores = numberColumn(table, column).map((value) => sign * value);
    // Squares of the values are taken, and must stay finite.
    const huge = scores.findIndex((score) => Math.abs(score) >= 1e100);
    if (huge >= 0)
      throw new InputError(
        message`The value is too large to be a measurement. Correct it, or declare it missing with ${mention('na')}.`,
        placeIn(table, column, huge),
      );
    for (const [code, label] of [outcome.negative, outcome.positive].entries()) {
      if (!scores.some((score, row) => outcome.codes[row] === code && !Number.isNaN(score)))
        throw new InputError(
          message`It is empty in every row whose outcome is ${quoted(label)}. Take it out of ${mention('markers')}.`,
          place,
        );
    }
    return { name, sign, scores, cut: cuts.get(column) };
  });
}
