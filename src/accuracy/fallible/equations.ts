// Jewsbury's equations. X is the test, R the reference and C the truth; 1 is positive.

/** What the methods take as known. */
export interface Reference {
  /** Pr(R = 1 | C = 1). */
  sensitivity: number;
  /** Pr(R = 0 | C = 0). */
  specificity: number;
  /** Pr(C = 1). */
  prevalence: number;
}

/** Every estimate and bound is `constant + positive Pr(X = 1 | R = 1) + negative Pr(X = 1 | R = 0)`. */
export interface Line {
  constant: number;
  positive: number;
  negative: number;
}

/** The five quantities that the methods are made of, for one of sensitivity and specificity. */
export interface Parts<Value> {
  knownGroup: Value;
  mixedGroup: Value;
  neighborhood: Value;
  /** The plain bounds, before they are cut to [0, 1]. */
  floor: Value;
  ceiling: Value;
}

export interface ByMeasure<Value> {
  sensitivity: Value;
  specificity: Value;
}

export function byMeasure<Value>(make: (measure: keyof ByMeasure<Value>) => Value): ByMeasure<Value> {
  return { sensitivity: make('sensitivity'), specificity: make('specificity') };
}

export function mapParts<From, To>(parts: Parts<From>, map: (value: From, part: keyof Parts<From>) => To): Parts<To> {
  return {
    knownGroup: map(parts.knownGroup, 'knownGroup'),
    mixedGroup: map(parts.mixedGroup, 'mixedGroup'),
    neighborhood: map(parts.neighborhood, 'neighborhood'),
    floor: map(parts.floor, 'floor'),
    ceiling: map(parts.ceiling, 'ceiling'),
  };
}

/** Pr(R = 1). */
export function referencePositiveShare({ sensitivity, specificity, prevalence }: Reference): number {
  return prevalence * sensitivity + (1 - prevalence) * (1 - specificity);
}

/** The prevalence that gives this Pr(R = 1) (Rogan and Gladen). It may fall outside [0, 1]. */
export function impliedPrevalence(positiveShare: number, { sensitivity, specificity }: ByMeasure<number>): number {
  return (positiveShare - (1 - specificity)) / (sensitivity + specificity - 1);
}

export function linesOf(reference: Reference): ByMeasure<Parts<Line>> {
  const { sensitivity, specificity, prevalence } = reference;
  // Specificity is sensitivity with every positive and negative exchanged, which gives Equations 3, 7, 12 and 24.
  const exchanged = sensitivityLines({
    sensitivity: specificity,
    specificity: sensitivity,
    prevalence: 1 - prevalence,
  });
  return {
    sensitivity: sensitivityLines(reference),
    specificity: mapParts(exchanged, ({ constant, positive, negative }) => ({
      constant: constant + positive + negative,
      positive: -negative,
      negative: -positive,
    })),
  };
}

function sensitivityLines(reference: Reference): Parts<Line> {
  const { sensitivity, prevalence } = reference;
  const share = referencePositiveShare(reference);
  const casesInPositives = (prevalence * sensitivity) / share;
  const casesInNegatives = (prevalence * (1 - sensitivity)) / (1 - share);
  const mixed = (1 - casesInNegatives) / (casesInPositives - casesInNegatives);
  const [positive, negative] = [share / prevalence, (1 - share) / prevalence];
  return {
    knownGroup: { constant: 0, positive: 1, negative: 0 }, // Equation 2
    mixedGroup: { constant: 0, positive: mixed, negative: 1 - mixed }, // Equation 6, with its numerator's sign mended
    neighborhood: { constant: 0, positive: sensitivity, negative: 1 - sensitivity }, // Equation 11, by Bayes' rule
    floor: { constant: 1 - 1 / prevalence, positive, negative }, // Equation 21
    ceiling: { constant: 0, positive, negative },
  };
}

/** Far above the rounding error of these sums, and far below one person in the largest sample. */
export const roundingSlack = 1e-11;

/** A line's value at the test's positive rates among the reference's positives and negatives. */
export function valueAt({ constant, positive, negative }: Line, inPositives: number, inNegatives: number): number {
  const value = constant + positive * inPositives + negative * inNegatives;
  // Rounding must not pass for an estimate outside [0, 1].
  if (Math.abs(value) < roundingSlack) return 0;
  return Math.abs(value - 1) < roundingSlack ? 1 : value;
}
