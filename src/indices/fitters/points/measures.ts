// Between a design's columns and the search's measures, and back from a card's lines to terms.
import { categoryOrder } from '../../../points/categories.js';
import { bandOf, type Line, type Measure } from '../../../points/problem.js';
import type { Design } from '../../fitting/design.js';
import type { FittedTerm } from '../../fitting/terms.js';
import type { Sample } from '../../sampling/sample.js';
import type { PossibleLine } from './lines.js';

export interface SearchedLine {
  measure: Measure;
  /** One term for each band or level that earns points. */
  termsOf(line: Line): FittedTerm[];
}

export function searchedLine(possible: PossibleLine, design: Design, weights: Float64Array | undefined): SearchedLine {
  if (possible.kind === 'category') return categoryLine(possible, design, weights);
  const { name, predictors, isSign, higherIn } = possible;
  const [predictor] = predictors;
  const cuts = isSign ? [{ value: 1, strict: false }] : possible.cuts;
  return {
    measure: {
      name,
      values: design.columns[predictor]!,
      cuts,
      direction: higherIn && directionFor(design.sample, higherIn),
    },
    termsOf: ({ cuts, points }) =>
      points.flatMap((weight, at): FittedTerm[] => {
        const [from, to] = [cuts[at - 1], isSign && at === 0 ? { value: 0, strict: true } : cuts[at]];
        const band = {
          ...(from && { [from.strict ? 'above' : 'atLeast']: from.value }),
          ...(to && { [to.strict ? 'atMost' : 'below']: to.value }),
        };
        return weight === 0 ? [] : [{ predictor, weight, band }];
      }),
  };
}

/** A pair that lacks the stated diagnosis is left free. */
function directionFor({ rows, outcome }: Sample, members: Uint8Array): Measure['direction'] {
  const isGroup = (side: number): boolean => rows.every((row, at) => outcome[at] !== side || members[row] === 1);
  return isGroup(1) ? 1 : isGroup(0) ? -1 : undefined;
}

function categoryLine(
  { name, predictors, hasRest }: Extract<PossibleLine, { kind: 'category' }>,
  { columns, sample: { outcome } }: Design,
  weights: Float64Array | undefined,
): SearchedLine {
  const rest = predictors.length;
  const codes = new Uint8Array(outcome.length).fill(rest);
  const sizes = predictors.map((predictor, code) => {
    let size = 0;
    for (let row = 0; row < codes.length; row++)
      if (columns[predictor]![row] === 1) [codes[row], size] = [code, size + 1];
    return size;
  });
  // Where every level has an indicator, a row with none is a gap. A band of its own would give points for missing data.
  const commonest = sizes.indexOf(Math.max(...sizes));
  const known = hasRest ? codes : codes.map((code) => (code === rest ? commonest : code));
  const order = categoryOrder(known, rest + 1, outcome, weights);
  return {
    measure: { name, values: Float64Array.from(known, (code) => order[code]!) },
    termsOf({ cuts, points }) {
      const pointsOf = (code: number): number => points[bandOf(order[code]!, cuts)]!;
      const base = hasRest ? pointsOf(rest) : 0;
      // The levels with no indicator earn their points by not being the first level, and the others add what they differ by.
      const terms = predictors.map(
        (predictor, code): FittedTerm => ({ predictor, weight: pointsOf(code) - (code === 0 ? 0 : base) }),
      );
      return [...terms, { predictor: predictors[0]!, weight: base, band: { below: 1 } }].filter(
        ({ weight }) => weight !== 0,
      );
    },
  };
}
