// What each kind of plan says in its own way.
import { version } from '../../core/version.js';
import { counted, listed, proportion, withThousands } from '../../core/wording.js';
import type { AccuracyPlan, DerivePlan, PlanResult, ValidatePlan } from '../../plan/plan.js';
import { type Block, note } from '../../report/report.js';
import type { Cite } from '../manuscript/references.js';

export interface Curve {
  id: string;
  label: string;
  meaning: string;
  values: (number | null)[];
  aim: number;
}

interface PlanWording {
  title: string;
  groups: string;
  aims: [aim: string, patients: number][];
  curves: Curve[];
  cautions: Block[];
  protocol: string;
}

export function wordingOf(plan: PlanResult, cite: Cite): PlanWording {
  if (plan.study === 'derive') return deriving(plan, cite);
  return plan.study === 'validate' ? validating(plan, cite) : measuring(plan, cite);
}

/** As it was typed, with two decimals at least. */
function stated(value: number): string {
  return proportion(value, Math.min(6, Math.max(2, String(value).length - 2)));
}

function ofPair({ patients, cases }: PlanResult): string {
  return `about ${withThousands(cases)} with the first diagnosis and ${withThousands(patients - cases)} with the second`;
}

function marginCurve(id: string, of: string, values: Curve['values'], aim: number): Curve {
  const meaning = `Half the expected width of the 95% interval for the ${of}. Lower is more precise.`;
  return { id, label: `Margin for the ${of}`, meaning, values, aim };
}

const onAverage = note('neutral', "The margins are averages: one study's interval may be somewhat wider or narrower.");

function deriving(plan: DerivePlan, cite: Cite): PlanWording {
  const { patients, criteria, curve, rSquared } = plan;
  const { auc, prevalence, predictors, shrinkage } = plan.options;
  const isStrong = auc > 0.75;
  return {
    title: 'Sample size to derive an index',
    groups: `That is ${ofPair(plan)}.`,
    aims: [
      [`Little overfitting: a shrinkage factor of ${stated(shrinkage)} or more`, criteria.shrinkage],
      ["Nagelkerke's R² overstated by .05 at most", criteria.optimism],
      ['The prevalence known within ±.05', criteria.overallRisk],
    ],
    curves: [
      {
        id: 'shrinkage',
        label: 'Shrinkage factor',
        meaning:
          "By Riley's formula, how much of the fitted weights will hold in new patients. At 1 there is no overfitting.",
        values: curve.map((point) => point.shrinkage),
        aim: shrinkage,
      },
      marginCurve(
        'prevalence',
        'prevalence',
        curve.map(({ riskMargin }) => riskMargin),
        0.05,
      ),
    ],
    cautions: [
      ...(isStrong
        ? [
            note(
              'caution',
              "Treat this as a minimum. With so high an AUC, a plain logistic regression overfits more than Riley's formula says, so use a penalty, as diffdx does.",
            ),
          ]
        : []),
      note(
        'neutral',
        `All of these patients are for fitting the weights, as with cross-validation. To hold out 30% as well, recruit ${withThousands(Math.ceil(patients / 0.7))}.`,
      ),
    ],
    protocol: [
      `We calculated the sample size by the criteria of Riley et al. ${cite('rileyDerive')}, using diffdx ${version}.`,
      `We expect an AUC of ${stated(auc)} and a prevalence of ${stated(prevalence)}, which imply a Cox-Snell R² of ${proportion(rSquared, 3)} ${cite('rileyRSquared')}.`,
      `With ${counted(predictors, 'candidate predictor parameter')}, at least ${counted(patients, 'patient')} (${ofPair(plan)}) are needed for an expected shrinkage factor of ${stated(shrinkage)} or more, optimism in Nagelkerke's R² of at most .05, and an estimate of the overall risk within ±.05.`,
      ...(isStrong
        ? [`We regard this as a minimum, as the criteria understate overfitting in strong models ${cite('pavlou')}.`]
        : []),
    ].join(' '),
  };
}

function validating(plan: ValidatePlan, cite: Cite): PlanWording {
  const { patients, cases, criteria, curve } = plan;
  const { auc, prevalence, aucMargin, slopeMargin } = plan.options;
  return {
    title: 'Sample size to validate an index',
    groups: `That is ${ofPair(plan)}.`,
    aims: [
      [`The AUC within ±${stated(aucMargin)}`, criteria.auc],
      [`The calibration slope within ±${stated(slopeMargin)}`, criteria.slope],
    ],
    curves: [
      marginCurve(
        'auc',
        'AUC',
        curve.map((point) => point.aucMargin),
        aucMargin,
      ),
      marginCurve(
        'slope',
        'calibration slope',
        curve.map((point) => point.slopeMargin),
        slopeMargin,
      ),
    ],
    cautions: [
      ...(Math.min(cases, patients - cases) < 100
        ? [
            note(
              'caution',
              'One group would have under 100 patients, the usual minimum for a validation. In so small a study the intervals tend to be wider than planned.',
            ),
          ]
        : []),
      onAverage,
    ],
    protocol: [
      `We calculated the sample size from the precision of the AUC and the calibration slope, following Riley et al. ${cite('rileyValidate')} and using diffdx ${version}.`,
      `We expect an AUC of ${stated(auc)} and a prevalence of ${stated(prevalence)}, and assume a well calibrated index whose scores are normal with equal variances in the two groups.`,
      `An expected 95% confidence interval of ±${stated(aucMargin)} for the AUC ${cite('newcombe')} needs ${counted(criteria.auc, 'patient')}, and one of ±${stated(slopeMargin)} for the calibration slope needs ${withThousands(criteria.slope)}.`,
      `We will therefore include at least ${counted(patients, 'patient')} (${ofPair(plan)}).`,
    ].join(' '),
  };
}

function measuring(plan: AccuracyPlan, cite: Cite): PlanWording {
  const { patients, cases, criteria, curve, options } = plan;
  const { prevalence, margin } = options;
  const asked = (['sensitivity', 'specificity'] as const).filter((name) => options[name] !== undefined);
  const groups = `about ${withThousands(cases)} with the condition and ${withThousands(patients - cases)} without it`;
  return {
    title: `Sample size to estimate ${listed(asked)}`,
    groups: `That is ${groups}.`,
    aims: asked.map((name) => [`The ${name} within ±${stated(margin)}`, criteria[name]]),
    curves: asked.map((name) =>
      marginCurve(
        name,
        name,
        curve.map((point) => point[`${name}Margin`]),
        margin,
      ),
    ),
    cautions: [onAverage],
    protocol: [
      `We calculated the sample size from the precision of the ${listed(asked)}, allowing for the prevalence ${cite('buderer')} and using diffdx ${version}.`,
      `We expect ${listed([...asked.map((name) => `a ${name} of ${stated(options[name]!)}`), `a prevalence of ${stated(prevalence)}`])}.`,
      `A 95% Wilson interval ${cite('wilson')} with an expected half-width of ${stated(margin)} needs ${listed(asked.map((name) => `${counted(criteria[name], 'patient')} for the ${name}`))}.`,
      `We will therefore include at least ${counted(patients, 'patient')} (${groups}).`,
    ].join(' '),
  };
}
