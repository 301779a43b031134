import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { categoryColumn } from './categories.js';
import { placeIn, type Table } from './table.js';

/** A column of words, as their places in an order. */
export interface Grades {
  /** Each row's position in `grades`, or NaN where it is missing. */
  scores: Float64Array;
  grades: readonly string[];
}

export function gradesInOrder(table: Table, column: number, grades: readonly string[]): Grades {
  const { levels, codes } = categoryColumn(table, column);
  const keys = grades.map(nameKey);
  const twice = grades.find((_, at) => keys.indexOf(keys[at]!) < at);
  if (twice) throw new InputError(message`${mention('order')} names ${quoted(twice)} twice.`, { option: 'order' });
  const places = levels.map(({ name }, level) => {
    const place = keys.indexOf(nameKey(name));
    if (place >= 0) return place;
    const problem = message`${quoted(name)} is not in ${mention('order')}. Add it there, or declare it missing with ${mention('na')}.`;
    throw new InputError(problem, { ...placeIn(table, column, codes.indexOf(level)), option: 'order' });
  });
  return { scores: Float64Array.from(codes, (code) => places[code] ?? Number.NaN), grades };
}
