import { numberWithMark, twoWayMark } from './numerals.js';
import { quoted } from './wording.js';

/**
 * What typed numbers stand for, where that bears on their reading. `counts` may run to thousands. `measures` and `codes`
 * are values as a file has them, where 35% is 35; and no code has a decimal comma.
 */
export type NumberKind = 'counts' | 'measures' | 'codes';

/** A number with either decimal mark, a question where it could be two, or undefined where it is none. */
export function typedNumber(text: string, kind?: NumberKind): number | { question: string } | undefined {
  const digits = text.trim().replace(/\s*%$/, '');
  const [point, comma] = [numberWithMark(digits, '.'), numberWithMark(digits, ',')];
  const mark = twoWayMark(digits);
  // A point is the usual decimal mark, but a decimal needs no final 0, and a count no decimals.
  if (mark === ',' || (mark && (kind === 'counts' || digits.endsWith('0')))) {
    const [decimal, whole] = mark === '.' ? [point!, comma!] : [comma!, point!];
    const isAskedAgain = kind === 'counts' && twoWayMark(String(decimal));
    return {
      question: `${quoted(text)} could mean ${decimal} or ${whole}. Write ${isAskedAgain ? `${decimal}0` : decimal} or ${whole}.`,
    };
  }
  const value = point ?? comma;
  const isShare = digits !== text.trim() && kind !== 'measures' && kind !== 'codes';
  return value !== undefined && isShare ? value / 100 : value;
}
