// What the lasso and the elastic net share: from a design, through a penalised fit, to whole weights.

import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { oneFoldHoldsAClass } from '../../lasso/folds.js';
import { extent } from '../../numeric/summary.js';
import type { Design } from '../fitting/design.js';
import { largestFirst } from '../fitting/terms.js';
import type { Fit, FitContext } from './fitter.js';
import type { Rounding } from './integer-weights.js';
import { fitPenalised, type PenaltyCurve, type PenaltyRule, type PenaltySearch } from './penalty.js';

export interface Tuning {
  /** Null where the penalty was given, or nothing was fitted. */
  penaltyCurve: PenaltyCurve | null;
}

export interface PenalisedFacts {
  /** The penalty that was given or chosen. */
  lambda: number;
  /** Of the whole fit, so with any columns that were adjusted for at 0. */
  intercept: number;
  /** Unrounded, in the predictors' own units. Those that are zero are not listed. */
  coefficients: Record<string, number>;
  /** A weight is its coefficient times this, rounded. */
  multiplier: number;
  /** Predictors whose terms were too small to keep. */
  negligible: string[];
}

interface Recipe<Facts> extends PenaltySearch {
  round: Rounding;
  tuning(curve: PenaltyCurve | null, mixing: number | null): Facts;
}

export function checkPenaltyRule({ lambda, maxPredictors }: PenaltyRule): void {
  if (typeof lambda !== 'number' || maxPredictors === undefined) return;
  const problem = message`${mention('maxPredictors')} works by choosing the penalty, so ${mention('lambda')} cannot also be a number.`;
  throw new InputError(problem, { option: 'maxPredictors' });
}

export function fitIntegerIndex<Facts extends Tuning>(
  design: Design,
  context: FitContext<PenaltyRule>,
  recipe: Recipe<Facts>,
): Fit<Facts & PenalisedFacts, Facts> {
  const { settings, names, folds, always } = context;
  const tunes = typeof settings.lambda !== 'number';
  if (tunes && oneFoldHoldsAClass(folds, design.sample.outcome))
    return { kind: 'failed', cause: { kind: 'groupInOneFold' }, facts: recipe.tuning(null, null) };
  const { fit, curve, mixing } = fitPenalised(design, context, recipe);
  const tuning = recipe.tuning(curve, mixing);
  const chosen = [...fit.coefficients.subarray(0, design.columns.length)].flatMap((weight, predictor) =>
    weight === 0 ? [] : [{ predictor, weight }],
  );
  const { terms, multiplier, negligible } = recipe.round(design.columns, chosen, always);
  if (terms.length === 0)
    return { kind: 'failed', cause: { kind: tunes ? 'noImprovement' : 'penaltyTooLarge' }, facts: tuning };
  const facts = {
    ...tuning,
    lambda: fit.lambda,
    intercept: fit.intercept,
    coefficients: Object.fromEntries(largestFirst(chosen).map(({ predictor, weight }) => [names[predictor]!, weight])),
    multiplier,
    negligible: negligible.map((predictor) => names[predictor]!),
  };
  const converged = fit.converged && !always.some((at) => separates(design.columns[at]!, design.sample.outcome));
  return { kind: 'fitted', terms, converged, facts };
}

/** If the groups' values at most touch, an unpenalised weight has no finite best, however short the last step was. */
function separates(column: Float64Array, outcome: Uint8Array): boolean {
  const [least, greatest] = extent(column.filter((_, row) => outcome[row] === 1));
  const [otherLeast, otherGreatest] = extent(column.filter((_, row) => outcome[row] === 0));
  const varies = Math.min(least, otherLeast) < Math.max(greatest, otherGreatest);
  return varies && (least >= otherGreatest || otherLeast >= greatest);
}
