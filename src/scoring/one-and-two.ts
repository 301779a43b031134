// A yes/no column that is coded 1 and 2. Where 1 is no, refusing only the 2s would give the finding's points to every
// patient who lacks it. So `score` stops, and an export that sees the whole column scores no one.
import { InputError } from '../core/errors.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { placeIn, type Table } from '../data/table.js';
import { apply, compile, type Expression } from '../model/expression.js';
import type { Input } from '../model/schema.js';

/** Whether an input is yes or no: in words, or as a number that can only be 1 or 0. */
export function isFinding({ yesNo, levels, range, whole, plausible, observedWhole }: Input): boolean {
  const span = range ? whole && range : observedWhole && plausible;
  return levels ? !!yesNo : !!span && span.min === 0 && span.max === 1;
}

/** Where words are wanted, a 1 that has a value label is read by its label, and so is in no doubt. */
export const yesNoCodes = [
  { code: 0, evenIfLabelled: true },
  { code: 1, evenIfLabelled: false },
  { code: 2, evenIfLabelled: true },
] as const;

export type YesNoCode = (typeof yesNoCodes)[number];

/** `count` is above 0 where the column holds the code. */
export function isCodedOneAndTwo(count: (code: YesNoCode) => Expression): Expression {
  const [zeros, ones, twos] = yesNoCodes.map(count) as [Expression, Expression, Expression];
  return apply('and', apply('>', ones, 0), apply('>', twos, 0), apply('=', zeros, 0));
}

export const oneAndTwoProblem = 'has 1 and 2, and no 0, so either could mean yes. Write 1 for yes and 0 for no.';

/** Gives the check for each part of a file in turn, as a sorted file may have its first 2 far down. */
export function oneAndTwoCheck({ levels }: Input, column: number): (part: Table) => void {
  const found = new Set<number>();
  return (part) => {
    let latest = 0;
    for (let row = 0; row < part.rows.length && !found.has(0); row++) {
      const cell = part.rows[row]![column];
      const number = cellNumber(cell, part.decimalMark);
      const kind = yesNoCodes.find(({ code }) => code === number);
      if (!kind || found.has(kind.code) || /true|false/i.test(String(cell))) continue;
      if (levels && !kind.evenIfLabelled && cellLabel(cell, part.columns[column]!) !== String(cell).trim()) continue;
      found.add(kind.code);
      latest = row;
    }
    if (compile(isCodedOneAndTwo(({ code }) => Number(found.has(code))))(0))
      throw new InputError(`The column ${oneAndTwoProblem}`, placeIn(part, column, latest));
  };
}
