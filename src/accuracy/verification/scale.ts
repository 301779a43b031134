import { InputError } from '../../core/errors.js';
import { type Message, mention, message } from '../../core/message.js';
import { listed, quoted } from '../../core/wording.js';
import { binaryColumn } from '../../data/binary.js';
import { categoryColumn } from '../../data/categories.js';
import { columnType } from '../../data/column-type.js';
import { gradesInOrder } from '../../data/grades.js';
import { numberColumn } from '../../data/numbers.js';
import { parsePositive } from '../../data/positive.js';
import { placeIn, type Table } from '../../data/table.js';
import type { VerificationSettings } from './options.js';

/** A test's results as scores that rise with disease. */
export interface Scale {
  /** One for each row; NaN where the result is missing. */
  scores: Float64Array;
  /** Turns a score back into the user's number, and that number into a score. */
  sign: 1 | -1;
  /** For a test in words, the word for each score. */
  grades?: readonly string[];
}

export function readScale(table: Table, column: number, settings: VerificationSettings): Scale {
  const { order, cut, lower, positive } = settings;
  const refuse = (problem: Message, option: string): InputError =>
    new InputError(problem, { ...placeIn(table, column), option });
  const namesPositive = parsePositive(table, positive).some((entry) => entry.column === column);
  if (namesPositive && (order || cut || lower))
    throw refuse(
      message`${mention('positive')} is for a test with two values, and ${mention('cut')}, ${mention('lower')} and ${mention('order')} are for a score or grade. Give one kind.`,
      'positive',
    );
  if (order) {
    if (cut || lower)
      throw refuse(
        message`With ${mention('order')}, every grade is a cut and the last is the most abnormal. Leave out ${mention('cut')} and ${mention('lower')}.`,
        'order',
      );
    return { ...gradesInOrder(table, column, order), sign: 1 };
  }
  const numeric = columnType(table, column) === 'number';
  if ((cut || lower) && !numeric)
    throw refuse(
      message`${mention('cut')} and ${mention('lower')} need a test in numbers. For words, use ${mention('positive')} or ${mention('order')}.`,
      cut ? 'cut' : 'lower',
    );
  if (cut || lower || (numeric && hasThreeValues(numberColumn(table, column)))) {
    const values = numberColumn(table, column);
    if (namesPositive)
      throw refuse(
        message`It has more than two values, so ${mention('positive')} cannot say which are positive. Use ${mention('cut')}, or declare a code missing with ${mention('na')}.`,
        'positive',
      );
    const sign = lower ? -1 : 1;
    return { scores: values.map((value) => sign * value + 0), sign };
  }
  const names = categoryColumn(table, column).levels.map(({ name }) => name);
  try {
    const scores = Float64Array.from(binaryColumn(table, column, positive), (code) => (code < 0 ? Number.NaN : code));
    return { scores, sign: 1, grades: ['negative', 'positive'] };
  } catch (error) {
    if (!(error instanceof InputError) || names.length < 3 || error.place.row === undefined) throw error;
    const mend = message`If they are grades, list them with ${mention('order')}, from the most normal to the most abnormal. If not, correct the strays or declare them missing with ${mention('na')}.`;
    throw refuse(message`Its results are ${listed(names.map(quoted))}. ${mend}`, 'order');
  }
}

function hasThreeValues(values: Float64Array): boolean {
  const seen = new Set<number>();
  return values.some((value) => !Number.isNaN(value) && seen.add(value).size > 2);
}

export function scoreText({ sign, grades }: Scale, score: number): string {
  return grades?.[score] ?? String(Number((sign * score).toPrecision(10)));
}
