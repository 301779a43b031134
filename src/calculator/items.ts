// The items that may be entered in place of a scale's score.
import { nameKey, naturalOrder } from '../core/names.js';
import type { DecimalMark, Table } from '../data/table.js';
import { allowedText } from '../export/entries.js';
import { answerText, scoredAnswers } from '../model/scale-key.js';
import type { Expectation } from '../scoring/checks.js';
import { inputReader } from '../scoring/read-input.js';

/** `shown` words each of the `levels` for a menu. */
export type Entry = Expectation & { shown?: string[] };

/** Each item once, in the questionnaire's order. One that is an entry of its own is not asked for again. */
export function itemEntries(entries: readonly Expectation[]): Entry[] {
  const items = new Map<string, Entry>();
  for (const set of entries.flatMap(({ itemKey }) => itemKey?.sets ?? [])) {
    const answers = scoredAnswers(set);
    const allowed = set.range
      ? { range: set.range }
      : { levels: answers.map(({ code, words }) => String(code ?? words![0])), shown: answers.map(answerText) };
    for (const name of set.items) items.set(nameKey(name), { name, ...allowed });
  }
  for (const { name } of entries) items.delete(nameKey(name));
  return [...items.values()].sort((a, b) => naturalOrder(a.name, b.name));
}

/** What stands under a scale's field: what may be entered, or the score that its items give. */
export function scaleHint(
  scale: Expectation,
  entries: readonly Expectation[],
  texts: readonly string[],
  decimalMark: DecimalMark,
): string {
  const cells = entries.map((entry, at) => (entry === scale ? '' : texts[at]));
  const table: Table = { columns: entries.map(({ name }) => ({ name })), rows: [cells], decimalMark };
  const score = inputReader(scale, table, false)!.read(cells, table);
  return typeof score === 'number' && !Number.isNaN(score)
    ? `from the items: ${Number(score.toFixed(2))}`
    : allowedText(scale);
}
