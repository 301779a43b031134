// An instrument typed as a sheet, with one or more rows for each scale.
import { InputError } from '../../core/errors.js';
import { nameKey, suggestion } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import type { Table } from '../../data/table.js';
import { typedRows } from '../../data/typed-rows.js';
import { answerOf } from '../condition.js';
import type { Scale, ValidityRule } from '../inputs.js';
import { limitsOf } from '../terms.js';
import type { Draft } from './description.js';
import { conditionIn, type Field, instrumentColumns, type Line, lineWith, listIn, rangeIn } from './lines.js';

function scaleOf(name: string, lines: readonly Line[]): Scale {
  const [label, unit, aliases, ranged, whole] = (['label', 'unit', 'aliases', 'range', 'whole'] as const).map((field) =>
    lineWith(lines, field),
  );
  const range = ranged && rangeIn(ranged, 'range');
  if (ranged && !range)
    throw ranged.refuse('range', `Give the lowest and highest possible score of ${name}, such as "0 to 27".`);
  if (whole && !answerOf(whole.text('whole'))) throw whole.refuse('whole', 'Write yes or no.');
  return {
    name,
    ...(label && { label: label.text('label') }),
    ...(unit && { unit: unit.text('unit') }),
    ...(aliases && { aliases: listIn(aliases, 'aliases') }),
    ...(range && { range: { min: range.min, max: range.max } }),
    ...(whole && { whole: answerOf(whole.text('whole')) === 'yes' }),
  };
}

function rulesOf({ name, whole: _, ...about }: Scale, lines: readonly Line[]): ValidityRule[] {
  const line = lineWith(lines, 'invalid');
  if (!line) return [];
  const condition = conditionIn(line, 'invalid');
  const limits = condition?.kind === 'bands' ? condition.bands.map(limitsOf) : [];
  if (limits.length === 0 || limits.some((own) => own.length > 1))
    throw line.refuse('invalid', 'Give the scores that make a protocol invalid, such as ">= 3".');
  return limits.flat().map(([operator, value]) => ({ ...about, column: name, operator, value }));
}

export function draftOfSheet(table: Table): Draft {
  const { rows, has, unknown } = typedRows<Field>(table, instrumentColumns);
  const place = { file: table.source, option: 'instrument' };
  if (!has('scale'))
    throw new InputError(
      'An instrument\'s sheet needs the column "scale", and for scoring also "items" and "answers", named in its first row.',
      place,
    );
  // A misspelt "reversed" would score its items the wrong way round.
  if (unknown.length > 0) {
    const known = Object.values(instrumentColumns).map(([name]) => name);
    throw new InputError(`An instrument's sheet has no such column. ${suggestion(unknown[0]!, known)}`, {
      ...place,
      column: unknown[0],
    });
  }
  const byScale = new Map<string, Line[]>();
  for (const row of rows) {
    const name = nameKey(row.text('scale'));
    const said = (Object.keys(instrumentColumns) as Field[]).find(
      (field) => field !== 'note' && row.text(field) !== '',
    );
    if (said === undefined) continue;
    if (name === '')
      throw row.refuse('scale', `Which scale is ${quoted(row.text(said))} about? Name it in every line.`);
    if (!byScale.get(name)?.push(row)) byScale.set(name, [row]);
  }
  if (byScale.size === 0) throw new InputError('The sheet lists no scale.', place);
  const scales = [...byScale.values()].map((lines) => ({ scale: scaleOf(lines[0]!.text('scale'), lines), lines }));
  return {
    name: table.source?.replace(/^.*[/\\]|\.\w+$/g, '') || 'the instrument',
    scales,
    validity: scales.flatMap(({ scale, lines }) => rulesOf(scale, lines)),
  };
}
