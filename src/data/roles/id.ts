// Which columns name patients, judged without a diagnosis. `score` imports this alone, so it stays small.
import { cellNumber, isMissing } from '../cells.js';
import type { Cell, Table } from '../table.js';
import { wordsOf } from './role.js';

export type IdReason = 'name' | 'serial' | 'codes';

/** One stem spells "patient" in most European languages. */
const person = '(pa[ctz][ij][eë]nt(e|en|a)?|患者|participant|subject|client|person|respondent|examinee)';
/** Short for "number", or its spelling in other languages. */
const numeral = '(nr|n[º°]|n[uú]m+[eé]ro?|番号)';
const mark = `(id|ident|identifier|no|num|number|code|#|${numeral})`;
/** Alone, `Pt` is an MMPI scale, `case` a diagnosis and `patient` perhaps a yes or no, so a mark must follow. */
const personName = new RegExp(
  `(^| )(mrn|ssn|(${person}|pat|pt|u?subj|nhs)( ?${mark})+|(id|${numeral}) (d\\S+ )?${person})$`,
);
const numberName = new RegExp(`^${numeral} |${numeral}$`);
const recordName = new RegExp(`^((id|case|record|study) ?${mark}|id)$`);
const barePerson = new RegExp(`^${person}$`);
const anyId = /(^| )(id|identifier|mrn|uuid)( |$)|^(unnamed 0|#|zip( ?code)?|post ?code|phone)$/;
/** Fewer different values than this are groups, not patients, unless the file is as short. */
export const fewestPatients = 10;

/** Why a column names rows and does not measure them, if it does. */
export function idReason(table: Table, column: number): IdReason | undefined {
  const words = wordsOf(table.columns[column]!.name);
  if ([personName, recordName, barePerson, anyId].some((pattern) => pattern.test(words))) return 'name';
  // A number of episodes would repeat.
  if (numberName.test(words) && hasDifferent(table, column, Math.max(2, table.rows.length))) return 'name';
  return numberedRows(table, column) ?? (holdsCodes(table, column) ? 'codes' : undefined);
}

/** Lower is surer. `patient_id` goes before a bare `id`, which may number visits. Undefined for the id of something else. */
export function idRank(table: Table, column: number, reason: string): number | undefined {
  const words = wordsOf(table.columns[column]!.name);
  if (reason === 'user') return 0;
  if (personName.test(words)) return 1;
  if (barePerson.test(words)) return isVaried(table, column) ? 1 : undefined;
  if (reason === 'format' || words === 'id') return 2;
  if (recordName.test(words)) return 3;
  // Numbers that only count the rows say the least. With no heading they are R's or pandas's, and nobody's id.
  if (countsRows(table, column)) return /^(column a|unnamed 0)$/.test(words) ? undefined : 5;
  // Such as `rater_id`, whose values recur.
  if (reason === 'name' && !hasDifferent(table, column, 0.8 * table.rows.length)) return undefined;
  return reason === 'serial' ? 5 : 4;
}

/** The column that names the patients, judged from the first rows. `measured` are columns known to be something else. */
export function patientColumn(whole: Table, measured: readonly (number | undefined)[] = []): number | undefined {
  const table = { ...whole, rows: whole.rows.slice(0, 1000) };
  const ranks = table.columns.map(({ stated }, column) => {
    if (stated) return stated.role === 'id' ? idRank(table, column, stated.reason ? 'format' : 'user') : undefined;
    const reason = measured.includes(column) ? undefined : idReason(table, column);
    return reason && idRank(table, column, reason);
  });
  return surest(ranks);
}

export function surest(ranks: readonly (number | undefined)[]): number | undefined {
  return [...ranks.keys()].filter((at) => ranks[at] !== undefined).sort((a, b) => ranks[a]! - ranks[b]!)[0];
}

function countsRows({ rows }: Table, column: number): boolean {
  return rows.every((cells, row) => [row, row + 1].includes(Number(cells[column])));
}

function hasDifferent({ rows }: Table, column: number, least: number): boolean {
  const seen = new Set<Cell>();
  return rows.some((cells) => seen.add(cells[column]).size >= least);
}

function isVaried(table: Table, column: number): boolean {
  return hasDifferent(table, column, Math.min(fewestPatients, table.rows.length / 2));
}

/** Whole numbers that never repeat: in order, so crowded that measurements would have collided, or long codes. */
function numberedRows({ rows, decimalMark }: Table, column: number): IdReason | undefined {
  const values = new Set<number>();
  let [least, greatest, rising, rounded] = [Infinity, -Infinity, true, true];
  for (const cells of rows) {
    const value = cellNumber(cells[column], decimalMark);
    if (Number.isNaN(value)) continue;
    if (value === undefined || !Number.isInteger(value) || values.has(value)) return undefined;
    values.add(value);
    rising &&= value > greatest;
    rounded &&= value % 10 === 0;
    [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  }
  const span = greatest - least + 1;
  // In a short file any column may look so by chance, but only the first, or one of nine digits, is likely to be an id.
  const isLong = values.size >= 20;
  if (!isLong && ((column > 0 && least < 1e8) || values.size < 2)) return undefined;
  if (least >= 1e5 && !rounded && String(least).length === String(greatest).length) return 'codes';
  const isSerial = isLong
    ? rising || values.size ** 2 / (2 * span) > (column === 0 ? 7 : 12)
    : rising && span === values.size && span > 2;
  return isSerial ? 'serial' : undefined;
}

/** Such as `H0011`, `sub-17`, `01-204` and `0042`, but not `57T`, `F20.3` or a date. */
const code = /^(\p{L}[\p{L}\d_/-]* ?\d[\p{L}\d_/-]*|\d+[_/-]\d{3,}|0\d{2,}|(?=.*\p{L})[\p{L}\d-]{8,}(?<=\d.*))$/u;

function holdsCodes(table: Table, column: number): boolean {
  const { rows } = table;
  let filled = 0;
  for (const cells of rows) {
    if (isMissing(cells[column])) continue;
    const text = String(cells[column]).trim();
    if (text.length > 64 || !code.test(text)) return false;
    filled++;
  }
  if (2 * filled <= rows.length) return false;
  return column === 0 ? isVaried(table, column) : hasDifferent(table, column, Math.max(fewestPatients, 0.8 * filled));
}
