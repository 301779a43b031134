import type { ReportTable } from './table.js';

/** In ems, with a cell's padding. Capitals are wide and points narrow, which matters in a table of figures. */
function widthOf(text: string): number {
  let width = 1;
  for (const letter of text) width += /[ .,:;'[\]()il]/.test(letter) ? 0.3 : /[\da-ln-vx-z-]/.test(letter) ? 0.57 : 0.8;
  return width;
}

/** Each column's width in ems: the least that breaks no word or figure, and enough to wrap no cell. */
export function columnWidths({ headers, numeric, rows }: ReportTable['shown']): { least: number; most: number }[] {
  const widest = (texts: string[]): number => texts.reduce((width, text) => Math.max(width, widthOf(text)), 1);
  return headers.map((header, at) => {
    const cells = rows.map((row) => row[at] ?? '');
    const inBold = 1.08 * widest(header.split(' '));
    const least = Math.max(inBold, widest(numeric[at] ? cells : cells.flatMap((cell) => cell.split(' '))));
    return { least, most: Math.max(least, 1.08 * widthOf(header), widest(cells)) };
  });
}
