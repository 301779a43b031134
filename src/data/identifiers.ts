import { cellLabel, cellNumber } from './cells.js';
import type { Table } from './table.js';

const person = '(patient|participant|subject|client|person|respondent|examinee)';
/** Alone, these may be measurements or outcomes: `Pt` is an MMPI scale, `PT` a clotting time, `case` a diagnosis. */
const prefix = '(pat|pt|subj|nhs|id|case|record|study)';
const number = '(id|ident|identifier|no|nr|num|number|code)';
const patientId = new RegExp(`^(id|mrn|ssn|${person} ?${number}?|${prefix} ?${number}|id ${person})$`);
const anyId = /(^| )(id|identifier|mrn|uuid)( |$)|^(unnamed 0|#|zip( ?code)?|post ?code|phone)$/;

/** `PatientID` and `patient_id` are both `patient id`, while `EID` and `paranoid` stay whole. */
function wordsOf(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[\s_.:-]+/g, ' ')
    .trim();
}

/** The column whose name says that it identifies the patient. `patient_id` goes before a bare `id`, which may number visits. */
export function patientIdColumn(table: Table): number | undefined {
  const words = table.columns.map(({ name }) => wordsOf(name));
  const named = words.flatMap((name, at) => (patientId.test(name) ? [at] : []));
  const rank = (at: number): number => (/^(case|record|study)/.test(words[at]!) ? 2 : Number(words[at] === 'id'));
  return named.sort((a, b) => rank(a) - rank(b))[0];
}

/** Whether a column names rows rather than measures them, judged by its name or by its values. */
export function isIdentifier(table: Table, column: number): boolean {
  const name = wordsOf(table.columns[column]!.name);
  if (patientId.test(name) || anyId.test(name)) return true;
  const values = new Set<number>();
  let [least, greatest, rising, rounded] = [Infinity, -Infinity, true, true];
  for (const cells of table.rows) {
    const value = cellNumber(cells[column], table.decimalMark);
    if (Number.isNaN(value)) continue;
    if (value === undefined || !Number.isInteger(value) || values.has(value)) return false;
    values.add(value);
    rising &&= value > greatest;
    rounded &&= value % 10 === 0;
    [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  }
  // Whole numbers that never repeat: in order, so crowded that measurements would have collided, or long codes.
  const expectedRepeats = values.size ** 2 / (2 * (greatest - least + 1));
  const areCodes = least >= 1e5 && !rounded && String(least).length === String(greatest).length;
  return values.size >= 20 && (rising || expectedRepeats > 7 || areCodes);
}

/** What registries and trials call the id. `RID` or `name` could be something else, so the values must bear it out. */
const registryId =
  /^(u?subjid|[prsu]id|guid|subjectkey|proband|id ?(#|\d)|(src )?(patient|participant|subject) ?(id )?(#|id|no|number)|(hospital|chart|medical record) ?(#|no|nr|number)|((patient|full) )?name)$/;

/** As `patientIdColumn`, for a whole cohort. A column with a few values, such as "patient" with yes and no, is no id. */
export function cohortIdColumn(table: Table): number | undefined {
  const distinct = (at: number): number => new Set(table.rows.map((cells) => cellLabel(cells[at], { name: '' }))).size;
  const words = table.columns.map(({ name }) => wordsOf(name));
  const candidates = [...words.keys()].filter(
    (at) =>
      (patientId.test(words[at]!) || registryId.test(words[at]!)) &&
      distinct(at) >= Math.min(10, table.rows.length / 2),
  );
  const columns = table.columns.map((column, at) => (candidates.includes(at) ? column : { name: '' }));
  const usual = patientIdColumn({ ...table, columns });
  // A bare `id` or `record_id` may number the visits of the patients whom another column names.
  const named = candidates.find((at) => /subj|patient|participant/.test(words[at]!) && !words[at]!.endsWith('name'));
  return usual !== undefined && !/^(id$|case|record|study)/.test(words[usual]!)
    ? usual
    : (named ?? usual ?? candidates[0]);
}

/** How many of these rows have the id of an earlier one. */
export function repeatedIds(table: Table, rows: readonly number[]): number {
  const column = cohortIdColumn(table);
  if (column === undefined) return 0;
  const ids = rows.flatMap((row) => cellLabel(table.rows[row]![column], table.columns[column]!) ?? []);
  return ids.length - new Set(ids).size;
}
