// The lines that a card may have: one for each column of the file, with what the user has fixed about it.

import { InputError } from '../../../core/errors.js';
import { mention, message } from '../../../core/message.js';
import { nameKey, suggestion } from '../../../core/names.js';
import { quoted } from '../../../core/wording.js';
import { extent } from '../../../numeric/summary.js';
import type { Cut } from '../../../points/problem.js';
import type { Predictor } from '../../cohort/predictors.js';
import { parseComparison } from '../../comparison-text.js';
import type { Pair } from '../../sampling/pairs.js';

export type PossibleLine = { name: string } & (
  | {
      kind: 'measure';
      predictors: [number];
      /** Whether its only values are 0 and 1. */
      isSign: boolean;
      cuts?: Cut[];
      /** By row of the file, 1 for the patients with the diagnosis that its higher values must point to. */
      higherIn?: Uint8Array;
    }
  | {
      kind: 'category';
      /** The indicators of its levels. */
      predictors: number[];
      /** Whether it has levels with no indicator, as the first of two has. */
      hasRest: boolean;
    }
);

type MeasureLine = Extract<PossibleLine, { kind: 'measure' }>;

/** @throws {InputError} If a fixed cut or direction cannot be used. */
export function possibleLines(
  predictors: readonly Predictor[],
  pairs: readonly Pair[],
  { cuts = [], higherIn = {} }: { cuts?: readonly string[]; higherIn?: Record<string, string> },
): PossibleLine[] {
  const lines = new Map<string, PossibleLine>();
  predictors.forEach(({ input: { name, levels }, level, values }, at) => {
    if (level === undefined) {
      const isSign = values.every((value) => value === 0 || value === 1 || Number.isNaN(value));
      lines.set(nameKey(name), { kind: 'measure', name, predictors: [at], isSign });
    } else {
      const indicators = [...(lines.get(nameKey(name))?.predictors ?? []), at];
      lines.set(nameKey(name), {
        kind: 'category',
        name,
        predictors: indicators,
        hasRest: indicators.length < levels!.length,
      });
    }
  });
  const measureNamed = (name: string, option: 'cuts' | 'higherIn'): MeasureLine => {
    const line = lines.get(nameKey(name));
    if (line?.kind === 'measure') return line;
    const names = [...lines.values()].map((own) => own.name);
    const problem = line
      ? message`${mention(option)} is for numbers, but ${quoted(line.name)} holds categories.`
      : message`${mention(option)} names ${quoted(name)}, which is not among the predictors. ${suggestion(name, names)}`;
    throw new InputError(problem, { option });
  };

  for (const text of cuts) {
    const { name, cut } = parseCut(text);
    const line = measureNamed(name, 'cuts');
    const [least, greatest] = extent(predictors[line.predictors[0]]!.values);
    if (cut.strict ? cut.value < least || cut.value >= greatest : cut.value <= least || cut.value > greatest)
      throw new InputError(`Every patient is on the same side of the cut ${quoted(text)}. Check its units.`, {
        option: 'cuts',
      });
    line.cuts = [...(line.cuts ?? []), cut].sort((a, b) => a.value - b.value || Number(a.strict) - Number(b.strict));
    if (line.cuts.length > mostFixedCuts)
      throw new InputError(`A predictor may have ${mostFixedCuts} fixed cuts, and ${quoted(line.name)} has more.`, {
        option: 'cuts',
      });
  }
  for (const [name, group] of Object.entries(higherIn))
    measureNamed(name, 'higherIn').higherIn = membersOf(group, pairs, predictors[0]!.values.length);
  return [...lines.values()];
}

const mostFixedCuts = 9;

/** `age>=65` and `age<65` are one cut, and `age>65` and `age<=65` another. */
function parseCut(text: string): { name: string; cut: Cut } {
  const typed = parseComparison(text);
  if (typed && /[<>]/.test(typed.operator))
    return { name: typed.name, cut: { value: typed.value, strict: ['>', '<='].includes(typed.operator) } };
  const problem = message`A cut takes a predictor, a comparison and a number, as in ${mention('cuts', ['age>=65'])}, not ${quoted(text)}. Commas part the cuts, so write decimals with a point.`;
  throw new InputError(problem, { option: 'cuts' });
}

function membersOf(group: string, pairs: readonly Pair[], rows: number): Uint8Array {
  const names = [...new Set(pairs.flatMap(({ target, contrast }) => [target, contrast]))];
  const found = names.find((name) => nameKey(name) === nameKey(group));
  if (found === undefined) {
    const problem = message`${mention('higherIn')} names ${quoted(group)}, which is not among the diagnoses. ${suggestion(group, names)}`;
    throw new InputError(problem, { option: 'higherIn' });
  }
  const members = new Uint8Array(rows);
  for (const { target, contrast, all } of pairs)
    for (const [at, row] of all.rows.entries()) if ((all.outcome[at] ? target : contrast) === found) members[row] = 1;
  return members;
}

/** How many lines must be on the card. */
export function linesKeptIn(lines: readonly PossibleLine[], always: readonly number[], maxLines: number): number {
  const count = lines.filter(({ predictors }) => predictors.some((own) => always.includes(own))).length;
  if (count <= maxLines) return count;
  const problem = message`${count} predictors are kept in, but the card has room for ${maxLines}. Raise ${mention('maxPredictors')}.`;
  throw new InputError(problem, { option: 'maxPredictors' });
}
