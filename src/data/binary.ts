import { InputError } from '../core/errors.js';
import { type Message, mention, message } from '../core/message.js';
import { nameKey, suggestion } from '../core/names.js';
import { listed, quoted } from '../core/wording.js';
import { categoryColumn } from './categories.js';
import { isResultSomewhere, parsePositive } from './positive.js';
import { meanings } from './result-words.js';
import { placeIn, type Table } from './table.js';

export { positiveOption } from './positive.js';

/** `1.0` is 1, `Pos.` is pos, and any dash is a minus. */
export function resultKey(text: string): string {
  return nameKey(text)
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/(?<=^\d+)([.,]0+)?(e\+?0+)?$|(?<=\p{L})\.$/u, '');
}

/** One of a column's values. `code` differs from `key` only where SPSS gave the code a label. */
interface Result {
  name: string;
  key: string;
  code: string;
  firstRow: number;
}

/** A column of results: 1 for positive, 0 for negative and -1 for missing. `positive` is the option's value. */
export function binaryColumn(table: Table, column: number, positive?: string | readonly string[]): Int8Array {
  const { levels, codes } = categoryColumn(table, column);
  const firstRows = new Int32Array(levels.length);
  for (let row = codes.length - 1; row >= 0; row--) if (codes[row]! >= 0) firstRows[codes[row]!] = row;
  const results = levels.map(({ name }, level): Result => {
    const firstRow = firstRows[level]!;
    return { name, key: resultKey(name), code: resultKey(String(table.rows[firstRow]![column])), firstRow };
  });
  const label = positiveLabel(table, column, results, positive);
  const isPositive = label === undefined ? byMeaning(results) : byLabel(results, resultKey(label));
  if (!isPositive) throw notBinary(table, column, results, label);
  return Int8Array.from(codes, (code) => (code < 0 ? -1 : Number(isPositive[code])));
}

/** The label that holds for this column. A bare label that it lacks may be meant for another column. */
function positiveLabel(
  table: Table,
  column: number,
  results: Result[],
  positive: string | readonly string[] | undefined,
): string | undefined {
  const entries = parsePositive(table, positive);
  const labelsFor = (at: number | undefined): string[] =>
    entries.filter((entry) => entry.column === at).map((entry) => entry.label);
  const [own, bare] = [labelsFor(column), labelsFor(undefined)];
  const fitting = own.length > 0 ? own : bare.filter((label) => named(results, resultKey(label)));
  if (new Set(fitting.map(resultKey)).size > 1) {
    const problem = message`${mention('positive')} names both ${listed(fitting.map(quoted))}. Give one value for each column, as COL=LABEL.`;
    throw new InputError(problem, { ...placeIn(table, column), option: 'positive' });
  }
  if (fitting.length > 0) return fitting[0];
  // Nothing but 1s could be the negatives of a 1/2 coding.
  const speaksForItself = byMeaning(results)?.includes(false);
  return bare.find((label) => meanings.has(resultKey(label)) || !speaksForItself || !isResultSomewhere(table, label));
}

function named(results: Result[], key: string): Result | undefined {
  return results.find((result) => result.key === key) ?? results.find((result) => result.code === key);
}

/** By the usual words, or else by the codes 1 and 0 under labels that do not contradict them. */
function byMeaning(results: Result[]): boolean[] | undefined {
  const byWord = results.map(({ key }) => meanings.get(key));
  if (byWord.every((meaning) => meaning !== undefined)) return byWord;
  const byCode = results.map(({ code }) => meanings.get(code));
  const agree = byCode.every((meaning, at) => meaning !== undefined && (byWord[at] ?? meaning) === meaning);
  return agree && byCode.includes(false) ? (byCode as boolean[]) : undefined;
}

function byLabel(results: Result[], key: string): boolean[] | undefined {
  const found = named(results, key);
  if (
    found &&
    new Set(results.map((result) => result.key)).size <= 2 &&
    !results.every((result) => meanings.has(result.key))
  )
    return results.map((result) => result.key === found.key);
  // Among the usual words, one stands for its synonyms.
  const usual = byMeaning(results);
  const wanted = found ? usual?.[results.indexOf(found)] : meanings.get(key) || undefined;
  return wanted === undefined ? undefined : usual?.map((meaning) => meaning === wanted);
}

function notBinary(table: Table, column: number, results: Result[], label: string | undefined): InputError {
  const names = results.map((result) => result.name);
  const refuse = (problem: Message, row?: number): InputError =>
    new InputError(problem, { ...placeIn(table, column, row), option: 'positive' });
  if (names.length === 0) return refuse('The column is empty.');
  if (label !== undefined && !named(results, resultKey(label)))
    return refuse(`No row has ${quoted(label)}. ${suggestion(label, names)}`);
  const values = listed(names.map(quoted));
  if (names.length <= 2) {
    // Either value could be the healthy one, so the hint picks neither.
    const example = `${table.columns[column]!.name}=VALUE`;
    return refuse(message`Its values are ${values}. Say which is positive, as in ${mention('positive', example)}.`);
  }
  const byFirstRow = results.toSorted((a, b) => b.firstRow - a.firstRow);
  const stray = byFirstRow.find((result) => !meanings.has(result.code))!;
  const mend = message`Correct the others, or declare them missing with ${mention('na')}.`;
  return refuse(message`It must have two values, but has ${values}. ${mend}`, (stray ?? byFirstRow[0]).firstRow);
}
