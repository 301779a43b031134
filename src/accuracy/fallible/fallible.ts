import { InputError } from '../../core/errors.js';
import { atOnce, type Job, runJob } from '../../core/job.js';
import { mention, message } from '../../core/message.js';
import { settleOptions } from '../../core/options.js';
import type { Data } from '../../data/table.js';
import type { Estimate } from '../../numeric/estimate.js';
import { positiveShareOf } from './limits.js';
import { fiveMethods, type Interval, type Methods } from './methods.js';
import { type FallibleOptions, fallibleOptions, type ReferenceOptions } from './options.js';
import { checkReference, impossiblePrevalence, isUncertain, referenceOf, statedReference } from './reference.js';
import { ratesOf, type Sample, sampleOf } from './two-by-two.js';
import { type Varied, type WhatIf, whatIf } from './what-if.js';

export interface FallibleResult extends Sample, Methods {
  /** The options about the reference and the prevalence, as they were given. */
  stated: ReferenceOptions;
  /** As stated, or as estimated from a consecutive sample. */
  prevalence: number;
  /** Null where the prevalence was stated and taken as exact. */
  prevalenceInterval: Estimate | null;
  interval: Interval;
  whatIf: Record<Varied, WhatIf[]>;
}

export function fallibleJob(data: Data | null | undefined, given: FallibleOptions): Job<FallibleResult> {
  return atOnce(() => {
    const options = settleOptions(fallibleOptions, given);
    checkReference(options);
    if (isUncertain(options) && (options.interval ?? 'bootstrap') !== 'bootstrap') {
      const problem = message`${mention('interval', options.interval)} takes the prevalence and the reference's accuracy as exact, but here they are estimates. Leave it out, and the bootstrap carries their uncertainty.`;
      throw new InputError(problem, { option: 'interval' });
    }
    const sample = sampleOf(data, options);
    const rates = ratesOf(sample.counts);
    const positiveShare = positiveShareOf(rates);
    const impossible = impossiblePrevalence(options, positiveShare);
    if (impossible) {
      const problem = message`${impossible.reason} Correct ${mention(impossible.tooLow)}, or state ${mention('prevalence')} in place of ${mention('sampling')}.`;
      throw new InputError(problem, { option: 'sampling' });
    }
    const reference = referenceOf(options, positiveShare);
    const { methods, interval, prevalence } = fiveMethods(rates, reference, options);
    return {
      ...sample,
      stated: statedReference(options),
      prevalence: reference.prevalence,
      prevalenceInterval: options.prevalence === undefined || options.prevalenceN ? prevalence : null,
      interval,
      ...methods,
      whatIf: {
        referenceSensitivity: whatIf('referenceSensitivity', rates, options),
        referenceSpecificity: whatIf('referenceSpecificity', rates, options),
      },
    };
  });
}

/**
 * A test's sensitivity and specificity against a reference that makes errors, by five methods, with 95% limits. Report
 * `boundsTestValidation`, which allows for the test sharing some of the reference's errors. Pass null for `data` to
 * give the four counts as options.
 *
 * Reference: Jewsbury, "Diagnostic Test Score Validation With a Fallible Criterion".
 *
 * @example
 * const { boundsTestValidation } = fallible(null, {
 *   bothPositive: 70, onlyTestPositive: 40, onlyReferencePositive: 30, bothNegative: 160,
 *   referenceSensitivity: 0.85, referenceSpecificity: 0.9, prevalence: 0.3,
 * });
 * boundsTestValidation.sensitivity; // from .63 to .85
 */
export function fallible(data: Data | null | undefined, options: FallibleOptions): FallibleResult {
  return runJob(fallibleJob(data, options));
}
