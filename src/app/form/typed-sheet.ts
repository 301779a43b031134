import type { Table } from '../../data/table.js';
import { findDecimalMark } from '../../read/values.js';

/** Stands where a file's name would. */
export const typedSource = 'typed lines';
export const typedColumns = ['predictor', 'condition', 'points', 'unit', 'range'];
const blankRow = (): string[] => typedColumns.map(() => '');
const isBlank = (cells: readonly string[]): boolean => cells.every((cell) => cell.trim() === '');

/** A score's lines as they are typed into the page. There is always an empty one at the end. */
export class TypedSheet {
  rows: string[][] = Array.from({ length: 4 }, blankRow);

  /** Text that was copied from a spreadsheet fills the cells to the right and below. */
  set(row: number, column: number, text: string): void {
    for (const [down, line] of text
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .entries()) {
      const cells = this.rows[row + down] ?? blankRow();
      const typed = line.split('\t');
      this.rows[row + down] = cells.map((cell, at) => typed[at - column] ?? cell);
    }
    if (!isBlank(this.rows.at(-1)!)) this.rows.push(blankRow());
  }

  /** Starts a line, such as `(intercept)`, below those that are filled, and gives its row. */
  add(predictor: string): number {
    const row = this.rows.findLastIndex((cells) => !isBlank(cells)) + 1;
    this.set(row, 0, predictor);
    return row;
  }

  get isBlank(): boolean {
    return this.rows.every(isBlank);
  }

  get table(): Table {
    return {
      columns: typedColumns.map((name) => ({ name })),
      rows: this.rows,
      decimalMark: findDecimalMark(this.rows, '.'),
    };
  }
}
