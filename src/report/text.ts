import { InputError } from '../core/errors.js';
import { type Message, worded } from '../core/message.js';
import { requireOutputOf } from '../core/shapes.js';
import { printable } from './markup.js';
import type { Block, Report } from './report.js';
import type { ReportTable } from './table.js';

/**
 * A report's summary as plain text, without its plots and details. Prose is wrapped at `width` characters.
 *
 * @example
 * console.log(renderText(presentScore(score(mmpi2rf, patients)), 80));
 */
export function renderText(report: Report, width = 100): string {
  requireOutputOf('a presenter such as presentRoc', report, ['title', 'blocks']);
  if (typeof width !== 'number' || !(width >= 1))
    throw new InputError('The width must be a number of characters, such as 80.');
  const { title, subtitle, blocks } = report;
  const head = [title, subtitle].flatMap((line) => (line ? [wrap(line, width)] : [])).join('\n');
  const body = blocks.filter((block) => !block.detail).map((block) => renderBlock(block, width));
  return `${[head, ...body].join('\n\n')}\n`;
}

function renderBlock(block: Block, width: number): string {
  switch (block.type) {
    case 'heading':
      return `${printable(block.text)}\n${(block.level === 1 ? '=' : '-').repeat(Math.min(width, block.text.length))}`;
    case 'paragraph':
      return wrap(block.text, width);
    case 'note': {
      const sign = block.tone === 'caution' || block.tone === 'bad' ? '! ' : '* ';
      return block.title
        ? `${wrap(block.title, width, sign)}\n${wrap(block.text, width, '  ')}`
        : wrap(block.text, width, sign);
    }
    case 'list':
      return block.items.map((item, at) => wrap(item, width, block.numbered ? `${at + 1}. ` : '- ')).join('\n');
    case 'table':
      return renderTable(block.table, width);
    case 'plots':
    case 'forest':
    case 'flow':
      return '';
  }
}

function renderTable({ title, notes, shown }: ReportTable, width: number): string {
  const rows = [shown.headers, ...shown.rows].map((row) => row.map(printable));
  const widths = shown.headers.map((_, at) => rows.reduce((widest, row) => Math.max(widest, row[at]!.length), 0));
  rows.splice(
    1,
    0,
    widths.map((length) => '-'.repeat(length)),
  );
  const lines = rows.map((row) =>
    row
      .map((cell, at) => (shown.numeric[at] ? cell.padStart(widths[at]!) : cell.padEnd(widths[at]!)))
      .join('  ')
      .trimEnd(),
  );
  return [wrap(title, width), ...lines, ...notes.map((text) => wrap(text, width))].join('\n');
}

/** Breaks at spaces, but not inside an interval such as `[.67, .84]`. */
export function wrap(text: Message, width: number, bullet = ''): string {
  const lines: string[] = [];
  for (const word of printable(worded(text)).match(/(?:\[[^\]]{1,24}\]|\S)+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && bullet.length + last.length + word.length < width)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return bullet + lines.join(`\n${' '.repeat(bullet.length)}`);
}
