import { missingMarks } from '../../data/cells.js';
import { apply, type Expression, named } from '../../model/expression.js';
import { levelSpellings } from '../../model/levels.js';
import { printable } from '../../report/markup.js';
import { takesTruthValues } from '../../scoring/checks.js';
import { isCodedOneAndTwo, oneAndTwoProblem, type YesNoCode } from '../../scoring/one-and-two.js';
import type { Entry } from '../checks.js';
import { type Dialect, print } from '../formula.js';

/** A piece of text in a formula may have 255 characters. */
function quote(text: string): string {
  const parts = printable(text).match(/.{1,100}/gsu) ?? [''];
  return parts.map((part) => `"${part.replaceAll('"', '""')}"`).join('&');
}

/** `cellOf` finds a named value, and `textOf` the cell in which `asText` has tidied an entry. */
export function sheetDialect(cellOf: (name: string) => string, textOf: (key: string) => string): Dialect {
  return {
    blank: '""',
    number: (value) => String(value).toUpperCase(),
    name: cellOf,
    text: quote,
    spell: (before, whole, after) => `${before}&${whole}&${after}`,
    isBlank: (of) => `NOT(ISNUMBER(${of}))`,
    isEmpty: (key) => `OR(${[...missingMarks].map((mark) => `${textOf(key)}=${quote(mark.toLowerCase())}`).join(',')})`,
    exp: (of) => `EXP(${of})`,
    abs: (of) => `ABS(${of})`,
    round: (of) => `ROUND(${of},0)`,
    indicator: (condition) => `IF(${condition},1,0)`,
    logic: (op, parts) => `${op.toUpperCase()}(${parts.join(',')})`,
    operators: { '!=': '<>' },
    choose: (condition, then, otherwise) => `IF(${condition},${then},${otherwise})`,
  };
}

/** An entered cell as lower-case text. Of the error values, only #N/A means "missing". */
export function asText(cell: string): string {
  return `IF(ISERROR(${cell}),IF(ISNA(${cell}),"","?"),LOWER(TRIM(SUBSTITUTE(${cell},"\u00A0"," "))))`;
}

/** What is wrong with a yes/no column that is coded 1 and 2, or else nothing. `texts` are its cells from `asText`. */
export function codingWarning(texts: string): string {
  const dialect = sheetDialect(String, String);
  // Excel takes these three for one number, and LibreOffice for three texts.
  const count = ({ code }: YesNoCode): Expression =>
    apply('+', ...['', '.0', '.00'].map((decimals) => named(`COUNTIF(${texts},"${code}${decimals}")`)));
  return dialect.choose(print(isCodedOneAndTwo(count), dialect), quote(`This column ${oneAndTwoProblem}`), '""');
}

/** An entry's number, or the position of its level; blank where it has neither. */
export function asValue(entry: Entry, cell: string, text: string): string {
  const { levels, yesNo, suffixes = [] } = entry;
  if (levels) {
    const positions = levelSpellings({ levels, yesNo }).flatMap((own, at) =>
      own.map((level) => `${at + 1}*EXACT(${text},LOWER(TRIM(${quote(level)})))`),
    );
    // Dividing by 0 turns "no level" into an error, without the list being written twice.
    return `IFERROR(ROUND(1/(1/MAX(${positions.join(',')})),0),"")`;
  }
  // VALUE alone would take "1/2" for a date and "5%" for .05, so the text must be just what the number prints as.
  const number = (digits: string): string => `IFERROR(IF(VALUE(${digits})&""=${digits},VALUE(${digits}),""),"")`;
  const typed = suffixes.reduceRight(
    (rest, suffix) =>
      `IF(EXACT(RIGHT(${text},${suffix.length}),LOWER(${quote(suffix)})),${number(`TRIM(LEFT(${text},LEN(${text})-${suffix.length}))`)},${rest})`,
    number(text),
  );
  // LibreOffice counts TRUE as a number, so it is looked for first.
  const logical = takesTruthValues(entry) ? `IF(${cell},1,0)` : '""';
  // A cell that shows 5% holds 0.05. Excel for the web cannot tell.
  const plain = `IF(IFERROR(LEFT(CELL("format",${cell}),1)="P",FALSE),"",${cell})`;
  return `IF(ISLOGICAL(${cell}),${logical},IF(ISNUMBER(${cell}),${plain},${typed}))`;
}
