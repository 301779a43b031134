// Makes sure that the bands on one number agree: no value in two of them, and none lost between two that adjoin.
import type { InputError } from '../core/errors.js';
import type { TypedBand } from '../model/condition.js';
import { type Band, bandText } from '../model/terms.js';

export interface BandLine {
  band: TypedBand;
  row: number;
  refuse(problem: string): InputError;
}

const lowest = ({ above, atLeast }: Band): number => above ?? atLeast ?? -Infinity;
const highest = ({ below, atMost }: Band): number => below ?? atMost ?? Infinity;
export const isPoint = ({ atLeast, atMost }: Band): boolean => atLeast !== undefined && atLeast === atMost;

/**
 * The lines from the lowest band up. Printed bands such as 65-74 and 75-84 leave no value out, so the first becomes
 * 65 to <75. `subject` names the number in questions.
 */
export function settleBands<Line extends BandLine>(
  subject: string,
  given: readonly Line[],
  isPossible: (value: number) => boolean = () => true,
): (Omit<Line, 'band'> & { band: Band; widened: boolean })[] {
  for (const { band, refuse } of given) {
    if (lowest(band) >= highest(band) && !isPoint(band))
      throw refuse(`No value is ${bandText(band)}. Write the lower limit first.`);
  }
  const isOpen = ({ band }: Line): number => Number(band.above !== undefined);
  const lines = given.toSorted((a, b) => lowest(a.band) - lowest(b.band) || isOpen(a) - isOpen(b) || 0);
  return lines.map((line, at) => {
    const { precision, ...band } = line.band;
    const next = lines[at + 1];
    if (!next) return { ...line, band, widened: false };
    const [end, start] = [highest(band), lowest(next.band)];
    const [holdsEnd, holdsStart] = [band.atMost !== undefined, next.band.atLeast !== undefined];
    const [earlier, later] = line.row <= next.row ? [line, next] : [next, line];
    const both = `${bandText(band)} and ${bandText(next.band)}`.replace(/^(.* and .*) and (.*)$/, '$1, and $2');
    if (end > start || (end === start && holdsEnd && holdsStart))
      throw later.refuse(
        `This overlaps row ${earlier.row}. Which holds where ${subject} is both ${both}? Write bands that do not overlap, such as "40 to <60" and ">= 60", each with all of its points.`,
      );
    const adjoins = start - end <= 1.001 * Math.min(precision, next.band.precision);
    if (!adjoins || isPoint(band) || isPoint(next.band)) return { ...line, band, widened: false };
    const lost = (
      end === start
        ? holdsEnd || holdsStart
          ? []
          : [end]
        : [...(holdsEnd ? [] : [end]), ...(holdsStart ? [] : [start])]
    ).filter(isPossible);
    if (lost.length > 0)
      throw later.refuse(
        `What holds where ${subject} is exactly ${lost[0]}? Neither this row nor row ${earlier.row} covers it. Write >= or <= in one of them, or give it a line.`,
      );
    if (end === start || !holdsEnd || !holdsStart) return { ...line, band, widened: false };
    const { atMost: _, ...from } = band;
    return { ...line, band: { ...from, below: start }, widened: true };
  });
}

/**
 * A stretch between two bands that has no line is the normal range, as in "< 36" and "> 38". But a number has only one
 * of those: beside another stretch with no points, it is a line that was left out or mistyped. `lines` are settled.
 */
export function refuseHoles(
  subject: string,
  lines: readonly (Omit<BandLine, 'band'> & { band: Band; points: number })[],
  range: { min: number; max: number } | undefined,
): void {
  if (lines.length < 2 || lines.some(({ band }) => isPoint(band))) return;
  const holes = lines.slice(1).flatMap((line, at) => {
    const [end, start] = [highest(lines[at]!.band), lowest(line.band)];
    return end < start ? [{ line, before: lines[at]!, end, start }] : [];
  });
  const [first, last] = [lines[0]!.band, lines.at(-1)!.band];
  const hasOpenEnd = lowest(first) > (range?.min ?? 0) || highest(last) < (range?.max ?? Infinity);
  const [hole] = holes;
  if (hole && (holes.length > 1 || hasOpenEnd || lines.some(({ points }) => points === 0)))
    throw hole.line.refuse(
      `What holds where ${subject} is between ${hole.end} and ${hole.start}? Neither this row nor row ${hole.before.row} covers it. Correct a limit, or give it a line, with 0 points if it has none.`,
    );
}
