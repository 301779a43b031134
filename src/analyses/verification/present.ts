import type { Accuracy, OtherEstimator, Outcome, VerificationResult } from '../../accuracy/verification/result.js';
import type { CurvePoint } from '../../accuracy/verification/statistics.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, percent, withThousands } from '../../core/wording.js';
import { type Block, details, heading, plots, type Report } from '../../report/report.js';
import { boundedField, numberField, table, textField, withInterval } from '../../report/table.js';
import { withManuscript } from '../manuscript/draft.js';
import { peopleFlow } from '../manuscript/people-flow.js';
import { repeatedIdsCaution } from '../repeated-ids.js';
import { type LabelledCurve, rocPlot } from '../roc/plots.js';
import { roleBlocks } from '../roles.js';
import { rangeField, strataTable } from './fields.js';
import { verificationDraft } from './manuscript.js';
import { verdicts } from './verdicts.js';

const estimatorNames: Record<OtherEstimator['name'], string> = {
  tiedStrata: 'Strata as ties',
  inverseWeighting: 'Inverse weighting',
  fullImputation: 'Full imputation',
  meanScoreImputation: 'Mean-score imputation',
  semiparametricEfficient: 'Semiparametric efficient',
};

const measureNames = { sensitivity: 'Sensitivity', specificity: 'Specificity', ppv: 'PPV', npv: 'NPV' } as const;
const measures = Object.keys(measureNames) as (keyof typeof measureNames)[];

/**
 * The result of `verification` as a report: verdicts, corrected and naive accuracy, ROC curves and a draft for a paper.
 * See docs/verification.md.
 *
 * @example
 * const page = renderHtml(presentVerification(verification(data, { test: 'marker', disease: 'biopsy' })));
 */
export function presentVerification(result: VerificationResult): Report {
  requireOutputOf('verification', result, ['test', 'disease', 'naive', 'corrected', 'estimators']);
  const { test, disease, people, source, strata, naive, corrected, estimators } = result;
  const others = estimators.map(({ name, curves }) => ({ label: estimatorNames[name], points: curves[0]! }));
  const report: Report = {
    title: `Partial verification: ${test} against ${disease}`,
    subtitle: `${counted(people.total, 'person', 'people')}${source ? ` in ${source}` : ''}, ${withThousands(people.verified)} verified (${percent(people.verified / people.total)}), ${withThousands(people.diseased)} of them with the disease`,
    blocks: [
      ...verdicts(result),
      ...repeatedIdsCaution(result.repeatedIds),
      summaryTable(result),
      plots(rocPlot({ id: 'roc', title: 'ROC curve', curves: correctedCurves(corrected.curves, naive.curves[0]!) })),
      falseNegativeTable(result),
      ...details(
        heading('Participants'),
        peopleFlow([{ label: 'No test result', count: people.untested }], {
          label: 'Analysed',
          count: people.total,
          parts: [
            { label: 'Verified, with the disease', count: people.diseased },
            { label: 'Verified, without it', count: people.verified - people.diseased },
            { label: 'Not verified', count: people.total - people.verified },
          ],
        }),
        strataTable({ id: 'strata', title: 'Who was verified' }, strata, 'With the disease'),
      ),
      ...roleBlocks(result.roles),
      ...details(
        ...(corrected.cuts.length > 1
          ? [
              heading('Every cut'),
              cutTable('corrected', 'Corrected', corrected),
              cutTable('naive', 'Verified only', naive),
            ]
          : []),
        ...(others.length > 0
          ? [
              heading('Other estimators'),
              ...estimatorTable(result),
              plots(rocPlot({ id: 'roc-estimators', title: 'ROC curve by the other estimators', curves: others })),
            ]
          : []),
      ),
    ],
  };
  return withManuscript(report, (citing) => verificationDraft(result, citing));
}

export function correctedCurves(corrected: readonly CurvePoint[][], naive: CurvePoint[]): LabelledCurve[] {
  const labels = corrected.length === 1 ? ['Corrected'] : ['Lowest AUC', 'Highest AUC'];
  return [
    ...corrected.map((points, at) => ({ label: labels[at]!, points })),
    { label: 'Verified only', points: naive },
  ];
}

function summaryTable({ corrected, naive, falseNegatives, scale }: VerificationResult): Block {
  const rows = [
    ...(scale === 'binary' ? [] : [{ name: 'AUC', label: '', own: corrected.auc, alone: naive.auc }]),
    ...falseNegatives.flatMap(({ cut, label }) => {
      const at = corrected.cuts.findIndex((row) => row.cut === cut);
      return measures.map((key) => ({
        name: measureNames[key],
        label,
        own: corrected.cuts[at]![key],
        alone: naive.cuts[at]![key],
      }));
    }),
  ];
  const notes = [
    `The predictive values are at the corrected prevalence, ${withInterval(corrected.prevalence, (value) => percent(value, 1))}.`,
  ];
  type Row = (typeof rows)[number];
  return table({ id: 'accuracy', title: 'Accuracy, with 95% intervals', notes }, rows, [
    textField('Figure', (row) => row.name),
    ...(scale === 'binary' ? [] : [textField<Row>('Positive', (row) => row.label)]),
    boundedField('Corrected', (row) => row.own),
    boundedField('Verified only', (row) => row.alone),
  ]);
}

function falseNegativeTable({ falseNegatives, scale }: VerificationResult): Block {
  const rows = falseNegatives.flatMap(({ label, oneFewer, observed, oneMore }) =>
    Object.entries({ 'One fewer': oneFewer, 'As found': observed, 'One more': oneMore }).flatMap(([change, outcome]) =>
      outcome ? [{ label, change, ...outcome }] : [],
    ),
  );
  type Row = Outcome & { label: string };
  const binary = scale === 'binary';
  return table({ id: 'false-negatives', title: 'With one more or one fewer false negative' }, rows, [
    ...(binary ? [] : [textField<Row>('Positive', (row) => row.label)]),
    textField('Change', (row) => row.change),
    numberField('False negatives', (row) => row.falseNegatives, withThousands),
    rangeField('Sensitivity', (row) => row.sensitivity),
    rangeField('NPV', (row) => row.npv),
    ...(binary ? [] : [rangeField<Row>('AUC', (row) => row.auc)]),
  ]);
}

function cutTable(id: string, title: string, { cuts }: Accuracy): Block {
  return table({ id: `${id}-cuts`, title: `${title}, at each cut` }, cuts, [
    textField('Positive', (row) => row.label),
    ...measures.map((key) => boundedField<Accuracy['cuts'][number]>(measureNames[key], (row) => row[key])),
  ]);
}

function estimatorTable({ estimators }: VerificationResult): Block[] {
  const rows = estimators.flatMap(({ name, auc, cuts }) => cuts.map((cut) => ({ name, auc, ...cut })));
  const notes = [
    'The last three take the risk of disease from a smooth curve through all scores. That narrows the intervals of the two imputations, which hold only if the curve is right where few were verified.',
  ];
  return [
    table({ id: 'estimators', title: 'Other estimators', notes }, rows, [
      textField('Estimator', (row) => estimatorNames[row.name]),
      boundedField('AUC', (row) => row.auc),
      textField('Positive', (row) => row.label),
      boundedField('Sensitivity', (row) => row.sensitivity),
      boundedField('Specificity', (row) => row.specificity),
    ]),
  ];
}
