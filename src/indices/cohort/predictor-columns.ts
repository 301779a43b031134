import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { listed } from '../../core/wording.js';
import { cellNumber } from '../../data/cells.js';
import { columnType } from '../../data/column-type.js';
import { isIdentifier } from '../../data/identifiers.js';
import { matchColumn } from '../../data/match-column.js';
import { placeIn, requireColumn, type Table } from '../../data/table.js';
import type { Instrument } from '../../model/instrument.js';
import type { Scale } from '../../model/schema.js';
import type { DeriveSettings } from '../options.js';

export interface LeftOut {
  column: string;
  reason: string;
}

export interface PredictorColumn {
  column: number;
  isText: boolean;
  /** The instrument's description of it. */
  scale?: Scale;
}

/** Decides which columns are offered to the fitter. `roles` says what the columns with another job are. */
export function predictorColumns(
  table: Table,
  { predictors, exclude = [] }: DeriveSettings,
  instrument: Instrument | undefined,
  roles: ReadonlyMap<number, string>,
): { chosen: PredictorColumn[]; leftOut: LeftOut[] } {
  const matches =
    instrument?.scales.map(
      (scale) => [matchColumn(table, scale.name, scale.aliases, true, scale.unit), scale] as const,
    ) ?? [];
  const scales = new Map(matches.filter(([column]) => column !== undefined));
  if (instrument && scales.size === 0) {
    const names = listed(
      instrument.scales.map(({ name }) => name),
      5,
    );
    throw new InputError(
      message`No column is named as a scale of ${instrument.name} (${names}). Rename them with ${mention('map')}.`,
      {
        file: table.source,
        option: 'instrument',
      },
    );
  }
  const find = (name: string, option: string): number =>
    (instrument && matchColumn(table, name, [], true)) ?? requireColumn(table, name, option);
  const named = predictors && new Set(predictors.map((name) => find(name, 'predictors')));
  const excluded = new Set(exclude.map((name) => find(name, 'exclude')));

  const chosen: PredictorColumn[] = [];
  const leftOut = matches.flatMap(([column, { name }]) =>
    column === undefined && !named ? [{ column: name, reason: 'not in the file' }] : [],
  );
  for (const [column, { name }] of table.columns.entries()) {
    const scale = scales.get(column);
    const unwanted = named
      ? !named.has(column) && 'not named as a predictor'
      : instrument && !scale && `not a scale of ${instrument.name}`;
    // A validity scale may predict, if the user says so; the diagnosis, id, split and fold may not.
    const role = named?.has(column) && roles.get(column) === validityScale ? undefined : roles.get(column);
    const reason =
      role ?? (excluded.has(column) ? 'excluded' : unwanted || (scale ? undefined : unfit(table, column, !!named)));
    if (named?.has(column) && reason !== undefined && reason !== 'excluded' && reason !== 'empty') {
      throw new InputError(`It cannot be a predictor, as it is ${reason}.`, {
        ...placeIn(table, column),
        option: 'predictors',
      });
    }
    if (reason === undefined)
      chosen.push({ column, scale, isText: !!named && !scale && columnType(table, column) === 'text' });
    else leftOut.push({ column: name, reason });
  }
  return { chosen, leftOut };
}

export const validityScale = 'a validity scale';

function unfit(table: Table, column: number, isNamed: boolean): string | undefined {
  const type = columnType(table, column);
  if (type === 'empty') return 'empty';
  // Numbers such as incomes of about 43,000 look like Excel's dates, and the user knows better.
  const isNumeric = (): boolean =>
    table.rows.every((cells) => cellNumber(cells[column], table.decimalMark) !== undefined);
  if (type === 'date' && !(isNamed && isNumeric())) return 'a date';
  if (isNamed) return undefined;
  if (isIdentifier(table, column)) return 'an id';
  // A ward or a medication would leak the diagnosis.
  return type === 'text' ? 'text, which enters only when named as a predictor' : undefined;
}
