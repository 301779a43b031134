import { randomStream } from '../../numeric/random.js';
import type { Cohort } from '../cohort/cohort.js';
import type { DeriveSettings } from '../options.js';
import { contentOrder } from './order.js';
import { randomSplit } from './split.js';

/** A cohort whose validation mode is settled. */
export interface SampledCohort extends Cohort {
  /** The rows of the file, in an order that depends on their content alone. */
  order: Int32Array;
}

/** `auto` holds patients out only where each group can spare this many, as the paper's could. */
const leastHeldOut = 50;

/** Draws the random hold-out, where one is wanted and the user has stated none. */
export function withHoldOut(
  cohort: Cohort,
  { validation, seed }: Pick<DeriveSettings, 'validation' | 'seed'>,
): SampledCohort {
  const { diagnoses, groups, patients, calibrates } = cohort;
  const order = contentOrder(cohort);
  if (validation === 'cross' || cohort.validationMode === 'holdout') return { ...cohort, order };
  const validates = randomSplit(order, diagnoses.ofRow, patients, () => randomStream(seed, 'split'));
  const heldOut = (code: number): number =>
    new Set(patients.filter((_, row) => validates[row] && diagnoses.ofRow[row]!.includes(code))).size;
  if (validation === 'auto' && groups.some(({ code }) => heldOut(code) < leastHeldOut)) return { ...cohort, order };
  return {
    ...cohort,
    order,
    validationMode: 'holdout',
    calibrates: calibrates.map((analysed, row) => analysed && !validates[row]),
    validates,
  };
}
