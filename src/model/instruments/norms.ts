// A scale's norms, from the lines that give them.
import { nameKey } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import type { Condition, TypedBand } from '../condition.js';
import { conditionIn, type Line, listIn } from './lines.js';

/** What a conversion table may give for a raw score. */
export const conversions = ['T', 'standard', 'percentile', 'band'] as const;
export type Conversion = (typeof conversions)[number];

/** The norms of one group. */
export interface Norm {
  /** As typed. Empty for everyone. */
  group: string;
  /** All must hold for a row to be of the group. */
  conditions: { column: string; condition: Exclude<Condition, { kind: 'perUnit' }> }[];
  moments?: { mean: number; sd: number };
  /** A cell such as `>99` stays text. */
  table: { raw: TypedBand; values: Partial<Record<Conversion, number | string>> }[];
}

function conditionsIn(line: Line): Norm['conditions'] {
  return listIn(line, 'group').map((entry) => {
    const [, column, text] = /^(.+?)\s*(?:[=:]|(?=[<>≤≥]))\s*(.+)$/.exec(entry) ?? [];
    const condition = text === undefined ? undefined : conditionIn(line, 'group', text);
    if (!condition || condition.kind === 'perUnit')
      throw line.refuse(
        'group',
        `${quoted(entry)} is not understood. Name the column too, as in "sex = F; age = 18 to 39".`,
      );
    return { column: column!, condition };
  });
}

function overlap(a: TypedBand, b: TypedBand): boolean {
  const endsBefore = (low: TypedBand, high: TypedBand): boolean =>
    low.atMost! < high.atLeast! || low.atMost! <= high.above! || low.below! <= (high.atLeast ?? high.above)!;
  return !endsBefore(a, b) && !endsBefore(b, a);
}

function addMoments(norm: Norm, line: Line): void {
  const [mean, sd] = [line.figure('mean').value, line.figure('sd').value];
  if (sd <= 0) throw line.refuse('sd', 'An SD must be above 0.');
  if (norm.moments && (norm.moments.mean !== mean || norm.moments.sd !== sd))
    throw line.refuse('mean', 'An earlier line gives another mean and SD for this scale and group. Which is right?');
  norm.moments = { mean, sd };
}

function addConversion(norm: Norm, line: Line): void {
  const condition = conditionIn(line, 'raw');
  if (condition?.kind !== 'bands' || condition.bands.length > 1)
    throw line.refuse('raw', 'Give the raw score that is converted, such as "12", "10 to 14" or ">= 20".');
  const given = conversions.filter((field) => line.text(field) !== '');
  if (given.length === 0)
    throw line.refuse('raw', 'What does it convert to? Give its T, standard, percentile or band.');
  const raw = condition.bands[0]!;
  if (raw.atLeast! > raw.atMost!) throw line.refuse('raw', 'Put the lower score first.');
  const twice = given.find((field) => norm.table.some((row) => field in row.values && overlap(row.raw, raw)));
  if (twice) throw line.refuse('raw', `An earlier line gives the ${twice} of this raw score. Which is right?`);
  const cellOf = (field: Conversion): number | string =>
    field === 'band' || /^[<>≤≥]/.test(line.text(field)) ? line.text(field) : line.figure(field).value;
  norm.table.push({ raw, values: Object.fromEntries(given.map((field) => [field, cellOf(field)])) });
}

export function normsOf(lines: readonly Line[]): Norm[] {
  const norms = new Map<string, Norm>();
  for (const line of lines) {
    const hasMoments = line.text('mean') !== '' || line.text('sd') !== '';
    const converts = (['raw', ...conversions] as const).some((field) => line.text(field) !== '');
    const group = line.text('group');
    if (!hasMoments && !converts) {
      if (group !== '')
        throw line.refuse('group', "Give this group's norms: a mean and SD, or a raw score and what it converts to.");
      continue;
    }
    const id = nameKey(group).replaceAll(' ', '');
    const norm = norms.get(id) ?? { group, conditions: conditionsIn(line), table: [] };
    norms.set(id, norm);
    if (hasMoments) addMoments(norm, line);
    if (converts) addConversion(norm, line);
  }
  return [...norms.values()];
}
