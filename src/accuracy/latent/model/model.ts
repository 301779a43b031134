/** Counts of response patterns. They are all that the likelihood needs, so its cost does not grow with the people. */
export interface Patterns {
  tests: number;
  populations: number;
  /** For each pattern, bit j is set where test j is positive, or where its result is missing. */
  positive: Int32Array;
  missing: Int32Array;
  population: Int32Array;
  counts: Float64Array;
}

export interface Beta {
  alpha: number;
  beta: number;
}

/** The prior of one sensitivity or specificity. */
export interface AccuracyPrior extends Beta {
  /** A user's belief is about the average over patients. The paper's priors are about the median person. */
  stated: boolean;
}

/** The healthy or the diseased. A test's accuracy in a class is its specificity or its sensitivity. */
export interface LatentClass {
  /** For each test; null where its accuracy is fixed at 1. */
  priors: (AccuracyPrior | null)[];
  /** The tests that share a random effect (Equations 2 and 3), if any. */
  dependent: number[];
  /** Pairs of tests with a covariance of their own (fixed effects). No test is in two pairs, or in `dependent` too. */
  pairs: [number, number][];
}

/** A model with its data, as plain values that can cross threads. */
export interface LatentModel {
  patterns: Patterns;
  prevalencePrior: Beta;
  classes: [healthy: LatentClass, diseased: LatentClass];
}

/** What a class's likelihood depends on. The same shape holds the gradient. */
export interface ClassValues {
  /** The odds that each test is wrong for the median person. In a gradient, the derivative is by their logarithm. */
  errorOdds: Float64Array;
  /** The random effect's SD, or each pair's covariance as a share of the greatest that it could be. */
  dependence: Float64Array;
}

export function dependenceCount({ dependent, pairs }: LatentClass): number {
  return dependent.length > 0 ? 1 : pairs.length;
}

export function classValues(latentClass: LatentClass): ClassValues {
  return {
    errorOdds: new Float64Array(latentClass.priors.length),
    dependence: new Float64Array(dependenceCount(latentClass)),
  };
}

export function parameterCount({ patterns, classes }: LatentModel): number {
  return classes.reduce(
    (count, latentClass) => count + latentClass.priors.filter(Boolean).length + dependenceCount(latentClass),
    patterns.populations,
  );
}

/** The tests whose bits are set. */
export function testsIn(bits: number): number[] {
  const tests: number[] = [];
  for (let test = 0; bits >> test > 0; test++) if ((bits >> test) & 1) tests.push(test);
  return tests;
}

export function bitsOf(tests: readonly number[]): number {
  return tests.reduce((bits, test) => bits | (1 << test), 0);
}
