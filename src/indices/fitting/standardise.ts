import { primaryStandard, subindexStandard } from '../../crss/crss.js';
import { sideTerms } from '../../model/parts.js';
import type { Standard, Subindex } from '../../model/schema.js';
import { extent, mean } from '../../numeric/summary.js';
import { type GroupSizes, scoresOf } from '../sampling/sample.js';
import type { Design } from './design.js';
import { type FittedTerm, rawScores } from './terms.js';

export interface Standardised {
  standard: Standard;
  subindices: Omit<Subindex, 'name'>[];
  /** Whether the index puts every fitted patient on the right side of one cut. */
  separated: boolean;
}

/** The CRSS constants of an index and its subindices. Null unless the target group's mean is the higher. */
export function standardise({ columns, sample }: Design, terms: readonly FittedTerm[]): Standardised | null {
  const byGroup = (summed: readonly FittedTerm[]): Record<keyof GroupSizes, Float64Array> => {
    const sums = rawScores(columns, summed);
    const { positives, negatives } = scoresOf(sample, (_, at) => sums[at]!);
    return { target: positives, contrast: negatives };
  };
  const { target, contrast } = byGroup(terms);
  const standard = primaryStandard(mean(target), mean(contrast));
  if (!standard) return null;
  const subindices = (
    [
      ['target', 'contrast'],
      ['contrast', 'target'],
    ] as const
  ).flatMap(([side, other]) => {
    const own = sideTerms(terms, side);
    const sums = byGroup(own);
    return own.length > 0 ? [{ side, standard: subindexStandard(mean(sums[side]), mean(sums[other])) }] : [];
  });
  return { standard, subindices, separated: extent(target)[0] > extent(contrast)[1] };
}
