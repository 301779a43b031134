// Columns of the file as scores to compare with.
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { quoted } from '../../core/wording.js';
import { requireColumns } from '../../data/column-list.js';
import type { Grades } from '../../data/grades.js';
import { notationOf } from '../../data/notation.js';
import { numberColumn } from '../../data/numbers.js';
import { placeIn, type Table } from '../../data/table.js';
import { printedLogOdds } from '../../probability/log-odds.js';
import { readGrades } from '../../roc/grades.js';
import type { Contender } from './contender.js';
import type { AgainstSettings } from './options.js';

export function columnContenders(table: Table, columns: readonly number[], settings: AgainstSettings): Contender[] {
  const [lower, risks] = (['lower', 'risks'] as const).map((option) => {
    const named = requireColumns(table, settings[option] ?? [], option);
    const stray = named.find((column) => !columns.includes(column));
    if (stray === undefined) return named;
    const problem = message`${mention(option)} names ${quoted(table.columns[stray]!.name)}, which is not among ${mention('against')}. Add it there too.`;
    throw new InputError(problem, { option });
  });
  return columns.map((column): Contender => {
    const { name } = table.columns[column]!;
    const { scores: values = numberColumn(table, column), grades } = gradesOf(table, column) ?? {};
    const [isLower, isRisk] = [lower!.includes(column), risks!.includes(column)];
    return {
      name,
      keys: [name],
      values,
      grades,
      sign: isLower ? -1 : isRisk ? 1 : undefined,
      odds: isRisk
        ? { kind: 'risk', values: riskLogOdds(table, column, values) }
        : { kind: 'none', reason: 'a column has no probabilities' },
      groups: null,
      notices: [],
      seemsReused: false,
    };
  });
}

function gradesOf(table: Table, column: number): Grades | undefined {
  try {
    return readGrades(table, column, [], undefined);
  } catch (error) {
    if (!(error instanceof InputError && error.place.option === 'order')) throw error;
    const order = mention('roles', { [table.columns[column]!.name]: 'LOW<MIDDLE<HIGH' });
    throw new InputError(message`Its values are words in no known order. To compare with it, give one: ${order}.`, {
      ...placeIn(table, column),
      option: 'against',
    });
  }
}

function riskLogOdds(table: Table, column: number, values: Float64Array): Float64Array {
  const unit = table.columns[column]!.unit ?? notationOf(table, column).unit;
  const above = values.filter((value) => value > 1).length;
  // One slip among shares must not turn them all into percentages.
  const isPercent = unit === '%' || above > values.filter((value) => value >= 0).length / 10;
  const whole = isPercent ? 100 : 1;
  const row = values.findIndex((value) => value < 0 || value > whole);
  if (row >= 0)
    throw new InputError(
      `A risk lies between 0 and ${whole}, to judge by the rest of this column. Correct it, or write % after every percentage.`,
      { ...placeIn(table, column, row), option: 'risks' },
    );
  return values.map((value) => printedLogOdds(value / whole));
}
