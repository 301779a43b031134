import { InputError } from '../core/errors.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { findColumn, requireColumn, type Table } from './table.js';

/** Whether a name fits a pattern in which `*` stands for any text. */
export function fitsPattern(name: string, pattern: string): boolean {
  const [key, parts] = [nameKey(name), nameKey(pattern).split('*')];
  if (parts.length === 1) return key === parts[0];
  const [first, last] = [parts.shift()!, parts.pop()!];
  let at = first.length;
  for (const part of parts) {
    at = key.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return key.startsWith(first) && key.endsWith(last) && at + last.length <= key.length;
}

/** The columns of a list whose items may be names, patterns (`tci_*`) or runs (`first:last`). A column's own name wins. */
export function requireColumns(
  table: Table,
  items: readonly string[],
  option: string,
  find: (name: string) => number | undefined = (name) => findColumn(table, name),
): number[] {
  const all = [...table.columns.keys()];
  return items.flatMap((item) => {
    const named = find(item);
    if (named !== undefined) return [named];
    if (item.includes('*')) {
      const fitting = all.filter((at) => fitsPattern(table.columns[at]!.name, item));
      if (fitting.length > 0) return fitting;
      throw new InputError(`No column's name fits ${quoted(item)}.`, { file: table.source, option });
    }
    const splits = [...item.matchAll(/:/g)].map(({ index }) => [item.slice(0, index), item.slice(index + 1)]);
    const ends = splits.find((names) => names.some((name) => find(name) !== undefined)) ?? [item, item];
    const [first, last] = ends.map((name) => find(name) ?? requireColumn(table, name, option));
    return all.slice(Math.min(first!, last!), Math.max(first!, last!) + 1);
  });
}
