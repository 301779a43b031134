// Where a row's value of an input comes from: the input's own column, or its items.
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { listed } from '../core/wording.js';
import { matchColumn } from '../data/match-column.js';
import { type Cell, findColumn, type Table } from '../data/table.js';
import { itemsOf } from '../model/scale-key.js';
import { type Expectation, valueFree } from './checks.js';
import { isFinding, oneAndTwoCheck } from './one-and-two.js';
import { type Item, itemReader, type RowReader, refuseShiftedCodes } from './read-item.js';
import { valueReader } from './read-value.js';

export interface InputReader {
  /** The input's own column. Undefined where the file has only its items. */
  column: number | undefined;
  read: RowReader;
  /** In the order of the key, where the file has them all. */
  items?: Item[];
}

const keyAdvice = 'Check the key. To use only the items or only the scores, remove the others from the file.';

/** Undefined where the table has neither the input nor any of its items. */
export function inputReader(expected: Expectation, header: Table, ignorePunctuation: boolean): InputReader | undefined {
  const { name, aliases, unit, itemKey: key } = expected;
  const column = matchColumn(header, name, aliases, ignorePunctuation, unit);
  const readOwn = column === undefined ? undefined : valueReader(expected, header.columns[column]!, header);
  const own = readOwn && { column, read: ((cells, table) => readOwn(cells[column!], table)) as RowReader };
  if (own && isFinding(expected)) own.read = checkedByPart(own.read, oneAndTwoCheck(expected, column!), header);
  if (!key) return own;

  // Punctuation counts in an item's name, as Q1_1 is not Q11.
  const names = header.columns.map((one) => nameKey(one.name));
  const absent = itemsOf(key).filter((item) => !names.includes(nameKey(item)));
  if (absent.length > 0) {
    if (own || absent.length === itemsOf(key).length) return own;
    // Taken for a gap, a misspelt column would be prorated for every patient.
    throw new InputError(
      message`The file has some items of ${name}, but not ${listed(absent)}. If it has other names for them, use ${mention('map')}.`,
      { file: header.source, option: 'map' },
    );
  }
  const items = key.sets.flatMap((set) =>
    set.items.map((item): Item => {
      const at = names.indexOf(nameKey(item));
      // Refuses a name that two columns have.
      if (names.includes(names[at]!, at + 1)) findColumn(header, item);
      const read = itemReader(set, header, at);
      return { set, column: at, read: (cells, table) => read(cells[at], table) };
    }),
  );
  refuseShiftedCodes(items, header);
  const read: RowReader = (cells, table) => {
    let [total, answered] = [0, 0];
    for (const item of items) {
      const points = item.read(cells, table);
      if (typeof points !== 'number') return points;
      if (Number.isNaN(points)) continue;
      total += points;
      answered++;
    }
    const stated = own ? own.read(cells, table) : Number.NaN;
    if (answered === 0 || typeof stated !== 'number') return stated;
    const gaps = items.length - answered;
    // A stated score is no help here: it may have counted each gap as 0.
    if (gaps > key.gaps)
      return {
        kind: 'incomplete',
        ...valueFree(`${name} lacks ${gaps} of its ${items.length} items, and may lack ${key.gaps || 'none'}.`),
      };
    const exact = +(((key.score === 'sum' ? items.length : 1) * total) / answered).toPrecision(15);
    const score = expected.whole ? Math.round(exact) : exact;
    // They agree where the stated score is ours, rounded.
    const decimals = `${stated}`.split('.')[1]?.length ?? 0;
    return Math.abs(stated - exact) > 0.5 / 10 ** decimals + 1e-6
      ? {
          kind: 'unreadable',
          problem: `${name} is ${stated}, but its items give ${+score.toFixed(4)}.`,
          advice: keyAdvice,
          discreet: { problem: `${name} does not agree with its items.`, advice: keyAdvice },
        }
      : score;
  };
  return { column, read, items };
}

/** Checks each part of the file as a whole before any of its rows is read. */
function checkedByPart(read: RowReader, check: (part: Table) => void, header: Table): RowReader {
  let checked = header;
  check(header);
  return (cells, table) => {
    if (table !== checked) check(table);
    checked = table;
    return read(cells, table);
  };
}

/** How many of a row's items are unanswered. 0 where its score is not from its items. */
export function gapsIn(reader: InputReader | undefined, cells: readonly Cell[], table: Table): number {
  const items = reader?.items ?? [];
  let gaps = 0;
  for (const { read } of items) if (Number.isNaN(read(cells, table))) gaps++;
  return gaps < items.length ? gaps : 0;
}
