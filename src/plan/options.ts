import * as v from 'valibot';
import { type Given, type Option, option } from '../core/options.js';
import { numberWhere, wholeNumber } from '../core/values.js';

function between(least: number, greatest: number, example: number): v.GenericSchema<number> {
  const expected = `a number from ${least} to ${greatest}, such as ${example}`;
  return numberWhere((value) => value >= least && value <= greatest, expected);
}

const auc = option('number', between(0.51, 0.99, 0.8), {
  label: 'Expected AUC',
  help: 'The AUC that you expect in new patients, such as 0.8. Take a cautious figure from earlier studies.',
  placeholder: 'A',
});

function prevalence(help: string): Option<v.GenericSchema<number>> {
  return option('number', between(0.0001, 0.9999, 0.3), { label: 'Prevalence', help, placeholder: 'P' });
}

const pairShare = prevalence('Of the patients with either diagnosis, the share who have the first, such as 0.3.');

function margin(label: string, of: string, fallback: number, greatest: number) {
  return option('number', v.optional(between(0.001, greatest, fallback), fallback), {
    label,
    help: `Half the width that you want for the 95% interval of ${of}.`,
    placeholder: 'M',
  });
}

function expectedRate(name: string) {
  return option('number', v.optional(between(0.01, 0.999, 0.85)), {
    label: `Expected ${name}`,
    help: `The ${name} that you expect, such as 0.85.`,
    placeholder: 'P',
  });
}

export const planDeriveOptions = {
  /** The AUC expected in new patients. */
  auc,
  /** Of the patients with either diagnosis, the share who have the first. */
  prevalence: pairShare,
  /** The number of candidate predictors, chosen or not. A category with k levels counts k - 1. */
  predictors: option('number', wholeNumber(1, 100_000), {
    label: 'Candidate predictors',
    help: 'How many predictors will be tried, chosen or not. A category with k levels counts k - 1.',
    placeholder: 'K',
  }),
  /** The least shrinkage factor to accept. Default .9. */
  shrinkage: option('number', v.optional(between(0.8, 0.99, 0.9), 0.9), {
    label: 'Shrinkage factor',
    help: 'How little overfitting to accept: at 0.9, the fitted weights are about a tenth too large.',
    placeholder: 'S',
    advanced: true,
  }),
};

export const planValidateOptions = {
  /** The AUC expected in the new patients. */
  auc,
  /** Of the patients with either diagnosis, the share who have the first. */
  prevalence: pairShare,
  /** Half the width wanted for the AUC's 95% interval. Default .05. */
  aucMargin: margin('Margin for the AUC', 'the AUC', 0.05, 0.15),
  /** Half the width wanted for the calibration slope's 95% interval. Default .1. */
  slopeMargin: margin('Margin for the calibration slope', 'the calibration slope', 0.1, 0.5),
};

export const planAccuracyOptions = {
  /** The sensitivity expected. Give this, the specificity or both. */
  sensitivity: expectedRate('sensitivity'),
  /** The specificity expected. */
  specificity: expectedRate('specificity'),
  /** The share of the patients who have the condition. */
  prevalence: prevalence('The share of your patients who have the condition, such as 0.3.'),
  /** Half the width wanted for each 95% interval. Default .05. */
  margin: margin('Margin', 'each figure', 0.05, 0.25),
};

export type PlanDeriveOptions = Given<typeof planDeriveOptions>;
export type PlanValidateOptions = Given<typeof planValidateOptions>;
export type PlanAccuracyOptions = Given<typeof planAccuracyOptions>;
