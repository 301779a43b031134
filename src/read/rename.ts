import { columnLetters } from '../core/column-letters.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { type Column, requireColumn } from '../data/table.js';

/** The positions of the first two names that are the same name. */
function repeated(names: readonly string[]): [number, number] | undefined {
  const firsts = new Map<string, number>();
  for (const [at, key] of names.map(nameKey).entries()) {
    if (firsts.has(key)) return [firsts.get(key)!, at];
    firsts.set(key, at);
  }
  return undefined;
}

/** `positions` says where each name stands in the file. */
export function refuseRepeatedNames(names: readonly string[], positions: readonly number[], row?: number): void {
  const pair = repeated(names);
  if (!pair) return;
  const [first, second] = pair.map((at) => `${columnLetters(positions[at]!)} (${positions[at]! + 1})`);
  const problem = `Columns ${first} and ${second} have the same name. Rename or delete one of them.`;
  throw new InputError(problem, { row, column: names[pair[1]] });
}

/** Applies `map`, all at once, so that two names can be swapped. A name that the file lacks is an error. */
export function renamed(columns: Column[], map: Record<string, string> | undefined): Column[] {
  if (!map) return columns;
  const result = [...columns];
  for (const [old, name] of Object.entries(map)) {
    const at = requireColumn({ columns, rows: [] }, old, 'map');
    result[at] = { ...columns[at], name: name.trim() };
  }
  const pair = repeated(result.map((column) => column.name));
  if (pair)
    throw new InputError(message`${mention('map')} leaves two columns named ${quoted(result[pair[1]]!.name)}.`, {
      option: 'map',
    });
  return result;
}

/** For a format whose names may repeat: the second `Date` becomes `Date (2)`. */
export function numberRepeats(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(nameKey(name)) ?? 0) + 1;
    counts.set(nameKey(name), count);
    return count > 1 ? `${name} (${count})` : name;
  });
}
