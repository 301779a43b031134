// Messages and help name an option by its flag. In the page, it goes by its field's label.
import { type Message, worded } from '../../core/message.js';
import { asFlag } from '../../core/option-text.js';
import { flagOf } from '../../core/options.js';
import { readOptions } from '../../read/options.js';
import type { Block, Report } from '../../report/report.js';
import type { JobOffer } from '../jobs.js';

/** The command's flags for saving, and the buttons that do their work here. */
const buttons = { '--out': 'Save', '--localize': 'Save the localized model' };

/** A flag, and the example of its value that may follow. */
const mention =
  /(?<![\w-])(--[a-z][a-z-]*[a-z])(?: ("[^"]*"|-?\d(?:[\d,.-]*\d)?|none|consecutive|wald|point|comma)(?!\w))?/g;

/** The message stands beside a list of the values, so it needs no example. */
const typedPositive = /, as in --positive ".*"/;

export function inFormWords(text: Message, { analysis }: JobOffer): string {
  const options = Object.entries({ ...readOptions, ...analysis.options });
  const labels = new Map([
    ...Object.entries(buttons),
    ...options.map(([key, { label }]) => [flagOf(key), label] as const),
  ]);
  return worded(text, asFlag)
    .replace(typedPositive, '')
    .replace(mention, (whole, flag: string, value: string | undefined) => {
      const label = labels.get(flag);
      if (label === undefined) return whole;
      // These have a list or a box for each name, so their typed form would mislead.
      const isTyped = value !== undefined && flag !== '--positive' && flag !== '--base-rates';
      return isTyped ? `“${label}: ${value.replaceAll('"', '')}”` : `“${label}”`;
    });
}

export function reportInFormWords(report: Report, job: JobOffer): Report {
  const reworded = (text: Message): string => inFormWords(text, job);
  const blocks = report.blocks.map((block): Block => {
    if (block.type === 'list') return { ...block, items: block.items.map(reworded) };
    if (block.type === 'table') return { ...block, table: { ...block.table, notes: block.table.notes.map(reworded) } };
    return block.type === 'plots' ? block : { ...block, text: reworded(block.text) };
  });
  return { ...report, blocks };
}
