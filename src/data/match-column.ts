import { InputError } from '../core/errors.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { isSameUnit } from './notation.js';
import { type Column, findColumn, type Table } from './table.js';

/** An instrument's scale is one name however it is punctuated: `PSYC-r`, `PSYC_r`, `psycr`. */
export function looseKey(name: string): string {
  return nameKey(name).replace(/[\s_.\p{Pd}\u2212()[\]]/gu, '');
}

export type ScoreKind = 'raw score' | 'T score' | 'norm score';

export const scoreKinds: [ScoreKind, RegExp][] = [
  ['raw score', /^(raw|roh|rw|bruto?|bruta|grezzo|ruwe?|rå|directa|pd|count)$/],
  ['T score', /^u?t$/],
  ['norm score', /^(z|ss|scaled|standard|percentile|pctl|%ile)$/],
];
export const scoreWords = /scores?|werte?|note|punteggio|puntuaci[oó]n|poäng/g;

/** The kind of score that a mark such as `raw`, `(T)` or `T-Wert` stands for. */
export function scoreKindOf(mark = ''): ScoreKind | undefined {
  const key = looseKey(mark).replace(scoreWords, '');
  return scoreKinds.find(([, pattern]) => pattern.test(key))?.[0];
}

/** What stands beside a scale's name in a column's: the `_raw` of `RC6_raw`, or the `T ` of `T RC6`. */
function marksBeside(columnName: string, scale: string): string[] {
  const [name, key] = [nameKey(columnName), looseKey(scale)];
  if (!looseKey(name).includes(key)) return [];
  return [...name.matchAll(/[\s_.\p{Pd}([]|(?<=\d)\p{L}/gu)].flatMap(({ index }) => {
    const [before, after] = [name.slice(0, index), name.slice(index)];
    return looseKey(before) === key ? [after] : looseKey(after) === key ? [before] : [];
  });
}

/** The kind of score that a column's name, unit or label says that it holds of this scale. */
export function markedKind({ name, unit, label = '' }: Column, scale: string): ScoreKind | undefined {
  const inLabel = /\b(T|raw)[- ]scores?\b|\((T|raw)\)/i.exec(label)?.[0];
  return [...marksBeside(name, scale), unit, inLabel].map(scoreKindOf).find(Boolean);
}

/** Whether a column has a scale's name, with or without a mark of its kind of score. */
export function isNamedFor({ name }: Column, scale: string, aliases: readonly string[] = []): boolean {
  return [scale, ...aliases].some(
    (spelling) => looseKey(name) === looseKey(spelling) || marksBeside(name, spelling).some(scoreKindOf),
  );
}

/**
 * The column that holds a scale: by its name with the wanted `unit` beside it, by its name alone, or by another
 * spelling. Two candidates are an error, and so is a column that says that it holds another unit.
 */
export function matchColumn(
  table: Table,
  name: string,
  aliases: readonly string[] | undefined,
  ignorePunctuation: boolean,
  unit?: string,
): number | undefined {
  const spellings = [name, ...(aliases ?? [])];
  const wanted = scoreKindOf(unit);
  const isWanted = (mark: string): boolean =>
    wanted ? scoreKindOf(mark) === wanted : isSameUnit(mark.replace(/^[\s_([]+|[)\]]$/g, ''), unit!);
  // Beside `RC6_raw`, a plain `RC6` is likely to be the T score.
  const isMarked = (column: Column): boolean =>
    spellings.some((spelling) => marksBeside(column.name, spelling).some(isWanted));
  const marked = unit === undefined ? undefined : theOnly(table, name, isMarked);
  if (marked !== undefined) return marked;
  for (const spelling of spellings) {
    const key = looseKey(spelling);
    const found = ignorePunctuation
      ? theOnly(table, spelling, (column) => looseKey(column.name) === key)
      : findColumn(table, spelling);
    if (found === undefined) continue;
    const column = table.columns[found]!;
    const held = wanted ? markedKind(column, name) : column.unit;
    if (unit === undefined || held === undefined || isSameUnit(held, wanted ?? unit)) return found;
    throw new InputError(`The file marks this column as ${quoted(held)}, but ${name} is needed as ${quoted(unit)}.`, {
      file: table.source,
      column: column.name,
    });
  }
  return undefined;
}

function theOnly(table: Table, name: string, fits: (column: Column) => boolean): number | undefined {
  const found = table.columns.flatMap((column, at) => (fits(column) ? [at] : []));
  if (found.length < 2) return found[0];
  const [first, second] = found.map((at) => quoted(table.columns[at]!.name));
  throw new InputError(`The columns ${first} and ${second} could both be ${name}. Rename or remove one.`, {
    file: table.source,
  });
}
