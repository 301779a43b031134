import { type Message, mention, message } from '../../core/message.js';
import { decimal, listed, proportion, pValue, significant, thousandths, withThousands } from '../../core/wording.js';
import type { ComparedCut, ComparedScore, Comparison, ScoreDifference } from '../../indices/against/result.js';
import type { Block } from '../../report/report.js';
import { dataOf, estimateField, type Field, numberField, table, textField } from '../../report/table.js';

function cutText({ operator, value, label, origin }: ComparedCut): string {
  const shown = label ?? (origin === 'stated' ? String(value) : significant(value, 6));
  return `${origin === 'crss' ? 'CRSS ' : ''}${operator} ${shown}`;
}

const origins: Partial<Record<ComparedCut['origin'], (names: string) => Message>> = {
  crss: () => "A CRSS of 0 lies midway between the groups' means where the index was derived.",
  neutral: (names) => `For ${names}, the cut is where the likelihood ratio reaches 1.`,
  printed: (names) => `For ${names}, the cut is the best of those that the model holds.`,
  youden: (names) =>
    message`For ${names}, the cut is the best in these very patients, which flatters its figures and the tests on them. Give the usual one with ${mention('cut')}.`,
};

/** In a spreadsheet, the rows of several indices share a table, and so name their index. */
function comparisonTable<Row>(
  about: { id: string; title: string; notes: Message[] },
  index: string,
  rows: readonly Row[],
  fields: Field<NoInfer<Row>>[],
): Block {
  return table({ ...about, data: dataOf(rows, [textField('Index', () => index), ...fields]) }, rows, fields);
}

export function scoresTable({ index, target, contrast, n, scores }: Comparison): Block {
  const namesOf = (holds: (score: ComparedScore) => boolean): string[] => scores.filter(holds).map(({ name }) => name);
  const notes = [
    `The same ${withThousands(n.target)} patients with ${target} and ${withThousands(n.contrast)} with ${contrast}. A score that meets its cut counts as ${target}.`,
    ...scores.flatMap(({ name, groups, lowMeansTarget }) => {
      if (!groups) return [];
      const isRenamed = groups[0] !== target || groups[1] !== contrast;
      return [
        ...(isRenamed ? [`In ${name}, ${target} is ${groups[0]} and ${contrast} is ${groups[1]}.`] : []),
        ...(lowMeansTarget
          ? [`${name} has its groups the other way round, so its low scores point to ${target}.`]
          : []),
      ];
    }),
    ...Object.entries(origins).flatMap(([origin, explain]) => {
      const names = namesOf(({ cut }) => cut.origin === origin);
      return names.length > 0 ? [explain(listed(names))] : [];
    }),
  ];
  return comparisonTable(
    { id: 'compared-scores', title: `${index} and other scores, with 95% intervals`, notes },
    index,
    scores,
    [
      textField('Score', (row) => row.name),
      estimateField('AUC', (row) => row.auc),
      textField('Cut', (row) => cutText(row.cut)),
      estimateField('Sensitivity', (row) => row.sensitivity),
      estimateField('Specificity', (row) => row.specificity),
    ],
  );
}

export function differencesTable({ index, differences }: Comparison): Block {
  const notes = [
    `Above 0, ${index} is the better. AUCs have DeLong's paired test${differences.length > 1 ? ", here with Holm's correction" : ''}, and the cuts have McNemar's exact test.`,
  ];
  const pField = (of: string, get: (row: ScoreDifference) => number | null): Field<ScoreDifference> => ({
    ...numberField('p', get, pValue),
    dataHeaders: [`${of} p`],
  });
  return comparisonTable(
    { id: 'compared-differences', title: `${index} less each other score`, notes },
    index,
    differences,
    [
      textField('Against', (row) => row.against),
      estimateField('AUC', (row) => row.auc),
      pField('AUC', (row) => row.adjustedP),
      estimateField('Sensitivity', (row) => row.sensitivity.difference),
      pField('Sensitivity', (row) => row.sensitivity.p),
      estimateField('Specificity', (row) => row.specificity.difference),
      pField('Specificity', (row) => row.specificity.p),
    ],
  );
}

export function probabilitiesTable({ index, scores, differences }: Comparison): Block[] {
  const rows = scores.flatMap(({ name, calibration }, at) =>
    calibration ? [{ name, ...calibration, difference: differences[at - 1]?.brier }] : [],
  );
  if (!scores.slice(1).some(({ calibration }) => calibration)) return [];
  const printed = rows.filter(({ ofPublishedRisk }) => ofPublishedRisk).map(({ name }) => name);
  const columns = scores.filter(({ kind, calibration }) => kind === 'column' && !calibration).map(({ name }) => name);
  const moved = rows.find(({ ofPublishedRisk }) => !ofPublishedRisk);
  const notes = [
    `Ideally the intercept is 0 and the slope 1. A lower Brier score is better, so a difference below 0 favours ${index}.`,
    ...(moved ? [`Probabilities are at a base rate of ${proportion(moved.rbr)} (${moved.rbrSource}).`] : []),
    ...(printed.length > 0
      ? [
          `The risks of ${listed(printed)} stand as they were given, at their source's base rate. That alone can worsen a Brier score.`,
        ]
      : []),
    ...(columns.length > 0
      ? [message`Columns have no probabilities, unless ${mention('risks')} names them: ${listed(columns)}.`]
      : []),
    ...scores.flatMap(({ name, kind, noCalibration }) =>
      noCalibration && kind === 'model' ? [`${name} is not here, as ${noCalibration}.`] : [],
    ),
  ];
  return [
    comparisonTable(
      { id: 'compared-calibration', title: `${index} and other scores: probabilities`, notes },
      index,
      rows,
      [
        textField('Score', (row) => row.name),
        estimateField('Intercept', (row) => row.intercept, decimal),
        estimateField('Slope', (row) => row.slope, decimal),
        estimateField('Brier', (row) => row.brier, thousandths),
        estimateField("Index's Brier less this", (row) => row.difference, thousandths),
      ],
    ),
  ];
}

export function addedValueTable({ index, differences }: Comparison): Block {
  const rows = differences.flatMap(({ against, indexAdds, otherAdds }) => [
    { added: index, known: against, ...indexAdds },
    { added: against, known: index, ...otherAdds },
  ]);
  const notes = [
    'Likelihood-ratio tests in a logistic regression on both scores. The second p lets the known score act along a curve; a verdict takes the greater. A row is blank where the scores separate the groups completely.',
  ];
  return comparisonTable(
    { id: 'added-value', title: `${index} and other scores: what each adds`, notes },
    index,
    rows,
    [
      textField('Added', (row) => row.added),
      textField('To', (row) => row.known),
      estimateField('Odds ratio per SD', (row) => row.oddsRatio, significant),
      numberField('Chi-squared', (row) => row.chiSquare, decimal),
      numberField('p', (row) => row.p, pValue),
      numberField('p, curved', (row) => row.curvedP, pValue),
    ],
  );
}
