import { chunked, groupedBy } from '../../core/collections.js';
import { decimal, proportion, pValue, significant, spanned, withThousands } from '../../core/wording.js';
import { crssLabel } from '../../crss/labels.js';
import type { CrssMean, IndicatorAuc } from '../../indices/evaluation/comparisons.js';
import type { DeriveResult, IndexResult } from '../../indices/result.js';
import { lettersOf } from '../../model/parts.js';
import type { Block } from '../../report/report.js';
import { dataOf, estimateField, type Field, numberField, table, textField, withInterval } from '../../report/table.js';
import { validationWording } from './validation-wording.js';

export function performanceTable(result: DeriveResult): Block {
  const { indices } = result;
  const notes = [
    'An AUC of .50 is chance and 1 is perfect. Brackets hold 95% intervals, and n is the rows that the first AUC rests on. The cross-validated AUC averages many splits, and so is the more reliable.',
  ];
  return table({ id: 'performance', title: 'How well each index tells its pair apart', notes }, indices, [
    textField('Index', ({ name }) => name),
    numberField('Terms', ({ weights }) => Object.keys(weights).length),
    numberField('n', ({ validation }) => validation.target + validation.contrast, withThousands),
    estimateField(validationWording(result).aucHeading, ({ auc }) => auc),
    estimateField('Cross-validated', ({ crossValidatedAuc }) => crossValidatedAuc),
    textField('Best scale', ({ bestScale }) => bestScale?.name),
    numberField('Its AUC', ({ bestScale }) => bestScale?.auc, proportion),
    numberField('p', ({ bestScale }) => bestScale?.p, pValue),
  ]);
}

/** A wide table is cut into parts of this many columns, so that it fits a page. */
const mostColumns = 5;

/** The paper's Table 3. */
export function aucTables(result: DeriveResult): Block[] {
  const { aucs, groups, indices, skipped } = result;
  const byIndicator = groupedBy(aucs, ({ kind, indicator }) => `${kind} ${indicator}`).map(
    (entries) => new Map(entries.map((entry) => [entry.task, entry])),
  );
  const first = (row: Map<string, IndicatorAuc>): IndicatorAuc => row.values().next().value!;
  const letterOf = (group: string): string => groups.find(({ name }) => name === group)!.letter;
  const headerOf = (task: string): string => {
    const { target, contrast } = [...indices, ...skipped].find(({ name }) => name === task)!;
    return `${letterOf(target)} versus ${letterOf(contrast)}`;
  };
  const { direction } = validationWording(result);
  const notes = [
    `The letter is the group that scores higher; ${direction}. Intervals are BCa, except those marked *: there too few patients overlap for the bootstrap, and they are Newcombe score intervals. An index is meant only for its own pair.`,
  ];
  const cell = (entry: IndicatorAuc | undefined): string | null =>
    entry?.auc
      ? `${entry.auc.method === 'BCa' ? '' : '*'}${withInterval(entry.auc)} ${letterOf(entry.higherIn)}`
      : null;
  return chunked([...(byIndicator.at(-1)?.keys() ?? [])], mostColumns).map((tasks) => {
    const rows = byIndicator.filter((row) => tasks.some((task) => row.has(task)));
    const data = dataOf(
      rows.flatMap((row) => tasks.flatMap((task) => row.get(task) ?? [])),
      [
        ...(['indicator', 'kind', 'task', 'higherIn'] as const).map((key) =>
          textField(key, (entry: IndicatorAuc) => entry[key]),
        ),
        estimateField('auc', ({ auc }) => auc),
        textField('method', ({ auc }) => auc?.method),
      ],
    );
    return table({ id: 'auc', title: 'AUC of the indices and single scales, by pair', notes, data }, rows, [
      textField('Indicator', (row) => first(row).indicator),
      textField('Kind', (row) => first(row).kind),
      ...tasks.map((task) => ({
        ...textField(headerOf(task), (row: Map<string, IndicatorAuc>) => cell(row.get(task))),
        numeric: true,
      })),
    ]);
  });
}

/** The paper's Table 4. */
export function standardsTable({ indices }: DeriveResult): Block {
  const rows = [...indices, ...indices.flatMap(({ subindices }) => subindices)];
  const notes = [
    'CRSS = (raw score - anchor) / dispersion. A subindex has none where its own group does not score higher on it.',
  ];
  return table({ id: 'standards', title: 'Standardisation constants', notes }, rows, [
    textField('Index', ({ name }) => name),
    textField('A high score points to', ({ target }) => target),
    numberField('Anchor', ({ anchor }) => anchor, decimal),
    numberField(
      'Dispersion',
      ({ dispersion }) => dispersion,
      (value) => significant(value, 5),
    ),
  ]);
}

/** The paper's Table 5. */
export function meanTables({ crssMeans, indices, model }: DeriveResult): Block[] {
  const byIndex = groupedBy(crssMeans, ({ index }) => index);
  const column = (own: CrssMean[]): Field<CrssMean[]> => {
    const { diagnosis } = own[0]!;
    const show = (row: CrssMean[]): string | null => {
      const { index, mean } = row.find((entry) => entry.diagnosis === diagnosis) ?? {};
      const primary = indices.find(({ name }: IndexResult) => name === index);
      return mean ? withInterval(mean, (crss) => crssLabel(crss, primary && lettersOf(model, primary))) : null;
    };
    return {
      ...textField(
        `${diagnosis} (n=${spanned(
          own.map(({ n }) => n),
          withThousands,
        )})`,
        show,
      ),
      numeric: true,
    };
  };
  const notes = [
    "Among patients whom the weights have not seen, with 95% BCa intervals (normal ones from 10,000 patients up). Each index's own two groups should average about 10. A blank means too few different scores or, with over four groups, another pair's diagnosis.",
  ];
  return chunked(
    groupedBy(crssMeans, ({ diagnosis }) => diagnosis),
    mostColumns,
  ).map((diagnoses) => {
    const shown = new Set(diagnoses.flat());
    const rows = byIndex.filter((row) => row.some((entry) => shown.has(entry)));
    const data = dataOf(
      crssMeans.filter((entry) => shown.has(entry)),
      [
        textField('index', ({ index }) => index),
        textField('diagnosis', ({ diagnosis }) => diagnosis),
        numberField('n', ({ n }) => n),
        estimateField('mean', ({ mean }) => mean),
      ],
    );
    return table({ id: 'crss-means', title: 'Mean CRSS by diagnosis', notes, data }, rows, [
      textField('Index', ([first]) => first!.index),
      ...diagnoses.map(column),
    ]);
  });
}
