import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey, suggestion } from '../core/names.js';
import { option } from '../core/options.js';
import { listOf, text } from '../core/values.js';
import { quoted } from '../core/wording.js';
import { categoryColumn } from './categories.js';
import { findColumn, type Table } from './table.js';

export const positiveOption = option('lines', v.optional(v.union([text(), listOf(text())], 'a label, or COL=LABEL')), {
  label: 'Positive value',
  help: 'The value that means positive, as LABEL or COL=LABEL. Not needed for 1/0, yes/no, pos/neg, +/- or true/false.',
  formHelp: 'Which value means that the condition is present, or that the test is positive.',
  placeholder: 'COL=LABEL',
});

/** A value that the user calls positive: in one column, or wherever it is found. */
export interface Positive {
  column?: number;
  label: string;
}

/** `isKnown` vouches for a label that holds `=`, though its column has more than two values. */
export function parsePositive(
  table: Table,
  positive: string | readonly string[] = [],
  isKnown?: (label: string) => boolean,
): Positive[] {
  return [positive].flat().flatMap((entry): Positive[] => {
    if (!entry.includes('=') || isKnown?.(entry)) return [{ label: entry }];
    const several = entry.split(',').map((part) => forColumn(table, part));
    if (several.every((part) => part !== undefined)) return several;
    const one = forColumn(table, entry);
    if (one) return [one];
    // A label may hold the sign itself, as ">=10" and "2=Severe" do.
    if (isResultSomewhere(table, entry)) return [{ label: entry }];
    const name = entry.slice(0, entry.indexOf('='));
    const names = table.columns.map((column) => column.name);
    const problem = message`${mention('positive')} names the column ${quoted(name)}, but there is none. ${suggestion(name, names)}`;
    throw new InputError(problem, { file: table.source, option: 'positive' });
  });
}

function forColumn(table: Table, entry: string): Positive | undefined {
  for (const { index } of entry.matchAll(/=/g)) {
    const column = findColumn(table, entry.slice(0, index));
    if (column !== undefined) return { column, label: entry.slice(index + 1) };
  }
  return undefined;
}

/** Whether some column with at most two values holds this one, as a label or as a code. */
export function isResultSomewhere(table: Table, label: string): boolean {
  const key = nameKey(label);
  return table.columns.some((_, column) => {
    const cells = new Set(table.rows.map((row) => row[column]));
    // A few more than two, to allow for spellings and missing marks.
    if (cells.size > 20) return false;
    const { levels } = categoryColumn(
      { ...table, rows: [...cells].map((cell) => [cell]), columns: [table.columns[column]!] },
      0,
    );
    const spellings = [...levels.map((level) => level.name), ...cells];
    return levels.length <= 2 && spellings.some((spelling) => nameKey(String(spelling)) === key);
  });
}
