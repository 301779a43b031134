import { listed, withThousands } from '../../core/wording.js';
import { losesUnevenly } from '../../indices/cautions.js';
import type { IndexResult } from '../../indices/result.js';

/** Who dropped out of an index's check, or null where nobody did. */
export function unscoredText(index: IndexResult): string | null {
  const { unscored, validation } = index;
  if (unscored.target + unscored.contrast === 0) return null;
  const [target, contrast] = (['target', 'contrast'] as const).map(
    (side) =>
      `${withThousands(unscored[side])} of ${withThousands(unscored[side] + validation[side])} with ${index[side]}`,
  );
  const uneven = losesUnevenly(index)
    ? ' That loss is uneven, so those who were scored may be unlike their group, and the figures biased.'
    : '';
  return `Gaps left ${target} and ${contrast} unscored, and out of its check.${uneven}`;
}

export function notWorthGapsText({ notWorthGaps }: IndexResult): string | null {
  return notWorthGaps.length > 0
    ? `Left out for adding too little to be worth their gaps: ${listed(notWorthGaps, 12)}.`
    : null;
}

/** For the flow table: the rows that gaps took out of each index's check, and those that were left. */
export function unscoredSteps(indices: readonly IndexResult[]): [string, number][] {
  return indices.flatMap(({ name, validation, excluded: { incompleteValidation } }): [string, number][] =>
    incompleteValidation === 0
      ? []
      : [
          [`${name}: unscored, with gaps`, incompleteValidation],
          [`${name}: checked`, validation.target + validation.contrast],
        ],
  );
}
