import type { Resampling } from '../../numeric/bootstrap.js';
import type { Estimate } from '../../numeric/estimate.js';
import { wilsonInterval } from '../../numeric/wilson.js';
import type { BaseRate } from '../../probability/base-rates.js';
import type { Scores } from '../../roc/auc.js';
import { type Calibration, calibrate } from './calibration.js';
import { type DecisionPoint, decisionCurve, usefulThresholds } from './decision-curve.js';
import { type CalibrationFinding, calibrationFindings } from './findings.js';

export interface CheckedCalibration extends Calibration {
  /** Whether it is of the source's published risk, as printed, and not of probabilities at a base rate. */
  ofPublishedRisk: boolean;
  /** The target's share of the pair that the probabilities assumed, and where it came from. */
  rbr: number;
  rbrSource: string;
  /** False where it is the target's share of these patients. */
  rbrStated: boolean;
  /** Whether it is outside the 95% limits of the target's share of these patients. */
  rbrDiffers: boolean;
  findings: CalibrationFinding[];
}

/** How an index's probabilities fare against the diagnoses. */
export interface ProbabilityCheck {
  /** Null, with `noCalibration`, where a group is absent or the index has no probabilities. */
  calibration: CheckedCalibration | null;
  noCalibration: string | null;
  decisionCurve: DecisionPoint[];
  /** The thresholds between which the index beats treating everyone alike. */
  usefulThresholds: [number, number] | null;
}

export const targetShare = ({ positives, negatives }: Scores): Estimate =>
  wilsonInterval(positives.length, positives.length + negatives.length);

/** `logOdds` are the predicted log odds of the target, at the `stated` base rate or else at that of these patients. */
export function checkProbabilities(
  logOdds: Scores,
  stated: BaseRate | undefined,
  resampling: Resampling,
  ofPublishedRisk = false,
): ProbabilityCheck {
  const own = targetShare(logOdds);
  const { rbr, source } = stated ?? { rbr: own.estimate, source: "the file's own" };
  const [calibration, decisions] = [calibrate(logOdds, rbr, resampling), decisionCurve(logOdds, rbr)];
  return {
    calibration: {
      ofPublishedRisk,
      rbr,
      rbrSource: source,
      rbrStated: stated !== undefined,
      rbrDiffers: rbr < own.lower || rbr > own.upper,
      findings: calibrationFindings(calibration),
      ...calibration,
    },
    noCalibration: null,
    decisionCurve: decisions,
    usefulThresholds: usefulThresholds(decisions),
  };
}

export function unchecked(noCalibration: string): ProbabilityCheck {
  return { calibration: null, noCalibration, decisionCurve: [], usefulThresholds: null };
}

export function absentGroup(
  { target, contrast }: { target: string; contrast: string },
  { positives, negatives }: Scores,
): string {
  const absent = [...(positives.length === 0 ? [target] : []), ...(negatives.length === 0 ? [contrast] : [])];
  return `no patient with ${absent.join(' or ')} has a score`;
}
