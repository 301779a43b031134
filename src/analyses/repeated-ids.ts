import { counted } from '../core/wording.js';
import { type Block, note } from '../report/report.js';

/** `someAllow` is for a report whose leading intervals count each patient once. */
export function repeatedIdsCaution(repeatedIds: number, { someAllow = false } = {}): Block[] {
  const which = someAllow
    ? "The intervals of each index's AUC and of a differential's accuracy allow for that. The others"
    : 'The intervals';
  const text = `${counted(repeatedIds, 'row repeats', 'rows repeat')} an earlier id. ${which} take each row for another patient, and are too narrow if it is not.`;
  return repeatedIds > 0 ? [note('caution', text)] : [];
}

/** The same for a manuscript. */
export function repeatedIdsSentence(repeatedIds: number): string | false {
  return (
    repeatedIds > 0 &&
    `${counted(repeatedIds, 'row')} repeated an earlier id; the intervals treat all rows as independent.`
  );
}
