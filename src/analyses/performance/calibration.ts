// How derivation and validation word a check of probabilities.

import { decimal, listed, percent, proportion, thousandths } from '../../core/wording.js';
import type { CheckedCalibration, ProbabilityCheck } from '../../indices/performance/check.js';
import type { CalibrationFinding } from '../../indices/performance/findings.js';
import { faultsAmong } from '../../indices/performance/findings.js';
import { type Block, details, heading } from '../../report/report.js';
import { estimateField, type Field, numberField, table, withInterval } from '../../report/table.js';
import { hasManyPairs } from '../pair-overview.js';

type Calibrated = Pick<ProbabilityCheck, 'calibration'>;

export const calibrationFields: Field<Calibrated>[] = [
  numberField('Base rate', (row) => row.calibration?.rbr, proportion),
  estimateField('Intercept', (row) => row.calibration?.intercept, decimal),
  estimateField('Slope', (row) => row.calibration?.slope, decimal),
  estimateField('Brier', (row) => row.calibration?.brier, thousandths),
];

export const baseRateBrierField = numberField<Calibrated>(
  'Base rate alone',
  (row) => row.calibration?.baseRateBrier,
  thousandths,
);

export function calibrationNotes(rows: readonly Calibrated[]): string[] {
  return [
    'Ideally the intercept is 0, the slope 1, and the Brier score below that of the base rate alone.',
    ...(rows.some(({ calibration }) => calibration && !calibration.slope)
      ? [
          "A slope is blank where the two groups' probabilities do not overlap, and an intercept where all are near 0 or 1.",
        ]
      : []),
  ];
}

/** The verdicts have given the AUCs, so `discrimination` is folded; with many indices, all is. */
export function accuracySection(
  indices: number,
  discrimination: Block,
  calibration: Block[],
  figures: Block[],
): Block[] {
  const blocks = [heading('Accuracy and calibration'), ...calibration, ...figures, ...details(discrimination)];
  return calibration.length === 0 || hasManyPairs(indices) ? details(...blocks) : blocks;
}

export function hasFault(calibration: Pick<CheckedCalibration, 'findings'> | null): boolean {
  return !!calibration && faultsAmong(calibration.findings).length > 0;
}

export function calibrationText(
  { findings, expected, observed, intercept, slope, ofPublishedRisk }: CheckedCalibration,
  target: string,
): string {
  const subject = ofPublishedRisk ? 'Its published risks' : 'Its probabilities';
  if (findings.includes('agree')) return `${subject} agree with the diagnoses.`;
  if (findings.includes('uncertain'))
    return `${subject} show no clear fault, but these patients are too few to confirm them.`;
  const figure = (finding: CalibrationFinding): string => {
    if (finding === 'uneven') return 'off over part of their range';
    if (finding === 'too high' || finding === 'too low')
      return `${finding} (intercept ${withInterval(intercept!, decimal)}; ${percent(expected)} on average, and ${percent(observed)} have it)`;
    return `${finding} (slope ${withInterval(slope!, decimal)})`;
  };
  return `${subject} of ${target} are ${listed(findings.map(figure))}.`;
}

export function netBenefitTable(
  { name, target }: { name: string; target: string },
  { decisionCurve, usefulThresholds }: ProbabilityCheck,
): Block[] {
  if (decisionCurve.length === 0) return [];
  const useful = usefulThresholds
    ? `At thresholds from ${percent(usefulThresholds[0])} to ${percent(usefulThresholds[1])}, the index gains`
    : 'At no threshold does the index gain';
  const notes = [
    `${useful} at least one true positive per 100 patients over treating everyone, or nobody, as having ${target}.`,
  ];
  const benefit = (value: number): string => decimal(value, 3);
  return [
    table(
      { id: `${name}-decisions`, title: `${name}: net benefit`, notes },
      decisionCurve.filter((_, at) => at % 10 === 9),
      [
        numberField('Threshold', (row) => row.threshold, proportion),
        numberField('Index', (row) => row.netBenefit, benefit),
        numberField('Treat everyone', (row) => row.treatAll, benefit),
      ],
    ),
  ];
}
