import { toCrss } from '../../crss/crss.js';
import { sideTerms } from '../../model/parts.js';
import type { Standard } from '../../model/schema.js';
import type { Attempt, Fitted } from '../fitting/fit.js';
import { weightedSums } from '../fitting/weights.js';
import type { Pair } from '../sampling/pairs.js';
import type { CrossValidation } from './cross-validation.js';

/** A pair that got an index. */
export interface Derived {
  pair: Pair;
  attempt: Attempt;
  fitted: Fitted;
  crossValidation: CrossValidation;
  /** For each row of the file, its CRSS: out of fold where the weights have seen the row and it must also validate. */
  crss: Float64Array;
}

/** Anything that gives each row of the file a score, to be set beside the others. NaN is no score. */
export interface Indicator {
  name: string;
  kind: 'index' | 'subindex' | 'scale';
  values: Float64Array;
  /** Whether the values are CRSS. */
  isStandard: boolean;
}

export function crssOfRows(
  values: readonly Float64Array[],
  { weights, standard }: Fitted,
  outOfFold?: ReadonlyMap<number, number>,
): Float64Array {
  return weightedSums(values, weights).map((raw, row) => outOfFold?.get(row) ?? toCrss(raw, standard));
}

/** The indices and, where held-out rows can judge them, their subindices. */
export function indicatorsOf(
  derived: readonly Derived[],
  values: readonly Float64Array[],
  withSubindices: boolean,
): Indicator[] {
  const standardised = (raws: Float64Array, standard: Standard | null): Float64Array =>
    standard ? raws.map((raw) => toCrss(raw, standard)) : raws;
  return [
    ...derived.map(({ pair, crss }): Indicator => ({ name: pair.name, kind: 'index', values: crss, isStandard: true })),
    ...(withSubindices ? derived : []).flatMap(({ pair, fitted }) =>
      fitted.subindices.map(
        ({ side, standard }): Indicator => ({
          name: pair.subindexNames[side],
          kind: 'subindex',
          values: standardised(weightedSums(values, sideTerms(fitted.weights, side)), standard),
          isStandard: standard !== null,
        }),
      ),
    ),
  ];
}
