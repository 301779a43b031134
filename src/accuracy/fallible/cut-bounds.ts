import type { Cuts } from '../../model/schema.js';
import type { Bounds } from '../../numeric/estimate.js';
import { type CutStatistics, countsAt } from '../../probability/cuts.js';
import { type EmptyBounds, fiveMethods } from './methods.js';
import type { ReferenceOptions } from './options.js';
import { impossiblePrevalence, referenceOf, statedReference } from './reference.js';

/** A cut's test-validation bounds. They are there only where the diagnosis was said to make errors. */
export interface TrueAccuracy {
  trueSensitivity?: Bounds | EmptyBounds;
  trueSpecificity?: Bounds | EmptyBounds;
}

/** What the bounds of a table's cuts rest on. */
export interface BoundsBasis {
  stated: ReferenceOptions;
  /** The true share of the target. Null, with `reason`, where there are no bounds. */
  prevalence: number | null;
  reason: string | null;
}

export interface BoundedCut extends TrueAccuracy, Pick<CutStatistics, 'sensitivity' | 'specificity'> {
  raw: number;
  crss: number | null;
  label: string | null;
}

/** The part of a lookup table that is about true accuracy. */
export interface BoundedCuts {
  index: string;
  target: string;
  boundsBasis: BoundsBasis | null;
  rows: readonly BoundedCut[];
}

export interface CutBounds {
  /** Null where the diagnosis is taken as perfect. */
  basis: BoundsBasis | null;
  at(crss: number): TrueAccuracy;
}

/** Treats "at or above the cut" as the test, and the diagnosis as its fallible reference. */
export function cutBounds(cuts: Cuts): CutBounds {
  const { fallibleDiagnosis: options, targets, contrasts } = cuts;
  if (!options) return { basis: null, at: () => ({}) };
  const stated = statedReference(options);
  const without = (reason: string): CutBounds => ({ basis: { stated, prevalence: null, reason }, at: () => ({}) });
  if (!targets || !contrasts) return without('The scores of both groups are needed.');
  const positiveShare = targets / (targets + contrasts);
  const impossible = impossiblePrevalence(options, positiveShare);
  if (impossible) return without(impossible.reason);

  const reference = referenceOf(options, positiveShare);
  // Many cuts have the same counts, and each bootstrap takes milliseconds.
  const known = new Map<string, TrueAccuracy>();
  const at = (crss: number): TrueAccuracy => {
    const above = countsAt(cuts, crss);
    if (!above) return {};
    const key = `${above.targets} ${above.contrasts}`;
    if (!known.has(key)) {
      const inPositives = { count: above.targets, total: targets };
      const inNegatives = { count: above.contrasts!, total: contrasts };
      const bounds = fiveMethods({ inPositives, inNegatives }, reference, options).methods.boundsTestValidation;
      known.set(key, { trueSensitivity: bounds.sensitivity, trueSpecificity: bounds.specificity });
    }
    return known.get(key)!;
  };
  return { basis: { stated, prevalence: reference.prevalence, reason: null }, at };
}
