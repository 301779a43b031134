import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { type Settled, settleOptions } from '../core/options.js';
import { criticalZ } from '../numeric/normal.js';
import { wilsonInterval } from '../numeric/wilson.js';
import { newcombeVariance } from '../roc/score-interval.js';
import { coxSnell, unitSlopeVariance } from './binormal.js';
import {
  type PlanAccuracyOptions,
  type PlanDeriveOptions,
  type PlanValidateOptions,
  planAccuracyOptions,
  planDeriveOptions,
  planValidateOptions,
} from './options.js';
import { expectedShrinkage, rileyCriteria } from './riley.js';

interface Plan<Study, Options, Criterion extends string, Precision> {
  study: Study;
  options: Options;
  /** The fewest patients that meet every criterion. */
  patients: number;
  /** How many of them are expected to have the condition, or the first diagnosis. */
  cases: number;
  /** The patients that each criterion needs. */
  criteria: Record<Criterion, number>;
  /** The precision to expect at sizes around `patients`, that one included. A margin is half a 95% interval's width. */
  curve: ({ patients: number } & Precision)[];
}

export type DerivePlan = Plan<
  'derive',
  Settled<typeof planDeriveOptions>,
  'shrinkage' | 'optimism' | 'overallRisk',
  { shrinkage: number | null; riskMargin: number }
> & {
  /** The Cox-Snell R² that the AUC implies. */
  rSquared: number;
};

export type ValidatePlan = Plan<
  'validate',
  Settled<typeof planValidateOptions>,
  'auc' | 'slope',
  { aucMargin: number; slopeMargin: number }
>;

/** A figure that was not asked for needs 0 patients, and has no margin. */
export type AccuracyPlan = Plan<
  'accuracy',
  Settled<typeof planAccuracyOptions>,
  'sensitivity' | 'specificity',
  { sensitivityMargin: number | null; specificityMargin: number | null }
>;

export type PlanResult = DerivePlan | ValidatePlan | AccuracyPlan;

const z = criticalZ(0.95);

/**
 * The patients needed to derive an index for two diagnoses, by Riley's three criteria. It agrees with R's `pmsampsize`.
 *
 * @throws {InputError} If an option is missing or out of range.
 * @see Riley et al. (2019), doi:10.1002/sim.7992
 * @example
 * const { patients } = planDerive({ auc: 0.89, prevalence: 0.174, predictors: 24 });
 */
export function planDerive(given: PlanDeriveOptions): DerivePlan {
  const options = settleOptions(planDeriveOptions, given);
  const { prevalence, predictors, shrinkage } = options;
  const model = { rSquared: coxSnell(options), prevalence, parameters: predictors };
  const plan = sized(prevalence, rileyCriteria(model, shrinkage), (patients) => ({
    shrinkage: expectedShrinkage(model, patients),
    riskMargin: z * Math.sqrt((prevalence * (1 - prevalence)) / patients),
  }));
  return { study: 'derive', options, rSquared: model.rSquared, ...plan };
}

/**
 * The patients needed to validate an index: enough for 95% intervals of the wanted width, on average, for its AUC and
 * its calibration slope. Scores are taken to be normal in each group, and the index well calibrated.
 *
 * @throws {InputError} If an option is missing or out of range.
 * @see Riley et al. (2021), doi:10.1002/sim.9025
 * @example
 * const { patients, criteria } = planValidate({ auc: 0.8, prevalence: 0.3, slopeMargin: 0.15 });
 */
export function planValidate(given: PlanValidateOptions): ValidatePlan {
  const options = settleOptions(planValidateOptions, given);
  const { auc, prevalence } = options;
  const slopeVariance = unitSlopeVariance(options);
  const aucMargin = (patients: number): number =>
    z * Math.sqrt(newcombeVariance(auc, patients * prevalence, patients * (1 - prevalence)));
  const slopeMargin = (patients: number): number => z * Math.sqrt(slopeVariance / patients);
  const criteria = { auc: fewest(aucMargin, options.aucMargin), slope: fewest(slopeMargin, options.slopeMargin) };
  const plan = sized(prevalence, criteria, (size) => ({ aucMargin: aucMargin(size), slopeMargin: slopeMargin(size) }));
  return { study: 'validate', options, ...plan };
}

/**
 * The patients needed to estimate a test's sensitivity and specificity, each with a Wilson 95% interval of the wanted width.
 *
 * @throws {InputError} If an option is missing or out of range.
 * @see Buderer (1996), doi:10.1111/j.1553-2712.1996.tb03538.x
 * @example
 * const { patients, cases } = planAccuracy({ sensitivity: 0.9, specificity: 0.8, prevalence: 0.2 });
 */
export function planAccuracy(given: PlanAccuracyOptions): AccuracyPlan {
  const options = settleOptions(planAccuracyOptions, given);
  const { sensitivity, specificity, prevalence, margin } = options;
  if (sensitivity === undefined && specificity === undefined)
    throw new InputError(message`Give ${mention('sensitivity')}, ${mention('specificity')} or both.`, {
      option: 'sensitivity',
    });
  const marginIn = (people: number, rate: number): number => {
    const { lower, upper } = wilsonInterval(rate * people, people);
    return (upper - lower) / 2;
  };
  // A whole number in the group first. The tolerance keeps 141 / 0.3 from being rounded up to 471.
  const needed = (rate: number | undefined, share: number): number =>
    rate === undefined ? 0 : Math.ceil(fewest((people) => marginIn(people, rate), margin) / share - 1e-6);
  const criteria = { sensitivity: needed(sensitivity, prevalence), specificity: needed(specificity, 1 - prevalence) };
  const plan = sized(prevalence, criteria, (patients) => ({
    sensitivityMargin: sensitivity === undefined ? null : marginIn(patients * prevalence, sensitivity),
    specificityMargin: specificity === undefined ? null : marginIn(patients * (1 - prevalence), specificity),
  }));
  return { study: 'accuracy', options, ...plan };
}

/** The least whole size at which a falling margin is small enough. */
function fewest(marginAt: (size: number) => number, wanted: number): number {
  let [tooFew, enough] = [1, 2];
  while (marginAt(enough) > wanted) [tooFew, enough] = [enough, 2 * enough];
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (marginAt(middle) > wanted) tooFew = middle;
    else enough = middle;
  }
  return enough;
}

function sized<Criterion extends string, Precision>(
  prevalence: number,
  criteria: Record<Criterion, number>,
  precisionAt: (patients: number) => Precision,
): Omit<Plan<unknown, unknown, Criterion, Precision>, 'study' | 'options'> {
  const patients = Math.max(...Object.values<number>(criteria));
  const round = [0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1.2, 1.4, 1.7, 2].map((times) =>
    Math.ceil(Number((times * patients).toPrecision(2))),
  );
  const sizes = [...new Set([...round, patients])].sort((a, b) => a - b);
  const curve = sizes.map((size) => ({ patients: size, ...precisionAt(size) }));
  return { patients, cases: Math.round(patients * prevalence), criteria, curve };
}
