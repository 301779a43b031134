// Numbers as people and spreadsheets write them.
import { type Message, mention, message } from '../core/message.js';
import { numberWithMark, plain, twoWayMark } from '../core/numerals.js';
import { quoted } from '../core/wording.js';
import type { Cell, DecimalMark } from './table.js';

/** Whether text such as `1,234` could be read in two ways, as its mark is not the file's decimal mark. */
export function isAmbiguous(text: string, mark: DecimalMark): boolean {
  return (twoWayMark(text) ?? mark) !== mark;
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

/** A number as a laboratory prints it, such as `35%`, `72.5 kg` or `<5`. */
export interface Measure {
  value: number;
  unit?: string;
  /** The true value lies on this side of `value`, which is the limit of what could be measured. */
  bound?: '<' | '<=' | '>' | '>=';
}

/** One letter with no space before it is a stage or a slip (`2b`), not a unit. */
const measureParts =
  /^([<>]=?)?\s*([-+]?[\d.,]*\d(?:[ '’]\d{3}(?:[.,]\d+)?)*(?:e[-+]?\d+)?)(\s*[%‰]|\s+[\p{L}°℃×/]\S{0,19}|(?:[\p{L}°/]){2}\S{0,18}|[\p{sc=Han}℃])?$/iu;

function partsOf(text: string): (string | undefined)[] {
  const signs = plain(text).replace(/^[≤≦]/, '<=').replace(/^[≥≧]/, '>=');
  return measureParts.exec(signs.replace(/[＜＞％]/g, (sign) => sign.normalize('NFKC')))?.slice(1) ?? [];
}

export function measureFromText(text: string, mark: DecimalMark = '.'): Measure | undefined {
  const [bound, digits, unit] = partsOf(text);
  const value = digits === undefined ? undefined : numberFromText(digits, mark);
  return value === undefined ? undefined : { value, unit: unit?.trim(), bound: bound as Measure['bound'] };
}

/** The `72,5` of `72,5 kg`. Any other text is returned as it is. */
export function digitsOf(text: string): string {
  return partsOf(text)[1] ?? text;
}

/** The `kg` of `72.5 kg`. */
export function unitOf(text: string): string | undefined {
  return partsOf(text)[2]?.trim();
}

export interface Unreadable {
  /** Completes a sentence that begins with the cell. It names no option, so a result may hold it. */
  fact: string;
  /** What to do about it. */
  advice: Message;
}

/** Why a cell is no number, where that is not plain to see. */
export function whyNotANumber(cell: Cell, mark: DecimalMark = '.'): Unreadable | undefined {
  const text = digitsOf(String(cell));
  if (isAmbiguous(text, mark)) {
    return {
      fact: `could mean ${numberWithMark(text, '.')} or ${numberWithMark(text, ',')}.`,
      advice: message`Say which is the file's decimal mark, with ${mention('decimal', 'point')} or ${mention('decimal', 'comma')}.`,
    };
  }
  const shown = markShownBy(text);
  if (shown && shown !== mark)
    return {
      fact: `is written for the decimal mark ${quoted(shown)}, but ${quoted(mark)} is expected.`,
      advice: 'Correct it.',
    };
  const { unit, bound } = measureFromText(String(cell), mark) ?? {};
  if (unit)
    return {
      fact: "has a unit that the column's other values do not share.",
      advice: 'Give every value in one unit.',
    };
  if (bound)
    return {
      fact: 'is a limit, and many measured values lie beyond it, so its rank is unknown.',
      advice: 'Give the measured value, or write every value beyond the limit in this way.',
    };
  if (text.startsWith('='))
    return { fact: 'is a formula with no saved result.', advice: 'Open the file in Excel and save it again.' };
  return undefined;
}
