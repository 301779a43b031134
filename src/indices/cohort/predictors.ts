import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { byCodePoint, nameKey } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import { categoryColumn } from '../../data/categories.js';
import { rareLevels } from '../../data/few.js';
import { saysMissing } from '../../data/missing-codes.js';
import { notationOf } from '../../data/notation.js';
import { numberColumn } from '../../data/numbers.js';
import { placeIn, type Table } from '../../data/table.js';
import { hashValues } from '../../model/hash.js';
import type { Input } from '../../model/schema.js';
import { termName } from '../../model/terms.js';
import { extent } from '../../numeric/summary.js';
import { withAdvice } from '../../scoring/checks.js';
import { valueReader } from '../../scoring/read-value.js';
import type { Diagnoses } from './diagnoses.js';
import type { LeftOut, PredictorColumn } from './predictor-columns.js';

/** A number column, or the indicator of one value of a text column. */
export interface Predictor {
  name: string;
  input: Input;
  level?: string;
  /** Whether every value is a code with a label, as SPSS keeps both ratings and categories. */
  coded: boolean;
  /** Its column's position in the file. */
  column: number;
  /** For every row of the file; NaN where missing. */
  values: Float64Array;
}

/** More values than this make a text column a note or an id, not a category. */
const mostLevels = 50;

/**
 * Reads the chosen columns, and leaves out those that say nothing in the calibration rows. The rest are ordered by
 * name, so that the order of the file's columns cannot change a fit.
 */
export function readPredictors(
  table: Table,
  chosen: readonly PredictorColumn[],
  calibrationRows: readonly number[],
  isLeak: (values: Float64Array) => boolean,
  patients: Int32Array,
  withheld: readonly boolean[] = [],
): { predictors: Predictor[]; leftOut: LeftOut[] } {
  const all = chosen.flatMap((source) => {
    if (source.order) return [rating(table, source.column, source.order)];
    return source.isText
      ? indicators(table, source.column, calibrationRows, patients, withheld)
      : [measure(table, source)];
  });
  all.sort((a, b) => byCodePoint(nameKey(a.name), nameKey(b.name)));
  const leftOut: LeftOut[] = [];
  const namesByContent = new Map<string, string>();
  const predictors = all.filter(({ name, values }) => {
    const seen = new Float64Array(calibrationRows.length).map((_, at) => values[calibrationRows[at]!]!);
    const content = hashValues('', [seen]);
    const twin = namesByContent.get(content);
    const leak = isLeak(values) ? 'a code for the diagnosis, which enters only when named as a predictor' : undefined;
    const reason = uninformative(seen) ?? leak ?? (twin === undefined ? undefined : `the same as ${twin}`);
    if (reason === undefined) namesByContent.set(content, name);
    else leftOut.push({ column: name, reason });
    return reason === undefined;
  });
  return { predictors, leftOut };
}

/** Whether the rows of each group all have one value, as when a file holds both a diagnosis's name and its number. */
export function followsDiagnosis(
  values: Float64Array,
  rows: readonly number[],
  { ofRow }: Diagnoses,
  groups: readonly number[],
): boolean {
  const byGroup = new Map<number, number>();
  const follows = rows.every((row) => {
    const [own, value] = [ofRow[row]!.filter((code) => groups.includes(code)), values[row]!];
    if (own.length !== 1 || Number.isNaN(value)) return true;
    if (!byGroup.has(own[0]!)) byGroup.set(own[0]!, value);
    return byGroup.get(own[0]!) === value;
  });
  return follows && byGroup.size > 1;
}

function uninformative(values: Float64Array): string | undefined {
  if (2 * values.filter(Number.isNaN).length > values.length) return 'over half empty';
  const [least, greatest] = extent(values);
  return least === greatest ? 'constant' : undefined;
}

function measure(table: Table, { column, scale }: PredictorColumn): Predictor {
  const { name, label, valueLabels } = table.columns[column]!;
  const { unit, censored } = notationOf(table, column);
  const limits = censored.size > 0 && { censored: Object.fromEntries(censored) };
  const expected = scale ?? { name, ...(label === undefined ? {} : { label }), ...(unit && { unit }) };
  const values = scale?.range ? checkedColumn(table, column, scale) : numberColumn(table, column);
  const [min, max] = extent(values);
  if (Math.max(-min, max) >= 1e100) checkedColumn(table, column, expected);
  const coded = !scale && !!valueLabels && values.every((value) => Number.isNaN(value) || valueLabels.has(value));
  return { name: expected.name, input: { ...expected, ...limits, observed: { min, max } }, coded, column, values };
}

/** By the rules that will apply when the model scores a patient. */
function checkedColumn(table: Table, column: number, expected: Input): Float64Array {
  const read = valueReader(expected, table.columns[column]!, table);
  return Float64Array.from(table.rows, (cells, row) => {
    const value = read(cells[column], table);
    if (typeof value !== 'number') throw new InputError(withAdvice(value), placeIn(table, column, row));
    return value;
  });
}

/** A rating counts as its place in the order, from 1. Of two values, such as no and yes, the higher is an indicator. */
function rating(table: Table, column: number, order: readonly string[]): Predictor {
  const { name, label } = table.columns[column]!;
  const { levels, codes } = categoryColumn(table, column);
  const keys = order.map(nameKey);
  const places = levels.map((level, code) => {
    const place = Math.max(...level.spellings.map((spelling) => keys.indexOf(nameKey(spelling))));
    if (place >= 0 || saysMissing(level.name)) return place < 0 ? Number.NaN : place + 1;
    const problem = message`${quoted(level.name)} is not in the order that ${mention('roles')} gives. Add it there, or declare it missing with ${mention('na')}.`;
    throw new InputError(problem, { ...placeIn(table, column, codes.indexOf(code)), option: 'roles' });
  });
  const values = Float64Array.from(codes, (code) => places[code] ?? Number.NaN);
  const input = { name, ...(label === undefined ? {} : { label }), levels: [...order] };
  if (order.length > 2) return { name, input: { ...input, ordered: true }, coded: false, column, values };
  const level = order[1]!;
  const indicator = values.map((place) => place - 1);
  return {
    name: termName({ kind: 'level', input: name, level }),
    input,
    level,
    coded: false,
    column,
    values: indicator,
  };
}

function indicators(
  table: Table,
  column: number,
  calibrationRows: readonly number[],
  patients: Int32Array,
  withheld: readonly boolean[],
): Predictor[] {
  const { name, label } = table.columns[column]!;
  const { levels, codes } = categoryColumn(table, column);
  if (levels.length > mostLevels) {
    const problem = `This text column has ${levels.length} different values; a predictor may have ${mostLevels}. Merge some, or leave it out.`;
    throw new InputError(problem, { ...placeIn(table, column), option: 'predictors' });
  }
  // A rare value may single a patient out, so it gets no term and stays out of the model.
  const ofRow = Array.from(codes, (code, row) => (code < 0 || withheld[row] ? [] : [code]));
  const rare = rareLevels({ levels, ofRow }, patients);
  const common = [...levels.keys()].filter((code) => !rare.has(levels[code]!.name));
  const input = { name, ...(label === undefined ? {} : { label }), levels: common.map((code) => levels[code]!.name) };
  const present = common.filter((code) => calibrationRows.some((row) => codes[row] === code));
  // Of two values, one indicator says it all.
  return (present.length === 2 ? present.slice(1) : present).map((code) => {
    const level = levels[code]!.name;
    const values = Float64Array.from(codes, (own) => (own < 0 ? Number.NaN : Number(own === code)));
    return { name: termName({ kind: 'level', input: name, level }), input, level, coded: false, column, values };
  });
}
