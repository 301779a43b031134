// Numbers as people and spreadsheets write them.
import { type Message, mention, message } from '../core/message.js';
import { quoted } from '../core/wording.js';
import type { Cell, DecimalMark } from './table.js';

/** For each decimal mark: plain digits, or thousands set apart by the other mark, a space or an apostrophe. */
const patterns = {
  '.': /^[-+]?(\d+(\.\d*)?|\.\d+|[1-9]\d{0,2}([, '’])\d{3}(\3\d{3})*(\.\d+)?)(e[-+]?\d+)?$/i,
  ',': /^[-+]?(\d+(,\d*)?|,\d+|[1-9]\d{0,2}([. '’])\d{3}(\3\d{3})*(,\d+)?)(e[-+]?\d+)?$/i,
};

/** One mark before three digits: a decimal in one country, and thousands in another. */
const twoWays = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/;

/** Full-width digits, no-break spaces and the Unicode minus become ASCII. `10²` must not become 102. */
function plain(text: string): string {
  return text
    .trim()
    .replace(/[\uFF0B-\uFF19\u00A0\u2009\u202F]/g, (character) => character.normalize('NFKC'))
    .replace(/[\u2212\u2013]/g, '-');
}

/** The number that text stands for where `mark` is known to be the decimal mark. */
export function numberWithMark(text: string, mark: '.' | ','): number | undefined {
  const typed = plain(text);
  if (!patterns[mark].test(typed)) return undefined;
  const value = Number(typed.replace(mark === '.' ? /[, '’]/g : /[. '’]/g, '').replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** Whether text such as `1,234` could be read in two ways, as its mark is not the file's decimal mark. */
export function isAmbiguous(text: string, mark: DecimalMark): boolean {
  return (twoWays.exec(plain(text))?.[1] ?? mark) !== mark;
}

export function numberFromText(text: string, mark: DecimalMark = '.'): number | undefined {
  if (/[a-df-z]/i.test(text)) {
    // As Excel writes its logical cells to CSV.
    const logical = ['false', 'true'].indexOf(text.trim().toLowerCase());
    return logical < 0 ? undefined : logical;
  }
  if (isAmbiguous(text, mark)) return undefined;
  return mark === 'either' ? (numberWithMark(text, '.') ?? numberWithMark(text, ',')) : numberWithMark(text, mark);
}

/** The decimal mark that text proves, by being a number with that mark and not with the other. */
export function markShownBy(text: string): '.' | ',' | undefined {
  const [point, comma] = [numberWithMark(text, '.') !== undefined, numberWithMark(text, ',') !== undefined];
  if (point === comma) return undefined;
  return point ? '.' : ',';
}

/** Whether text was meant as a number, even if it cannot be read as one: `1,234`, `45%`, `<5` or `(3)`. */
export function isMeantAsNumber(text: string): boolean {
  const core = plain(text).replace(/^[<>≤≥~(]=?\s*|\s*[%)-]$/g, '');
  return (numberWithMark(core, '.') ?? numberWithMark(core, ',')) !== undefined;
}

/** The `kg` of `72.5 kg`. */
export function unitOf(text: string): string | undefined {
  return /^[-+]?\d[\d.,]*\s([\p{L}°][\p{L}/²]{0,7})$/u.exec(plain(text))?.[1];
}

export interface Unreadable {
  /** Completes a sentence that begins with the cell. It names no option, so a result may hold it. */
  fact: string;
  /** What to do about it. */
  advice: Message;
}

/** Why a cell is no number, where that is not plain to see. */
export function whyNotANumber(cell: Cell, mark: DecimalMark = '.'): Unreadable | undefined {
  const text = String(cell);
  if (isAmbiguous(text, mark)) {
    return {
      fact: `could mean ${numberWithMark(text, '.')} or ${numberWithMark(text, ',')}.`,
      advice: message`Say which is the file's decimal mark, with ${mention('decimal', 'point')} or ${mention('decimal', 'comma')}.`,
    };
  }
  const shown = markShownBy(text);
  if (shown)
    return {
      fact: `is written for the decimal mark ${quoted(shown)}, but the file's is ${quoted(mark)}.`,
      advice: 'Correct it.',
    };
  if (unitOf(text))
    return { fact: 'is not a plain number.', advice: "Move the unit to the column's name, or leave the column out." };
  if (text.startsWith('='))
    return { fact: 'is a formula with no saved result.', advice: 'Open the file in Excel and save it again.' };
  return undefined;
}
