import type { Estimate } from '../../numeric/estimate.js';
import { inverseLogit, logit } from '../../numeric/logit.js';
import { criticalZ } from '../../numeric/normal.js';
import type { Calibration } from './calibration.js';

/** What the calibration shows of the target's probabilities. `agree` and `uncertain` both mean that no fault was shown. */
export type CalibrationFinding =
  'too high' | 'too low' | 'too extreme' | 'too cautious' | 'uneven' | 'agree' | 'uncertain';

/** A fault must be both beyond chance and large enough to matter: about five points of probability. */
export function calibrationFindings({ intercept, slope, curve }: Calibration): CalibrationFinding[] {
  const faults: CalibrationFinding[] = [];
  if (intercept && intercept.upper < 0 && intercept.estimate < -0.2) faults.push('too high');
  if (intercept && intercept.lower > 0 && intercept.estimate > 0.2) faults.push('too low');
  if (slope && slope.upper < 1 && slope.estimate < 0.8) faults.push('too extreme');
  if (slope && slope.lower > 1 && slope.estimate > 1.25) faults.push('too cautious');
  if (faults.length > 0) return faults;
  if (curve.some(({ predicted, lower, upper }) => lower > predicted + 0.05 || upper < predicted - 0.05))
    return ['uneven'];
  // No fault shown is agreement only where the limits also rule out a gross one.
  const within = (figure: Estimate | null, least: number, greatest: number): boolean =>
    figure !== null && figure.lower > least && figure.upper < greatest;
  return [within(intercept, -0.5, 0.5) && within(slope, 2 / 3, 1.5) ? 'agree' : 'uncertain'];
}

/** The findings of one of many checks. Bonferroni's wider limits keep them from raising an alarm by chance. */
export function findingsAmong(checks: number, calibration: Calibration): CalibrationFinding[] {
  const stretch = criticalZ(1 - 0.05 / checks) / criticalZ(0.95);
  const away = (centre: number, limit: number): number => centre + stretch * (limit - centre);
  const widened = (figure: Estimate | null): Estimate | null =>
    figure && { ...figure, lower: away(figure.estimate, figure.lower), upper: away(figure.estimate, figure.upper) };
  const curve = calibration.curve.map((point) => {
    const limit = (share: number): number => inverseLogit(away(logit(point.observed), logit(share)));
    return { ...point, lower: limit(point.lower), upper: limit(point.upper) };
  });
  return calibrationFindings({
    ...calibration,
    intercept: widened(calibration.intercept),
    slope: widened(calibration.slope),
    curve,
  });
}

/** The findings that show something wrong. */
export function faultsAmong(findings: readonly CalibrationFinding[]): CalibrationFinding[] {
  return findings.filter((finding) => finding !== 'agree' && finding !== 'uncertain');
}
