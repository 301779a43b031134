import { cvLasso } from '../../lasso/cv-lasso.js';
import { lassoAt } from '../../lasso/path.js';
import type { LassoFit, LassoProblem } from '../../lasso/problem.js';
import type { Design } from '../fitting/design.js';
import type { DeriveSettings } from '../options.js';

/** The cross-validated deviance at each penalty, from the largest to the smallest. */
export interface PenaltyCurve {
  folds: number;
  lambda: number[];
  deviance: number[];
  devianceSe: number[];
  nonZero: number[];
}

export type PenaltyRule = Pick<DeriveSettings, 'lambda' | 'maxPredictors' | 'probability'>;

/** The lasso at the penalty that the rule picks. `stopEarly` skips the end of a curve that nobody will see. */
export function fitPenalised(
  { columns, sample }: Design,
  folds: Int32Array,
  { lambda: rule, maxPredictors = Infinity, probability }: PenaltyRule,
  stopEarly: boolean,
): { fit: LassoFit; curve: PenaltyCurve | null } {
  const problem = { columns, outcome: sample.outcome };
  if (typeof rule === 'number') return { fit: lassoAt(problem, rule), curve: null };
  const { lambda, deviance, devianceSe, nonZero, min, oneSe } = cvLasso({ ...problem, folds, stopEarly });
  const curve = { folds: new Set(folds).size, lambda, deviance, devianceSe, nonZero };
  // A weak index is safe under the default curve, which goes flat by itself, and tells a user more than none does.
  const fewest = rule === 'min' && probability === 'auto' ? 1 : 0;
  const allowed = [...lambda.keys()].filter((at) => nonZero[at]! >= fewest && nonZero[at]! <= maxPredictors);
  const best = allowed.reduce((least, at) => (deviance[at]! < deviance[least]! ? at : least), allowed[0] ?? 0);
  const chosen = rule === 'min' ? best : allowed.find((at) => deviance[at]! <= deviance[best]! + devianceSe[best]!)!;
  const fit = [min, oneSe].find(({ index }) => index === chosen) ?? lassoAt(problem, lambda[chosen]!);
  const overshoots = nonZero[chosen]! < maxPredictors && nonZero[chosen + 1]! > maxPredictors;
  const wouldImprove = deviance[chosen + 1]! < deviance[chosen]! - (rule === 'min' ? 0 : devianceSe[chosen + 1]!);
  return { fit: overshoots && wouldImprove ? upToCap(problem, fit, lambda[chosen + 1]!, maxPredictors) : fit, curve };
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
