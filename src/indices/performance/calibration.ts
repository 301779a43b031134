import { meanInterval, type Resampling } from '../../numeric/bootstrap.js';
import type { Estimate } from '../../numeric/estimate.js';
import { fitLogistic, waldInterval } from '../../numeric/logistic.js';
import { inverseLogit } from '../../numeric/logit.js';
import { mean } from '../../numeric/summary.js';
import type { Scores } from '../../roc/auc.js';
import {
  type CalibrationBin,
  calibrationBins,
  type Predictions,
  type SmoothPoint,
  smoothCurve,
} from './calibration-curve.js';

/** How well probabilities match what was found. */
export interface Calibration {
  /** The mean probability of the target, and the target's share of the patients. */
  expected: number;
  observed: number;
  /** With the slope held at 1. Ideally 0; above 0, the probabilities of the target are too low. Null where the data cannot tell. */
  intercept: Estimate | null;
  /** Ideally 1; below 1, the probabilities are too extreme. Null where the groups' probabilities do not overlap. */
  slope: Estimate | null;
  /** The intercept that is fitted together with the slope. */
  jointIntercept: Estimate | null;
  /** The mean squared error of the probabilities. Null where it is the same for every patient. */
  brier: Estimate | null;
  /** The Brier score of giving every patient the base rate. */
  baseRateBrier: number;
  /** Empty where the slope is null. */
  curve: SmoothPoint[];
  bins: CalibrationBin[];
}

/** `logOdds` are the predicted log odds of the target, in each group. */
export function calibrate(logOdds: Scores, baseRate: number, resampling: Resampling): Calibration {
  const predictions = predictionsOf(logOdds);
  const { outcome } = predictions;
  const probabilities = predictions.logOdds.map(inverseLogit);
  const offsetFit = fitLogistic({ columns: [], outcome, offset: predictions.logOdds });
  const shift = offsetFit && waldInterval(offsetFit, 0);
  const line = fitLogistic({ columns: [predictions.logOdds], outcome });
  return {
    expected: mean(probabilities),
    observed: mean(outcome),
    // Where every probability is all but certain, any shift fits, and the limits run into the hundreds.
    intercept: shift && shift.upper - shift.lower < 40 ? shift : null,
    slope: line && waldInterval(line, 1),
    jointIntercept: line && waldInterval(line, 0),
    brier: meanInterval(
      probabilities.map((p, at) => (p - outcome[at]!) ** 2),
      resampling,
    ),
    baseRateBrier: mean(outcome.map((y) => (baseRate - y) ** 2)),
    curve: line ? smoothCurve(predictions) : [],
    bins: calibrationBins(predictions),
  };
}

function predictionsOf({ positives, negatives }: Scores): Predictions {
  const logOdds = Float64Array.from([...positives, ...negatives]);
  return { logOdds, outcome: logOdds.map((_, at) => Number(at < positives.length)) };
}
