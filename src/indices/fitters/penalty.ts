import { cvLasso } from '../../lasso/cv-lasso.js';
import { lassoAt } from '../../lasso/path.js';
import type { LassoFit, LassoProblem } from '../../lasso/problem.js';
import type { Design } from '../fitting/design.js';
import type { DeriveSettings } from '../options.js';
import type { FitContext } from './fitter.js';
import { pathMean } from './path-mean.js';

/** The cross-validated deviance at each penalty, from the largest to the smallest. */
export interface PenaltyCurve {
  folds: number;
  lambda: number[];
  deviance: number[];
  devianceSe: number[];
  nonZero: number[];
}

export type PenaltyRule = Pick<DeriveSettings, 'lambda' | 'maxPredictors' | 'probability'>;

export interface PenaltySearch {
  /** In order of preference. */
  mixings: readonly number[];
  /** Whether the fits along the path are averaged. */
  averages?: boolean;
}

interface PenalisedFit {
  /** Its coefficients are the design's columns', then the adjusters'. */
  fit: LassoFit;
  curve: PenaltyCurve | null;
  mixing: number;
}

/** The fit at the penalty that the rule picks, and the first mixing whose deviance is within one SE of the least. */
export function fitPenalised(
  { columns, sample }: Design,
  context: FitContext<PenaltyRule>,
  { mixings, averages }: PenaltySearch,
): PenalisedFit {
  const { settings, always, adjusters } = context;
  const all = [...columns, ...adjusters];
  const penaltyFactors = all.map((_, at) => Number(at < columns.length && !always.includes(at)));
  const problems = mixings.map((mixing) => ({ columns: all, outcome: sample.outcome, mixing, penaltyFactors }));
  if (typeof settings.lambda === 'number')
    return { fit: lassoAt(problems[0]!, settings.lambda), curve: null, mixing: mixings[0]! };
  const tuned = problems.map((problem) => tune(problem, columns.length, context));
  const best = tuned.reduce((least, other) => (other.deviance < least.deviance ? other : least));
  const at = tuned.findIndex(({ deviance }) => deviance <= best.deviance + best.devianceSe);
  const { fit, curve, mixing } = tuned[at]!;
  // Where no predictor helped, the penalties past the chosen one must not bring any in.
  const isEmpty = !fit.coefficients.subarray(0, columns.length).some(Boolean);
  return { fit: averages && !isEmpty ? pathMean(problems[at]!, curve!.lambda, fit.lambda) : fit, curve, mixing };
}

/** Only the first `predictors` columns can get terms. The deviance is the least that the cap allows. */
function tune(
  problem: LassoProblem & { mixing: number },
  predictors: number,
  { settings: { lambda: rule, maxPredictors = Infinity, probability }, folds, termsOnly }: FitContext<PenaltyRule>,
): PenalisedFit & { deviance: number; devianceSe: number } {
  // Where only the terms are wanted, nobody will see the end of the curve.
  const { lambda, deviance, devianceSe, min, oneSe, ...path } = cvLasso({ ...problem, folds, stopEarly: termsOnly });
  const adjusters = min.coefficients.subarray(predictors).filter(Boolean).length;
  const nonZero = path.nonZero.map((count) => count - adjusters);
  // A weak index is safe under the default curve, which goes flat by itself, and tells a user more than none does.
  const fewest = rule === 'min' && probability === 'auto' ? 1 : 0;
  const allowed = [...lambda.keys()].filter((at) => nonZero[at]! >= fewest && nonZero[at]! <= maxPredictors);
  const best = allowed.reduce((least, at) => (deviance[at]! < deviance[least]! ? at : least), allowed[0] ?? 0);
  const chosen = rule === 'min' ? best : allowed.find((at) => deviance[at]! <= deviance[best]! + devianceSe[best]!)!;
  const fit = [min, oneSe].find(({ index }) => index === chosen) ?? lassoAt(problem, lambda[chosen]!);
  const overshoots = nonZero[chosen]! < maxPredictors && nonZero[chosen + 1]! > maxPredictors;
  const wouldImprove = deviance[chosen + 1]! < deviance[chosen]! - (rule === 'min' ? 0 : devianceSe[chosen + 1]!);
  return {
    fit: overshoots && wouldImprove ? upToCap(problem, fit, lambda[chosen + 1]!, maxPredictors + adjusters) : fit,
    curve: { folds: new Set(folds).size, lambda, deviance, devianceSe, nonZero },
    mixing: problem.mixing,
    deviance: deviance[best]!,
    devianceSe: devianceSe[best]!,
  };
}

/** Several predictors may enter in one step of the path. This finds the penalty, within that step, that fills the cap. */
function upToCap(problem: LassoProblem, start: LassoFit, tooSmall: number, cap: number): LassoFit {
  let [fit, beyond] = [start, tooSmall];
  for (let step = 0; step < 10; step++) {
    const middle = lassoAt(problem, Math.sqrt(fit.lambda * beyond));
    if (middle.coefficients.filter(Boolean).length <= cap) fit = middle;
    else beyond = middle.lambda;
  }
  return fit;
}
