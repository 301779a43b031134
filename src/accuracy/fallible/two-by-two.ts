import { InputError } from '../../core/errors.js';
import { joinMessages, mention, message } from '../../core/message.js';
import { binaryColumn } from '../../data/binary.js';
import { countedRows, repeatedIds } from '../../data/people.js';
import type { ColumnRole } from '../../data/roles/role.js';
import { type Data, requireColumn, type Table, toTable } from '../../data/table.js';
import type { Rates } from './limits.js';
import { cellOptions, type FallibleOptions } from './options.js';

export type TwoByTwo = Record<keyof typeof cellOptions, number>;

export interface Sample {
  /** The columns' names, or null where counts were given with no file. */
  columns: { test: string; reference: string } | null;
  counts: TwoByTwo;
  /** People who were left out: those with no test result, and the others with no reference result. */
  leftOut: { noTest: number; noReference: number };
  /** What each of the file's columns was taken for. */
  roles: ColumnRole[];
  /** Analysed rows with the id of an earlier one. The intervals take each for another person. */
  repeatedIds: number;
}

const cells = Object.keys(cellOptions) as (keyof TwoByTwo)[];

export function sampleOf(data: Data | null | undefined, options: FallibleOptions): Sample {
  const table = data === null || data === undefined ? undefined : toTable(data);
  const misplaced = (table ? cells : (['test', 'reference', 'count', 'positive'] as const)).find(
    (key) => options[key] !== undefined,
  );
  if (misplaced) {
    const problem = table
      ? 'is for counts with no file. Give either the file or the four counts.'
      : 'is about a file, but none was given. Give either a file or the four counts.';
    throw new InputError(message`${mention(misplaced)} ${problem}`, { option: misplaced });
  }
  return table ? sampleInTable(table, options) : sampleInOptions(options);
}

function sampleInOptions(options: FallibleOptions): Sample {
  const absent = cells.filter((key) => options[key] === undefined);
  if (absent.length > 0) {
    const mentions = absent.map((key) => mention(key));
    const needed = joinMessages([joinMessages(mentions.slice(0, -1), ', '), mentions.at(-1)], ' and ');
    const problem = message`Give a file with ${mention('test')} and ${mention('reference')}, or all four counts of the 2x2 table: add ${needed}.`;
    throw new InputError(problem, { option: absent[0] });
  }
  const counts = Object.fromEntries(cells.map((key) => [key, options[key]])) as TwoByTwo;
  return { columns: null, counts, leftOut: { noTest: 0, noReference: 0 }, roles: [], repeatedIds: 0 };
}

function sampleInTable(table: Table, options: FallibleOptions): Sample {
  const columnOf = (option: 'test' | 'reference'): number => {
    const name = options[option];
    if (name !== undefined) return requireColumn(table, name, option);
    throw new InputError(message`${mention(option)} is needed with a file. Name the column that holds the ${option}.`, {
      option,
    });
  };
  const [testAt, referenceAt] = [columnOf('test'), columnOf('reference')];
  if (testAt === referenceAt)
    throw new InputError(
      message`${mention('test')} and ${mention('reference')} name the same column. Name two columns.`,
      { option: 'reference' },
    );
  const {
    counts: people,
    roles,
    patient,
  } = countedRows(table, {
    diagnosis: [referenceAt],
    analysed: [testAt],
    count: options.count,
  });
  const test = binaryColumn(table, testAt, options.positive);
  const reference = binaryColumn(table, referenceAt, options.positive);
  const counts = { bothPositive: 0, onlyTestPositive: 0, onlyReferencePositive: 0, bothNegative: 0 };
  const leftOut = { noTest: 0, noReference: 0 };
  people.forEach((count, row) => {
    if (test[row]! < 0) leftOut.noTest += count;
    else if (reference[row]! < 0) leftOut.noReference += count;
    else if (test[row]) counts[reference[row] ? 'bothPositive' : 'onlyTestPositive'] += count;
    else counts[reference[row] ? 'onlyReferencePositive' : 'bothNegative'] += count;
  });
  const columns = { test: table.columns[testAt]!.name, reference: table.columns[referenceAt]!.name };
  const analysed = [...people.keys()].filter((row) => test[row]! >= 0 && reference[row]! >= 0);
  return { columns, counts, leftOut, roles, repeatedIds: repeatedIds(table, patient, analysed) };
}

export function ratesOf({ bothPositive, onlyTestPositive, onlyReferencePositive, bothNegative }: TwoByTwo): Rates {
  const rates = {
    inPositives: { count: bothPositive, total: bothPositive + onlyReferencePositive },
    inNegatives: { count: onlyTestPositive, total: onlyTestPositive + bothNegative },
  };
  if (rates.inPositives.total > 0 && rates.inNegatives.total > 0) return rates;
  const absent = rates.inPositives.total === 0 ? 'positive' : 'negative';
  const problem = `Nobody with a test result is ${absent} on the reference. Every method needs both of the reference's groups. Check the data, and which value counts as positive.`;
  throw new InputError(problem, { option: 'reference' });
}
