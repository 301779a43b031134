import type { Accuracy, OtherEstimator, Outcome, VerificationResult } from '../../accuracy/verification/result.js';
import type { CurvePoint } from '../../accuracy/verification/statistics.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, listed, percent, withThousands } from '../../core/wording.js';
import { type Block, details, heading, paragraph, plots, type Report } from '../../report/report.js';
import { boundedField, numberField, table, textField, withInterval } from '../../report/table.js';
import { type LabelledCurve, rocPlot } from '../roc/plots.js';
import { roleBlocks } from '../roles.js';
import { rangeField, strataTable } from './fields.js';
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
 * The result of `verification` as a report: verdicts, corrected and naive accuracy, ROC curves and a methods paragraph.
 * See docs/verification.md.
 *
 * @example
 * const page = renderHtml(presentVerification(verification(data, { test: 'marker', disease: 'biopsy' })));
 */
export function presentVerification(result: VerificationResult): Report {
  requireOutputOf('verification', result, ['test', 'disease', 'naive', 'corrected', 'estimators']);
  const { test, disease, people, source, strata, naive, corrected, estimators } = result;
  const others = estimators.map(({ name, curves }) => ({ label: estimatorNames[name], points: curves[0]! }));
  return {
    title: `Partial verification: ${test} against ${disease}`,
    subtitle: `${counted(people.total, 'person', 'people')}${source ? ` in ${source}` : ''}, ${withThousands(people.verified)} verified (${percent(people.verified / people.total)}), ${withThousands(people.diseased)} of them with the disease`,
    blocks: [
      ...verdicts(result),
      summaryTable(result),
      falseNegativeTable(result),
      plots(
        rocPlot({ id: 'roc', title: 'ROC curve', curves: correctedCurves(corrected.curves, naive.curves[0]!) }),
        ...(others.length > 0
          ? [rocPlot({ id: 'roc-estimators', title: 'ROC curve by the other estimators', curves: others })]
          : []),
      ),
      ...roleBlocks(result.roles),
      ...details(
        ...(corrected.cuts.length > 1
          ? [cutTable('corrected', 'Corrected', corrected), cutTable('naive', 'Verified only', naive)]
          : []),
        ...estimatorTable(result),
        strataTable({ id: 'strata', title: 'Who was verified' }, strata, 'With the disease'),
        heading('Methods'),
        paragraph(methodsText(result)),
      ),
    ],
  };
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
  if (estimators.length === 0) return [];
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

export const intervalTexts: Record<VerificationResult['interval'], string> = {
  'added-patient':
    'Each 95% interval allows for one more verified patient (for the AUC of a continuous test, 0.4 of one) wherever that would move the figure most, as the mid-p interval does for a plain proportion.',
  asymptotic: 'The 95% intervals are the estimate and 1.96 delta-method standard errors to either side.',
  bootstrap: 'The 95% intervals are percentiles of a bootstrap of all patients.',
};

function methodsText({ strata, covariates, estimators, interval }: VerificationResult): string {
  return [
    `Figures were corrected for partial verification in ${strata.length} strata of the test (Begg and Greenes 1983)`,
    covariates.length > 0
      ? `, with a logistic model of the disease on the stratum and ${listed(covariates)} (Hunink et al. 1990). `
      : '. ',
    estimators.length > 0
      ? 'The weighting, imputation and semiparametric estimators are those of Alonzo and Pepe (2005). '
      : '',
    intervalTexts[interval],
  ].join('');
}
