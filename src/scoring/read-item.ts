import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { listed } from '../core/wording.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { usualCodes } from '../data/missing-codes.js';
import { type Cell, placeIn, type Table } from '../data/table.js';
import { answerText, type ItemAnswer, type ItemSet, scoredAnswers } from '../model/scale-key.js';
import { type Fault, ofText, valueFree } from './checks.js';
import type { ValueReader } from './read-value.js';

/** A row's number, NaN where it is empty, or its fault. */
export type RowReader = (cells: readonly Cell[], table: Table) => number | Fault;

/** An item, as one table holds it. */
export interface Item {
  set: ItemSet;
  column: number;
  read: RowReader;
}

const gap: ItemAnswer = { points: null };

/** Reads an item's cell as its points, or as NaN where it was not answered. No unknown answer passes for a gap. */
export function itemReader(set: ItemSet, header: Table, at: number): ValueReader {
  const { answers, range, reversed } = set;
  const column = header.columns[at]!;
  const byWord = (text: string): ItemAnswer | undefined =>
    answers.find(({ words }) => words?.some((word) => nameKey(word) === nameKey(text)));
  // A file that labels its 1 "Never", where the key has Never = 0, can be read only by its labels.
  const hasOwnCodes = [...(column.valueLabels ?? [])].some(([code, label]) => (byWord(label)?.code ?? +code) !== +code);
  const known = new Map<Cell, number>();
  return (cell, { decimalMark }) => {
    let points = known.get(cell);
    if (points !== undefined) return points;
    // The key may give points for "N/A".
    const label = cellLabel(cell, column) ?? byWord(String(cell ?? ''))?.words?.[0];
    const code = hasOwnCodes || typeof cell === 'boolean' ? undefined : cellNumber(cell, decimalMark);
    const answer = label ? (byWord(label) ?? answers.find((own) => code !== undefined && own.code === code)) : gap;
    if (answer) points = answer.points ?? Number.NaN;
    else if (range && code! >= range.min && code! <= range.max)
      points = reversed ? range.min + range.max - code! : code!;
    else {
      const allowed = range ? `${range.min} to ${range.max}` : listed(scoredAnswers(set).map(answerText), 12, 'or');
      const advice = message`If it means "missing", add ${mention('na', [String(cell)])}.`;
      if (code === undefined) return ofText(column.name, label, `not ${allowed}.`, advice);
      const stated = valueFree(`${column.name} is ${code}, not ${allowed}.`, advice);
      const discreet = usualCodes.includes(code) ? stated.discreet : { problem: `${column.name} is not ${allowed}.` };
      return { kind: 'out of range', ...stated, discreet };
    }
    if (known.size < 1000) known.set(cell, points);
    return points;
  };
}

/**
 * Stops at a file that codes 1 to 4 what the key codes 0 to 3. Refusing only its impossible answers would leave the other
 * rows with scores that look sound.
 */
export function refuseShiftedCodes(items: readonly Item[], table: Table): void {
  if (table.rows.length < 2) return;
  // For the lowest answers and the highest: whether any is found, and the first code just past the other end.
  for (const step of [1, -1]) {
    let [isFound, fault] = [false, undefined as InputError | undefined];
    for (const { set, column, read } of items) {
      const codes = scoredAnswers(set).flatMap(({ code }) => code ?? []);
      const [min, max] = [Math.min(...codes), Math.max(...codes)];
      const [end, beyond] = step > 0 ? [min, max + 1] : [max, min - 1];
      for (let row = 0; row < table.rows.length && !isFound; row++) {
        const code = cellNumber(table.rows[row]![column], table.decimalMark);
        isFound = code === end;
        if (code === beyond && typeof read(table.rows[row]!, table) !== 'number')
          fault ??= new InputError(
            `The key's answers run from ${min} to ${max}, but this is ${beyond}, and no ${end} is found. Are the file's answers coded differently?`,
            placeIn(table, column, row),
          );
      }
    }
    if (fault && !isFound) throw fault;
  }
}
