// A differential's accuracy, and an overview of many pairs, for the reports of derive and validate.

import { counted, decimal, listed, percent, proportion } from '../core/wording.js';
import { beatsBaseRates, type DifferentialAccuracy } from '../indices/performance/differential.js';
import type { Estimate } from '../numeric/estimate.js';
import { type Block, details, heading, note, type Tone } from '../report/report.js';
import { estimateField, numberField, table, textField, withInterval } from '../report/table.js';
import { hasFault } from './performance/calibration.js';

/** One miss in several hundred must not print as none. */
const share = (value: number): string => (value > 0.99 && value < 1 ? '>99%' : percent(value));

/** `patients` says who they were, such as `unseen patient`. */
export function differentialText(found: DifferentialAccuracy, patients: string): string {
  const { n, accuracy, topTwo, logLoss, baseRatesAlone: plain, diagnoses, excluded } = found;
  const missed = diagnoses.filter(({ sensitivity }) => sensitivity.estimate < 0.5);
  const miscalibrated = diagnoses.flatMap(({ name, calibration }) =>
    hasFault(calibration) ? `${name} (${calibration.findings.join(', ')})` : [],
  );
  const leftOut = [
    excluded.unscored > 0 && `${excluded.unscored} that could not be scored`,
    excluded.severalDiagnoses > 0 && `${excluded.severalDiagnoses} with several of the diagnoses`,
  ].filter((part) => part !== false);
  return [
    `In ${counted(n, patients)}, the true diagnosis ranked first for ${withInterval(accuracy, share)}, and first or second for ${withInterval(topTwo, share)}; base rates alone give ${percent(plain.accuracy)} and ${percent(plain.topTwo)}.`,
    `It ${beatsBaseRates(found) ? 'beats' : 'is not shown to beat'} base rates alone: its log loss is ${withInterval(logLoss, decimal)} against their ${decimal(plain.logLoss)}.`,
    missed.length > 0 &&
      `It missed most patients with ${listed(
        missed.map(({ name }) => name),
        6,
      )}.`,
    miscalibrated.length > 0 && `The probabilities are off for ${listed(miscalibrated, 4)}.`,
    leftOut.length > 0 && `Rows left out: ${listed(leftOut)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function differentialVerdict(found: DifferentialAccuracy | null | undefined, patients: string): Block[] {
  if (!found) return [];
  const isSound = found.diagnoses.every(
    ({ sensitivity, calibration }) => sensitivity.estimate >= 0.5 && !hasFault(calibration),
  );
  const tone: Tone = beatsBaseRates(found) && isSound ? 'good' : 'caution';
  return [note(tone, differentialText(found, patients), `The differential across ${found.diagnoses.length} diagnoses`)];
}

/** A table with more diagnoses than this is too wide for a terminal. */
const mostColumns = 8;

export function differentialTables(found: DifferentialAccuracy | null | undefined): Block[] {
  if (!found) return [];
  const { diagnoses, confusion, baseRatesAlone: plain, ratesStated } = found;
  const figures: [string, Estimate, number | null][] = [
    ['Ranked first (accuracy)', found.accuracy, plain.accuracy],
    ['Ranked first or second', found.topTwo, plain.topTwo],
    ['Log loss', found.logLoss, plain.logLoss],
    ['Gain in log loss', found.logLossGain, null],
  ];
  const rates = `The probabilities assume ${ratesStated ? 'the stated' : "these patients' own"} base rates.`;
  const data = {
    headers: ['True diagnosis', ...diagnoses.map(({ name }) => `Ranked first: ${name}`)],
    rows: confusion.map((counts, at) => [diagnoses[at]!.name, ...counts]),
  };
  const matrix = table(
    { id: 'confusion', title: 'True diagnosis (rows) against the one ranked first (columns)', data },
    [...confusion.entries()],
    [
      textField('True diagnosis', ([at]) => `${at + 1}. ${diagnoses[at]!.name}`),
      ...diagnoses.map((_, column) =>
        numberField<[number, number[]]>(String(column + 1), ([, counts]) => counts[column]),
      ),
    ],
  );
  return [
    ...details(
      heading('The differential'),
      table(
        { id: 'differential', title: 'Accuracy of the differential', notes: [`${rates} A lower log loss is better.`] },
        figures,
        [
          textField('Figure', ([name]) => name),
          estimateField('Differential', ([, estimate]) => estimate),
          numberField('Base rates alone', ([, , alone]) => alone, proportion),
        ],
      ),
    ),
    ...(diagnoses.length > mostColumns ? details(matrix) : [matrix]),
    ...details(
      table(
        {
          id: 'diagnoses',
          title: 'Each diagnosis against the others',
          notes: [
            'Sensitivity and specificity are for the diagnosis that is ranked first. Well-calibrated probabilities have an intercept of 0 and a slope of 1.',
          ],
        },
        diagnoses,
        [
          textField('Diagnosis', ({ name }) => name),
          numberField('n', ({ n }) => n),
          estimateField('Sensitivity', ({ sensitivity }) => sensitivity),
          estimateField('Specificity', ({ specificity }) => specificity),
          numberField('Mean probability', ({ calibration }) => calibration.expected, proportion),
          numberField('Share found', ({ calibration }) => calibration.observed, proportion),
          estimateField('Intercept', ({ calibration }) => calibration.intercept, decimal),
          estimateField('Slope', ({ calibration }) => calibration.slope, decimal),
        ],
      ),
    ),
  ];
}
