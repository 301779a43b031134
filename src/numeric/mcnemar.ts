import betainc from '@stdlib/math-base-special-betainc';
import type { Estimate } from './estimate.js';
import { criticalZ, normalP } from './normal.js';
import { clamp } from './summary.js';

/** Two yes-or-no findings on the same patients. */
export interface PairedShares {
  /** The patients in whom only the first holds, and only the second. */
  onlyFirst: number;
  onlySecond: number;
  /** The first share less the second, with the interval of Bonett and Price (2012). */
  difference: Estimate;
  /** McNemar's exact test, two-sided. */
  p: number;
  /** Its chi-squared form, with the continuity correction. Null where the two never disagree. */
  chiSquareP: number | null;
}

export function mcnemar(onlyFirst: number, onlySecond: number, total: number, level = 0.95): PairedShares {
  const [discordant, fewer] = [onlyFirst + onlySecond, Math.min(onlyFirst, onlySecond)];
  const [first, second] = [(onlyFirst + 1) / (total + 2), (onlySecond + 1) / (total + 2)];
  const margin = criticalZ(level) * Math.sqrt((first + second - (first - second) ** 2) / (total + 2));
  const [lower, upper] = [clamp(first - second - margin, -1, 1), clamp(first - second + margin, -1, 1)];
  const z = Math.max(0, Math.abs(onlyFirst - onlySecond) - 1) / Math.sqrt(discordant);
  return {
    onlyFirst,
    onlySecond,
    difference: { estimate: (onlyFirst - onlySecond) / total, lower, upper, level, method: 'Bonett-Price' },
    p: discordant === 0 ? 1 : Math.min(1, 2 * betainc(0.5, discordant - fewer, fewer + 1)),
    chiSquareP: discordant === 0 ? null : normalP(z),
  };
}
