import type { Place } from '../../core/errors.js';
import { cellLabel } from '../../data/cells.js';
import { rowNumber, type Table } from '../../data/table.js';

/** A corner of the data, to show as a spreadsheet would. */
export interface Excerpt {
  columns: string[];
  rows: { number: number; cells: string[] }[];
}

const longestCell = 40;

export function firstRows(table: Table): Excerpt {
  return excerptOf(table, 0, 6, [...table.columns.keys()].slice(0, 100));
}

/** The cell at fault between its neighbours above and below, with the first column to tell whose row it is. */
export function aroundCell(table: Table, place: Place): Excerpt | undefined {
  const row = table.rowNumbers!.indexOf(place.row!);
  const column = table.columns.findIndex(({ name }) => name === place.column);
  if (row < 0 || column < 0 || (place.file ?? table.source) !== table.source) return undefined;
  return excerptOf(table, Math.max(0, row - 1), row + 2, [...new Set([0, column])]);
}

function excerptOf(table: Table, from: number, to: number, columns: number[]): Excerpt {
  return {
    columns: columns.map((column) => table.columns[column]!.name),
    rows: table.rows.slice(from, to).map((cells, at) => ({
      number: rowNumber(table, from + at),
      cells: columns.map((column) => {
        const text = cellLabel(cells[column], table.columns[column]!) ?? '';
        return text.length > longestCell ? `${text.slice(0, longestCell)}…` : text;
      }),
    })),
  };
}
