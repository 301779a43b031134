import { InputError } from '../core/errors.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { findColumn, type Table } from './table.js';

/** An instrument's scale is one name however it is punctuated: `PSYC-r`, `PSYC_r`, `psycr`. */
export function looseKey(name: string): string {
  return nameKey(name).replace(/[\s_.\p{Pd}\u2212]/gu, '');
}

/** The column that holds a scale: by its name, or else by another spelling. Two candidates are an error. */
export function matchColumn(
  table: Table,
  name: string,
  aliases: readonly string[] | undefined,
  ignorePunctuation: boolean,
): number | undefined {
  for (const spelling of [name, ...(aliases ?? [])]) {
    const found = ignorePunctuation ? findLoosely(table, spelling) : findColumn(table, spelling);
    if (found !== undefined) return found;
  }
  return undefined;
}

function findLoosely(table: Table, name: string): number | undefined {
  const key = looseKey(name);
  const found = table.columns.flatMap((column, at) => (looseKey(column.name) === key ? [at] : []));
  if (found.length < 2) return found[0];
  const [first, second] = found.map((at) => quoted(table.columns[at]!.name));
  throw new InputError(`The columns ${first} and ${second} could both be ${name}. Rename or remove one.`, {
    file: table.source,
  });
}
