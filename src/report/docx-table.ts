import { NoBreakHyphen, Paragraph, Table, TableCell, TableRow, TextRun } from 'docx';
import { sum } from '../numeric/summary.js';
import { columnWidths } from './column-widths.js';
import { printable } from './markup.js';
import { splitAtNames } from './names.js';
import type { ReportTable } from './table.js';

/** A4 less margins of 2 cm, in points. */
export const textWidth = 481;
const [largestType, smallestType] = [9, 7];
const twips = (points: number): number => Math.floor(20 * points);

/** Text that XML can hold. */
export function run(text: string, look: { bold?: boolean; size?: number } = {}): TextRun {
  return new TextRun({ text: printable(text).replace(/[\uFFFE\uFFFF\p{Cs}]/gu, ''), ...look });
}

/** Running text, whose names stay whole at the end of a line. */
export function prose(text: string): TextRun[] {
  const hyphen = (): TextRun => new TextRun({ children: [new NoBreakHyphen()] });
  // Word would leave a hyphen at the end of a line, and so turn a negative figure positive. It never parts a true minus.
  return splitAtNames(text.replace(/(?<=[\s[(])-(?=\.?\d)/g, '\u2212')).flatMap((part, at) =>
    at % 2 ? part.split('-').flatMap((piece, nth) => (nth > 0 ? [hyphen(), run(piece)] : [run(piece)])) : [run(part)],
  );
}

/** A wide table gets smaller type. One that is still too wide comes in parts, each with the first column. */
export function wordTables(given: ReportTable['shown']): Table[] {
  const shown = { ...given, headers: given.headers.map((header) => header.replace('(n = ', '(n\u00a0=\u00a0')) };
  const room = textWidth / smallestType;
  const widths = columnWidths(shown).map(({ least, most }) => ({ least: Math.min(least, room / 2), most }));
  const parts: number[][] = [[]];
  for (const column of widths.keys()) {
    const part = parts.at(-1)!;
    if (sum([...part, column].map((at) => widths[at]!.least)) > room) parts.push([0, column]);
    else part.push(column);
  }
  return parts.map((columns) =>
    wordTable(
      shown,
      columns,
      columns.map((at) => widths[at]!),
    ),
  );
}

function wordTable(shown: ReportTable['shown'], columns: number[], ems: ReturnType<typeof columnWidths>): Table {
  const [least, most] = [sum(ems.map((width) => width.least)), sum(ems.map((width) => width.most))];
  const type = Math.min(largestType, Math.floor((2 * textWidth) / least) / 2);
  const share = Math.min(1, (textWidth / type - least) / (most - least || 1));
  const widths = ems.map((width) => twips(type * (width.least + share * (width.most - width.least))));
  const [rule, none] = [{ style: 'single', size: 6, color: '000000' }, { style: 'none' }] as const;
  const row = (cells: string[], at: number): TableRow =>
    new TableRow({
      tableHeader: at === 0 || undefined,
      cantSplit: true,
      children: columns.map(
        (column, place) =>
          new TableCell({
            width: { size: widths[place]!, type: 'dxa' },
            ...(at === 0 && { borders: { bottom: rule }, verticalAlign: 'bottom' }),
            children: [
              new Paragraph({
                style: 'TableText',
                run: { size: 2 * type },
                // A short table stays on one page, and any table with its notes.
                keepNext: at === 0 || at === shown.rows.length || shown.rows.length < 25,
                alignment: shown.numeric[column] ? 'right' : 'left',
                children: [run(cells[column] ?? '', { bold: at === 0, size: 2 * type })],
              }),
            ],
          }),
      ),
    });
  return new Table({
    layout: 'fixed',
    width: { size: sum(widths), type: 'dxa' },
    columnWidths: widths,
    margins: { left: twips(0.4 * type), right: twips(0.4 * type), top: 20, bottom: 20 },
    borders: { top: rule, bottom: rule, left: none, right: none, insideHorizontal: none, insideVertical: none },
    rows: [shown.headers, ...shown.rows].map(row),
  });
}
