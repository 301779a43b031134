import type { Structure } from '../../accuracy/latent/model/structure.js';
import type { LatentResult, LatentTest, PatternRow, StructureResult } from '../../accuracy/latent/result.js';
import {
  counted,
  decimal,
  listed,
  probability,
  proportion,
  uncertainShare,
  withThousands,
} from '../../core/wording.js';
import type { Estimate } from '../../numeric/estimate.js';
import type { Block } from '../../report/report.js';
import { dataOf, estimateField, type Field, numberField, table, textField, withInterval } from '../../report/table.js';

export const meanings: Record<Structure, string> = {
  gold: 'one test is perfect',
  independent: 'the tests err independently',
  positives: 'tests may err together among the diseased',
  negatives: 'tests may err together among the healthy',
  both: 'tests may err together among the diseased and among the healthy',
};

const mostShownPatterns = 256;
const tenths = (value: number): string => decimal(value, 1);
const testName = textField('Test', (test: LatentTest) => test.name);

/** A third decimal shows a narrow interval, and one near 0 or 1. Only an assumption makes a figure certain. */
export function shareText(share: Estimate): string {
  const { lower, upper } = share;
  const digits = lower < 0.01 || upper > 0.99 || upper - lower < 0.04 ? 3 : 2;
  return lower === 1 ? '1 (assumed)' : withInterval(share, (value) => uncertainShare(value, digits));
}

function shareField<Row>(header: string, get: (row: Row) => Estimate | null): Field<Row> {
  return { ...estimateField(header, get), show: (row) => (get(row) ? shareText(get(row)!) : '') };
}

export function accuracyTable({ tests, populations, disagreements }: LatentResult, title: string): Block {
  const at = populations.length > 0 ? 'the prevalence of all populations together' : 'this prevalence';
  const notes = [`Posterior medians [95% credible intervals]. PPV and NPV hold only at ${at}.`];
  const unsettled = disagreements.map(({ test, measure }) => `the ${measure} of ${test}`);
  if (unsettled.length > 0) notes.push(`An equally good model disagrees on ${listed(unsettled, 40)}.`);
  return table({ id: 'accuracy', title, notes }, tests, [
    testName,
    shareField('Sensitivity', (test) => test.sensitivity),
    shareField('Specificity', (test) => test.specificity),
    shareField('PPV', (test) => test.ppv),
    shareField('NPV', (test) => test.npv),
  ]);
}

export function medianPersonTable({ tests }: LatentResult): Block {
  const title = 'Accuracy for the median person, as Keddie et al. report it';
  return table({ id: 'median-person', title }, tests, [
    testName,
    shareField('Sensitivity', (test) => test.medianPerson.sensitivity),
    shareField('Specificity', (test) => test.medianPerson.specificity),
  ]);
}

export function populationTable({ populations }: LatentResult): Block {
  return table({ id: 'populations', title: 'Prevalence in each population' }, populations, [
    textField('Population', (row) => row.name),
    numberField('People', (row) => row.people, withThousands),
    shareField('Prevalence', (row) => row.prevalence),
  ]);
}

export function dependenceTable({ dependence }: LatentResult): Block {
  const notes = ['0 is independence. An SD is that of the random effect on the log odds of a correct result.'];
  return table({ id: 'dependence', title: 'Dependence between tests', notes }, dependence, [
    textField('Among the', (row) => row.among),
    textField('Tests', (row) => listed(row.tests, 20)),
    textField('Measure', (row) => (row.measure === 'sd' ? 'SD' : 'Covariance')),
    estimateField(
      'Value',
      (row) => row.value,
      (value) => decimal(value, 3),
    ),
  ]);
}

function standing({ rank, loo, diagnostics }: StructureResult): string {
  if (!loo) return diagnostics ? 'failed its checks' : 'not fitted';
  if (rank === 1) return 'best';
  return loo.fitsWell ? 'about as good' : 'clearly worse';
}

export function structureTable({ structures, model }: LatentResult): Block {
  const unreliable = Math.max(...structures.map(({ loo }) => loo?.unreliable ?? 0));
  const notes = [
    `Key to the models: ${structures.map((row) => `in "${row.model}", ${meanings[row.model]}`).join('; ')}.`,
    'ELPD is the leave-one-out expected log predictive density; higher is better.',
    ...(unreliable > 0 ? [`It is unreliable for ${counted(unreliable, 'person', 'people')} (Pareto k above .7).`] : []),
    ...structures.flatMap((row) => (row.reason === null ? [] : [`"${row.model}": ${row.reason}.`])),
  ];
  return table({ id: 'models', title: 'Prevalence under each model, from the best fit down', notes }, structures, [
    textField('Model', (row) => row.model),
    shareField('Prevalence', (row) => row.prevalence),
    numberField('ELPD', (row) => row.loo?.elpd, tenths),
    numberField('Difference', (row) => row.loo?.difference, tenths),
    numberField('SE', (row) => row.loo?.differenceError, tenths),
    textField('Fit', (row) => `${standing(row)}${row.model === model ? ' (in use)' : ''}`),
  ]);
}

function missingNote({ incomplete }: LatentResult): string[] {
  return incomplete > 0
    ? [
        'Expected values take results to be missing by chance alone. If one test decided who had another, they will be off.',
      ]
    : [];
}

export function patternTable(result: LatentResult): Block {
  const { patterns, populations, assumptions } = result;
  const fields: Field<PatternRow>[] = [
    ...(populations.length > 0 ? [textField('Population', (row: PatternRow) => row.population)] : []),
    ...assumptions.tests.map((name, test) =>
      numberField(
        name,
        (row: PatternRow) => row.results[test],
        (value) => (value ? '+' : '\u2212'),
      ),
    ),
    numberField('Observed', (row) => row.observed, withThousands),
    numberField('Expected', (row) => row.expected, tenths),
    estimateField('Probability of disease', (row) => row.probabilityOfDisease, probability),
  ];
  const cut = patterns.length > mostShownPatterns;
  const notes = [
    "The probability of disease holds only at this sample's prevalence.",
    ...missingNote(result),
    ...(cut ? [`These are the ${mostShownPatterns} most frequent. CSV, Excel and JSON have them all.`] : []),
  ];
  const about = { id: 'patterns', title: 'Each pattern of results', notes, data: dataOf(patterns, fields) };
  return table(about, patterns.slice(0, mostShownPatterns), fields);
}

export function residualTable(result: LatentResult): Block {
  const notes = ['A residual beyond chance is agreement that the model does not explain.', ...missingNote(result)];
  return table(
    { id: 'residual-correlations', title: 'Correlations between tests', notes },
    result.residualCorrelations,
    [
      textField('Test', (row) => row.first),
      textField('With', (row) => row.second),
      numberField('Observed', (row) => row.observed, proportion),
      numberField('Expected', (row) => row.expected, proportion),
      numberField('Residual', (row) => row.residual, proportion),
      textField('Beyond chance', (row) => (row.notable ? 'yes' : 'no')),
    ],
  );
}
