// A scale's scores on the user's own norms.
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { cellLabel, cellNumber } from '../data/cells.js';
import { numberColumn } from '../data/numbers.js';
import { findColumn, rowNumber, type Table } from '../data/table.js';
import { answerOf, type TypedBand } from '../model/condition.js';
import { argument, compile } from '../model/expression.js';
import { type Conversion, conversions, type Norm } from '../model/instruments/norms.js';
import { type Band, withinBand } from '../model/terms.js';

export interface NormScores {
  /** `z` and `T` come from a mean and SD, unless a table gives the T. */
  kind: 'z' | Conversion;
  /** One for each row. Null where it has no score, is of no group, or has a score that the table lacks. */
  values: (number | string | null)[];
}

const bandTest = (band: Band): ((value: number) => number) => compile(withinBand(band, argument));

/** As in a score sheet, 39.5 is in "18 to 39" where "40 to 59" follows. */
function upToNext({ precision, ...band }: TypedBand, others: readonly TypedBand[]): Band {
  const { atMost = Number.NaN, ...from } = band;
  const next = others.find(({ atLeast = Number.NaN }) => atLeast > atMost && atLeast - atMost <= 1.001 * precision);
  return next && band.atLeast !== atMost ? { ...from, below: next.atLeast } : band;
}

function conditionTest(
  table: Table,
  { column: name, condition }: Norm['conditions'][number],
  all: Norm['conditions'],
): (row: number) => boolean {
  const column = findColumn(table, name);
  if (column === undefined)
    throw new InputError(
      message`The norms need the column ${quoted(name)}. If the file has another name for it, use ${mention('map')}.`,
      { file: table.source, option: 'map' },
    );
  const cell = (row: number) => table.rows[row]![column];
  if (condition.kind === 'category') {
    const { level, answer } = condition;
    return (row) =>
      [cellLabel(cell(row), table.columns[column]!) ?? '', String(cell(row))].some(
        (text) => nameKey(text) === nameKey(level) || (answer !== undefined && answerOf(text) === answer),
      );
  }
  const others = all.flatMap((one) =>
    one.condition.kind === 'bands' && nameKey(one.column) === nameKey(name) ? one.condition.bands : [],
  );
  const tests = condition.bands.map((band) => bandTest(upToNext(band, others)));
  // Reading the whole column stops at an age of 999, which would pass for the oldest group.
  const numbers = condition.bare === undefined ? numberColumn(table, column) : undefined;
  return (row) =>
    tests.some((holds) => holds(numbers?.[row] ?? cellNumber(cell(row), table.decimalMark) ?? Number.NaN));
}

/** What one group's norms make of a score. Undefined where they do not give this kind. */
function converter(
  { moments, table }: Norm,
  kind: NormScores['kind'],
): ((score: number) => number | string | null) | undefined {
  const rows =
    kind === 'z'
      ? []
      : table
          .filter(({ values }) => kind in values)
          .map(({ raw, values }) => ({ raw, holds: bandTest(raw), value: values[kind]! }));
  if (rows.length > 0) {
    // A prorated 4.5 lies between the rows "0 to 4" and "5 to 9", so it is rounded to the table's own digits.
    const scale = Math.round(1 / Math.min(...rows.map(({ raw }) => raw.precision)));
    const find = (score: number) => rows.find(({ holds }) => holds(score))?.value;
    return (score) => find(score) ?? find(Math.round(score * scale + 1e-9) / scale) ?? null;
  }
  if (!moments || (kind !== 'z' && kind !== 'T')) return undefined;
  const [centre, spread] = kind === 'z' ? [0, 1] : [50, 10];
  return (score) => centre + (spread * (score - moments.mean)) / moments.sd;
}

export function normScores(table: Table, scale: string, scores: Float64Array, norms: readonly Norm[]): NormScores[] {
  const all = norms.flatMap(({ conditions }) => conditions);
  const members = norms.map(({ conditions }) => conditions.map((condition) => conditionTest(table, condition, all)));
  return (['z', ...conversions] as const).flatMap((kind) => {
    const groups = norms.flatMap((norm, at) => {
      const convert = converter(norm, kind);
      return convert ? { name: norm.group || 'everyone', tests: members[at]!, convert } : [];
    });
    if (groups.length === 0) return [];
    const values = Array.from(scores, (score, row) => {
      const [group, other] = groups.filter(({ tests }) => tests.every((holds) => holds(row)));
      if (other)
        throw new InputError(
          `Two norms of ${scale} fit this row: those for ${quoted(group!.name)} and for ${quoted(other.name)}. Give groups that do not overlap.`,
          { file: table.source, row: rowNumber(table, row), option: 'instrument' },
        );
      return group && !Number.isNaN(score) ? group.convert(score) : null;
    });
    return { kind, values };
  });
}
