// Tells a table of frequencies from a list of patients.
import { nameKey } from '../../core/names.js';
import { cellLabel, cellNumber } from '../cells.js';
import { columnReader } from '../notation.js';
import type { Table } from '../table.js';
import type { ColumnRole, Judgement } from './role.js';
import { matchProbability, type Tally } from './tally.js';

/** As R and spreadsheets head a column of frequencies. Among candidate predictors, `N` may be a scale. */
const usualName = /^(n|counts|freq|frequency|frequencies)$/;
const mostGrades = 10;

/**
 * The column that may say how many people each row stands for. Only one named `count`, in a file that lists each
 * pattern once, is taken without asking. `isOpen` says that the analysis may also use columns outside `analysed`.
 */
export function frequencyColumn(
  table: Table,
  roles: readonly ColumnRole[],
  tallies: readonly (Tally | undefined)[],
  analysed: readonly number[],
  isOpen: boolean,
): [number, Judgement] | undefined {
  const rows = table.rows.length;
  const spare = [...roles.keys()].filter((at) => !analysed.includes(at) && roles[at]!.role !== 'id');
  const isGraded = (at: number): boolean => (tallies[at]?.size ?? Infinity) <= Math.max(2, (rows + 1) / 2);
  const matches = tallies.map((tally) => (tally ? matchProbability(tally.values()) : 0));
  const graded = [...analysed, ...spare.filter(isGraded)];
  // Where every column may predict, one measurement shows that the rows are patients.
  const measured = isOpen ? spare.filter((at) => !isGraded(at) && (!tallies[at] || !addsUpToWhole(table, at))) : [];
  const logMatch = graded.reduce((total, at) => total + Math.log(matches[at]!), 0);
  const pairs = (rows * (rows - 1)) / 2;
  /**
   * Whether no pattern comes twice, though among single people `least` repeats would be expected. With `mayRepeat`, one
   * may, if that is as unlikely by Poisson's law, or if every combination is listed.
   */
  const listsPatterns = (column: number, least: number, mayRepeat = false): boolean => {
    const isList = (among: readonly number[], expected: number): boolean => {
      if (expected < least) return false;
      const combinations = among.reduce((product, at) => product * (tallies[at]?.size ?? Infinity), 1);
      const allowsOne = mayRepeat && (expected - Math.log1p(expected) >= least || combinations === rows - 1);
      return repeatsAtMost(table, among, allowsOne ? 1 : 0);
    };
    if (!analysed.every(isGraded) || measured.some((at) => at !== column)) return false;
    const expected = pairs * Math.exp(logMatch - (isGraded(column) ? Math.log(matches[column]!) : 0));
    const others = graded.filter((at) => at !== column);
    if (isList(others, expected)) return true;
    const own = analysed.reduce((product, at) => product * matches[at]!, pairs);
    return analysed.length > 0 && isList(analysed, own);
  };
  const free = spare.filter((at) => !table.columns[at]!.stated);
  const nameOf = (at: number): string => nameKey(table.columns[at]!.name);
  const named = free.find((at) => nameOf(at) === 'count');
  if (named !== undefined) {
    const isSure =
      listsPatterns(named, isOpen ? 0.5 : 0) &&
      (isOpen || analysed.length === roles.length - 1 || listsPatterns(named, 1));
    return [
      named,
      isSure ? { role: 'count', reason: 'frequencies' } : { ...roles[named]!, reason: 'name', rival: 'count' },
    ];
  }
  const isCrossTable = !isOpen && analysed.every((at) => (tallies[at]?.size ?? Infinity) <= mostGrades);
  for (const column of free.filter((at) => roles[at]!.role === 'measure')) {
    const isUsual = usualName.test(nameOf(column));
    const hasShape = listsPatterns(column, isUsual ? 0.9 : leastRepeats(rows), true);
    if ((hasShape || (isUsual && isCrossTable)) && couldCount(table, column))
      return [column, { role: 'measure', reason: hasShape ? 'frequencies' : 'name', rival: 'count' }];
  }
  return undefined;
}

/** A longer file is likelier to list patients, and so must show more before it is doubted. */
function leastRepeats(rows: number): number {
  if (rows <= 2) return Infinity;
  if (rows <= 12) return 0.9;
  return rows <= 32 ? 2.5 : 7;
}

/** As a column of percentages beside the counts does. */
function addsUpToWhole(table: Table, column: number): boolean {
  const read = columnReader(table, column);
  const total = table.rows.reduce((sum, cells) => sum + (read(cells[column]) ?? Number.NaN), 0);
  return Math.abs(total - 100) < 2 || Math.abs(total - 1) < 0.02;
}

/** Codes such as 0/1 and 1/2 are no frequencies. */
function couldCount({ rows, decimalMark }: Table, column: number): boolean {
  const numbers = rows.map((cells) => cellNumber(cells[column], decimalMark)).filter((value) => !Number.isNaN(value));
  return numbers.every((value) => Number.isInteger(value) && value! >= 0) && numbers.some((value) => value! > 2);
}

function repeatsAtMost({ rows, columns }: Table, among: readonly number[], most: number): boolean {
  const seen = new Set<string>();
  return rows.every((cells, row) => {
    const pattern = JSON.stringify(among.map((at) => nameKey(cellLabel(cells[at], columns[at]!) ?? '')));
    return seen.add(pattern).size + most > row;
  });
}
