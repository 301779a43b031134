import { atOnce } from '../../core/job.js';
import type { Given, OptionSet } from '../../core/options.js';
import { planAccuracyOptions, planDeriveOptions, planValidateOptions } from '../../plan/options.js';
import { type PlanResult, planAccuracy, planDerive, planValidate } from '../../plan/plan.js';
import type { Analysis } from '../analysis.js';
import { presentPlan } from './present.js';

function planning<Set extends OptionSet>(
  options: Set,
  plan: (options: Given<Set>) => PlanResult,
): Analysis<Set, PlanResult> {
  return { takes: {}, options, run: (_, given) => atOnce(() => plan(given)), present: presentPlan };
}

export const planAnalyses: Record<PlanResult['study'], Analysis> = {
  derive: planning(planDeriveOptions, planDerive),
  validate: planning(planValidateOptions, planValidate),
  accuracy: planning(planAccuracyOptions, planAccuracy),
};
