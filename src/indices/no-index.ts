/** Why a pair got no index. */
export type NoIndexCause =
  /** `idColumn` is set where the rows would be enough, but belong to too few different patients. */
  | { kind: 'tooFewPatients'; least: number; target: number; contrast: number; idColumn: string | null }
  /** Too few were left once the rows with gaps were dropped. */
  | { kind: 'tooFewComplete' }
  | { kind: 'groupInOneFold' }
  /** Cross-validation chose the empty model. */
  | { kind: 'noImprovement' }
  /** The penalty that was given leaves the model empty. */
  | { kind: 'penaltyTooLarge' }
  /** No line of a point score earned its place. */
  | { kind: 'noLine' }
  /** There are terms, but their sum is no higher in the target group, so it has no CRSS. */
  | { kind: 'noDifference' };

/** The cause as `skipped[].reason` gives it: a clause that completes "No index, as ...". */
export function reasonFor(cause: NoIndexCause, pair: { target: string; contrast: string }): string {
  switch (cause.kind) {
    case 'tooFewPatients': {
      const repeats = cause.idColumn === null ? '' : `, but too few different values of ${cause.idColumn}`;
      return `each group needs at least ${cause.least} different patients to fit, and the training rows have ${cause.target} with ${pair.target} and ${cause.contrast} with ${pair.contrast}${repeats}`;
    }
    case 'tooFewComplete':
      return 'too few patients have complete data';
    case 'groupInOneFold':
      return 'one fold holds all the patients of a group';
    case 'noImprovement':
      return 'no predictor improved the cross-validated fit enough';
    case 'penaltyTooLarge':
      return 'no predictor is kept at this penalty';
    case 'noLine':
      return 'no predictor tells the groups apart well enough to earn a line';
    case 'noDifference':
      return `the fitted score is no higher with ${pair.target} than with ${pair.contrast}`;
  }
}
