import {
  fallibleSimulation,
  type SimulatedCondition,
  type SimulateFallibleResult,
} from '../../accuracy/fallible/simulate.js';
import type { Figure } from '../../accuracy/simulation/figures.js';
import { counted, listed, percent, spanned, thousandths, withThousands } from '../../core/wording.js';
import { mean } from '../../numeric/summary.js';
import { type Block, details, note, paragraph, type Report } from '../../report/report.js';
import { dataOf, type Field, numberField, table, textField } from '../../report/table.js';
import { simulationAnalysis } from '../simulate/analysis.js';
import { errorNote, figureField, runSubtitle } from '../simulate/present.js';
import { accuracyText, type Measure, type Method, measures, methods } from './methods.js';
import { statedText } from './stated.js';

/** One method's figures for one measure in one condition. Point methods lack the bounds' figures, and the reverse. */
interface Cell extends Partial<Record<'mean' | 'sd' | 'from' | 'to' | 'bare' | 'coverage' | 'width', Figure | null>> {
  row: number;
  condition: SimulatedCondition;
  method: Method;
  measure: Measure;
}

export const simulateFallibleAnalysis = simulationAnalysis(fallibleSimulation, {
  present,
});

function present(result: SimulateFallibleResult): Report {
  const { conditions, skipped } = result;
  const byCondition = conditions.map((condition, at) =>
    methods.flatMap((method) => measures.map((measure) => cellOf(at + 1, condition, method, measure))),
  );
  const cells = byCondition.flat();
  const errors = errorNote(
    cells.flatMap(({ mean, from, to }) => [mean, from, to]),
    cells.flatMap(({ bare, coverage }) => [bare, coverage]),
  );
  const reasons = listed([...new Set(skipped.map(({ reason }) => reason))], 3, 'or');
  const tables = [paragraph(`${legend} ${errors}`), ...byCondition.map(conditionTable)];
  return {
    title: 'Simulation: accuracy against a fallible reference',
    subtitle: runSubtitle(result, conditions.length),
    blocks: [
      verdict(cells),
      ...(skipped.length > 0
        ? [note('caution', `Skipped ${counted(skipped.length, 'condition')}, where ${reasons}.`)]
        : []),
      ...(conditions.length <= 4 ? tables : [overview(cells, errors), ...details(...tables)]),
    ],
  };
}

function cellOf(row: number, condition: SimulatedCondition, method: Method, measure: Measure): Cell {
  const figures = condition[method.key][measure.key];
  const about = { row, condition, method, measure };
  if ('mean' in figures) return { ...about, ...figures };
  const { from, to, coverage, limitsCoverage, limitsWidth } = figures;
  return { ...about, from, to, bare: coverage, coverage: limitsCoverage, width: limitsWidth };
}

function span(figures: (Figure | null | undefined)[], format: (value: number) => string): string {
  const values = figures.flatMap((figure) => (figure ? [figure.value] : []));
  return spanned(values, format);
}

function verdict(cells: Cell[]): Block {
  const held = (key: Method['key']): string =>
    span(
      cells.filter(({ method }) => method.key === key).map(({ coverage }) => coverage),
      percent,
    );
  const text = `The 95% limits held the truth in ${held('knownGroup')} of studies with the reference taken as perfect, and in ${held('boundsTestValidation')} with bounds-test-validation.`;
  const negative = cells.some(({ condition }) => condition.dependence < 0);
  return note(
    'neutral',
    negative ? `${text} The design includes negative dependence, which that method assumes away.` : text,
  );
}

const methodField = textField('Method', ({ method }: Pick<Cell, 'method'>) => method.name);
const measureField = textField('Measure', ({ measure }: Pick<Cell, 'measure'>) => measure.name);

function overview(cells: Cell[], errors: string): Block {
  const rows = methods.flatMap((method) =>
    measures.map((measure) => ({
      method,
      measure,
      own: cells.filter((cell) => cell.method === method && cell.measure === measure),
    })),
  );
  const notes = [
    'Coverage is of the 95% limits, which for bounds lie around both. Width is the mean distance between them.',
    `${errors} The full report has every condition.`,
  ];
  return table({ id: 'overview', title: 'From the least to the greatest, over the conditions', notes }, rows, [
    methodField,
    measureField,
    textField('Mean', ({ own }) =>
      span(
        own.flatMap(({ mean, from, to }) => [mean, from, to]),
        accuracyText,
      ),
    ),
    textField('Coverage', ({ own }) =>
      span(
        own.map(({ coverage }) => coverage),
        percent,
      ),
    ),
    numberField('Width', ({ own }) => mean(own.map(({ width }) => width!.value)), accuracyText),
  ]);
}

const figureFields: Field<Cell>[] = [
  figureField('Mean', ({ mean }) => mean, accuracyText),
  figureField('SD', ({ sd }) => sd, thousandths),
  figureField('From', ({ from }) => from, accuracyText),
  figureField('To', ({ to }) => to, accuracyText),
  figureField('Within', ({ bare }) => bare, percent),
  figureField('Coverage', ({ coverage }) => coverage, percent),
  figureField('Width', ({ width }) => width, accuracyText),
];
const designFields: Field<Cell>[] = [
  numberField('Row', ({ row }) => row),
  textField('Dependence given', ({ condition }) => condition.dependenceGiven),
  numberField('Dependence', ({ condition }) => condition.dependence),
  numberField('Prevalence', ({ condition }) => condition.prevalence),
  numberField("Reference's sensitivity", ({ condition }) => condition.referenceSensitivity),
  numberField("Reference's specificity", ({ condition }) => condition.referenceSpecificity),
  numberField("Test's sensitivity", ({ condition }) => condition.sensitivity),
  numberField("Test's specificity", ({ condition }) => condition.specificity),
  numberField('People', ({ condition }) => condition.people),
  numberField('Reference positives', ({ condition }) => condition.referencePositives),
];
const legend =
  'From and To are the mean bounds, and Within is how often they held the truth. Coverage and Width are of the 95% limits.';

function conditionTable(cells: Cell[]): Block {
  const { row, condition } = cells[0]!;
  const pair = (...values: number[]): string => values.map((value) => statedText(value)).join('/');
  const title = `${row}. ${counted(condition.people, 'person', 'people')} (${withThousands(condition.referencePositives)} reference positives), prevalence ${pair(condition.prevalence)}, test ${pair(condition.sensitivity, condition.specificity)}, reference ${pair(condition.referenceSensitivity, condition.referenceSpecificity)}, dependence ${pair(condition.dependence)} given the ${condition.dependenceGiven}`;
  const fields = [methodField, measureField, ...figureFields];
  return table({ id: 'conditions', title, data: dataOf(cells, [...designFields, ...fields]) }, cells, fields);
}
