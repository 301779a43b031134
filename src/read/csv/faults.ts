import { counted, quoted } from '../../core/wording.js';
import type { Cell } from '../../data/table.js';
import { isBlank, type RowFault } from '../source.js';
import { misquotedProblem } from './parse.js';

/**
 * A row with a cell too many or too few may have its values under the wrong names, even if its last cell is empty.
 * Only where most rows differ from the header by empty cells at the end is theirs the right length.
 */
export function raggedTest(header: Cell[], sample: Cell[][]): (cells: Cell[]) => boolean {
  const named = header.findLastIndex((cell) => !isBlank(cell)) + 1;
  const endsEmpty = (cells: Cell[]): boolean => cells.slice(header.length).every(isBlank);
  const middle = sample.map((cells) => cells.length).sort((a, b) => a - b)[sample.length >> 1] ?? 0;
  const most = sample.filter((cells) => cells.length === middle && endsEmpty(cells)).length > sample.length / 2;
  const length = most && middle >= named ? middle : header.length;
  return (cells) =>
    cells.length === length
      ? length > header.length && !endsEmpty(cells)
      : cells.length !== named || isBlank(cells[named - 1]);
}

export function raggedFault(
  cells: Cell[],
  header: Cell[],
  sample: Cell[][],
  columnCount: number,
  delimiter: string,
): RowFault {
  const inValue = `Look for a ${delimiter === '\t' ? 'tab' : quoted(delimiter)} inside a value, and put that value in quotation marks.`;
  const lacksName = sample.length > 1 && sample.every((row) => row.length === header.length + 1);
  const mend = lacksName
    ? `So has every row: the header lacks a name, as when R's write.table adds row names. Add the name, or write the file with row.names = FALSE.${delimiter === ',' ? ' Decimal commas without quotation marks do the same.' : ''}`
    : cells.length > header.length
      ? inValue
      : 'Look for a value that was left out, or a file that was cut short.';
  return {
    problem: `The row has ${counted(cells.length, 'cell')}, which does not fit the ${counted(columnCount, 'column')}. ${mend}`,
    column: Math.min(cells.length, columnCount - 1),
  };
}

export function misquotedFault(cells: Cell[], columnCount: number): RowFault {
  const column = cells.findIndex((cell) => /^"(?!.*"$)/.test(String(cell)));
  return { problem: misquotedProblem, column: Math.min(Math.max(0, column), columnCount - 1) };
}
