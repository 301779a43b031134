// A scale's key, from the lines that list its items.
import { nameKey, suggestion } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import { sum } from '../../numeric/summary.js';
import { answerOf } from '../condition.js';
import type { Scale } from '../inputs.js';
import { type ItemSet, itemsOf, type ScaleKey } from '../scale-key.js';
import { pointSpan, reversedScoring, scoringOf } from './answers.js';
import { type Field, type Line, lineWith, listIn } from './lines.js';

const run = /^(.*?)(\d+)(\D*?)\s*(?::|-|–|\sto\s)\s*\1(\d+)\3$/i;
const mostItems = 2000;

/** `q1:q3` is q1, q2 and q3. A model must know its items by name, so the order of a file's columns plays no part. */
function namesIn(line: Line, field: Field): string[] {
  return listIn(line, field).flatMap((entry) => {
    // As SPSS lists variables.
    if (/^(\p{L}\S*\d\S*\s+)+\p{L}\S*\d\S*$/u.test(entry)) return entry.split(/\s+/).flatMap(expanded);
    return expanded(entry);
  });
  function expanded(entry: string): string[] {
    const [, stem, first, tail, last] = (entry.length < 200 && run.exec(entry)) || [];
    if (first === undefined) return [entry];
    const length = Number(last) - Number(first) + 1;
    if (length < 1 || length > mostItems)
      throw line.refuse(field, `${quoted(entry)} is no run of items. Write it like q1:q9.`);
    return Array.from({ length }, (_, at) => `${stem}${String(Number(first) + at).padStart(first.length, '0')}${tail}`);
  }
}

function reversedIn(line: Line, items: readonly string[]): Set<string> {
  const text = line.text('reversed');
  const all = /^[rx]$/i.test(text) ? 'yes' : answerOf(text);
  // With several items, a 1 is more likely to mean the first.
  if (all && (text !== '1' || items.length === 1)) return new Set(all === 'yes' ? items.map(nameKey) : []);
  const names = namesIn(line, 'reversed');
  const stray = names.find((name) => !items.some((item) => nameKey(item) === nameKey(name)));
  if (stray !== undefined)
    throw line.refuse('reversed', `${quoted(stray)} is not among this line's items. ${suggestion(stray, items)}`);
  return new Set(names.map(nameKey));
}

function setsIn(line: Line, lines: readonly Line[], earlier: readonly Scale[]): ItemSet[] {
  const names = namesIn(line, 'items');
  const keyOf = (name: string): ScaleKey | undefined =>
    earlier.find((scale) => nameKey(scale.name) === nameKey(name))?.itemKey;
  const items = names.filter((name) => !keyOf(name));
  const inherited = names.flatMap((name) => keyOf(name)?.sets ?? []);
  const field = (['reversed', 'keyed', 'points'] as const).find((own) => line.text(own) !== '');
  if (inherited.length > 0 && field)
    throw line.refuse(
      field,
      'A line that names scales takes their items as those scales score them. Leave this empty.',
    );
  if (items.length === 0) return inherited;
  const own = (wanted: Field): Line | undefined => (line.text(wanted) ? line : lineWith(lines, wanted));
  const answered = own('answers');
  if (!answered)
    throw line.refuse(
      'answers',
      `What may be answered to ${quoted(items[0])}? Give the answers, such as "1 to 5" or "true/false".`,
    );
  const scoring = scoringOf(line, answered, own('missing'));
  const reversed = reversedIn(line, items);
  if (reversed.size > 0 && line.text('keyed'))
    throw line.refuse(
      'reversed',
      'A keyed answer already gives the direction. Put the items with another keyed answer on a line of their own.',
    );
  const sets = [
    { items: items.filter((item) => !reversed.has(nameKey(item))), ...scoring },
    { items: items.filter((item) => reversed.has(nameKey(item))), ...reversedScoring(scoring) },
  ];
  return [...inherited, ...sets.filter((set) => set.items.length > 0)];
}

function gapsOf(line: Line | undefined, sets: readonly ItemSet[], count: number): number {
  if (!line) return 0;
  const text = line.text('gaps');
  const { value } = line.figure('gaps', text.replace(/\s*%$/, ''));
  const gaps = text.endsWith('%') ? Math.floor((count * value) / 100 + 1e-9) : value;
  if (!Number.isInteger(gaps) || gaps < 0 || gaps >= count)
    throw line.refuse(
      'gaps',
      `Give how many of the ${count} items may be unanswered: 0 to ${count - 1}, or a share such as 20%.`,
    );
  if (gaps > 0 && new Set(sets.map((set) => pointSpan(set).join())).size > 1)
    throw line.refuse(
      'gaps',
      "The items do not all earn the same range of points, so one's gap cannot be filled from the others. Allow no gaps.",
    );
  return gaps;
}

/** The scale with its key, and the range that follows from it. `earlier` are the scales that its items may name. */
export function withKey(scale: Scale, lines: readonly Line[], earlier: readonly Scale[]): Scale {
  const itemLines = lines.filter((line) => line.text('items') !== '');
  for (const line of lines.filter((own) => !itemLines.includes(own))) {
    const fields: Field[] = [
      'reversed',
      'keyed',
      'points',
      ...(itemLines.length > 0 ? [] : (['answers', 'score', 'gaps'] as const)),
    ];
    const field = fields.find((own) => line.text(own) !== '');
    if (field) throw line.refuse(field, 'Which items is this about? List them in the same line.');
  }
  if (itemLines.length === 0) return scale;

  const alike = new Map<string, ItemSet>();
  const seen = new Set<string>();
  for (const line of itemLines) {
    for (const { items, ...scoring } of setsIn(line, lines, earlier)) {
      for (const item of items) {
        if (seen.has(nameKey(item))) throw line.refuse('items', `${scale.name} has the item ${quoted(item)} twice.`);
        seen.add(nameKey(item));
      }
      const id = JSON.stringify(scoring);
      alike.set(id, { items: [...(alike.get(id)?.items ?? []), ...items], ...scoring });
    }
  }
  const sets = [...alike.values()];
  const scored = lineWith(lines, 'score');
  const score = ({ '': 'sum', sum: 'sum', total: 'sum', mean: 'mean', average: 'mean' } as const)[
    nameKey(scored?.text('score') ?? '')
  ];
  if (score !== 'sum' && score !== 'mean') throw scored!.refuse('score', 'Write sum or mean.');
  const key: ScaleKey = { score, gaps: gapsOf(lineWith(lines, 'gaps'), sets, seen.size), sets };

  const [min, max] = [0, 1].map((end) => {
    const total = sum(sets.map((set) => set.items.length * pointSpan(set)[end]!));
    const exact = Number((score === 'sum' ? total : total / seen.size).toPrecision(15));
    return scale.whole ? Math.round(exact) : exact;
  }) as [number, number];
  // A stated range is a check that no item was left off.
  if (scale.range && (scale.range.min !== min || scale.range.max !== max))
    throw (lineWith(lines, 'range') ?? itemLines[0]!).refuse(
      'range',
      `The ${itemsOf(key).length} items of ${scale.name} give ${min} to ${max}, not ${scale.range.min} to ${scale.range.max}. Which is right?`,
    );
  const isWhole =
    score === 'sum' &&
    key.gaps === 0 &&
    sets.every(({ range, answers }) => !range && answers.every(({ points }) => Number.isInteger(points ?? 0)));
  return { unit: 'raw score', ...scale, range: { min, max }, ...(isWhole && { whole: true }), itemKey: key };
}
