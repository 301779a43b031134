import { listed, percent, proportion, pValue, significant, thousandths } from '../../core/wording.js';
import type { Estimate } from '../../numeric/estimate.js';
import type { Block } from '../../report/report.js';
import { estimateField, type Field, numberField, table, textField } from '../../report/table.js';
import { mostMarkersInAllPairs } from '../../roc/comparisons.js';
import type { RocResult } from '../../roc/result.js';
import type { SubgroupAuc } from '../../roc/subgroups.js';

/** Why an interval may be the score interval, for a table's note. */
const scoreIntervalNote =
  "Newcombe's score interval stands in where the bootstrap cannot be trusted: in a group of under 10, " +
  'or where the groups overlap by less than one patient.';

/** Names the rows whose interval is the score interval, if any is. */
export function scoreIntervalNotes(rows: readonly { name: string; auc: Estimate | null }[]): string[] {
  const names = rows.flatMap(({ name, auc }) => (auc && auc.method !== 'BCa' ? [name] : []));
  return names.length > 0 ? [`${listed(names, 6)}: ${scoreIntervalNote}`] : [];
}

export function aucTable({ markers, outcome, level }: RocResult): Block {
  const title = `Area under the curve, with ${percent(level, Number.isInteger(100 * level) ? 0 : 1)} intervals`;
  return table({ id: 'auc', title, notes: scoreIntervalNotes(markers) }, markers, [
    textField('Marker', (marker) => marker.name),
    textField('Positive if', (marker) => marker.direction),
    numberField(`n ${outcome.positive}`, (marker) => marker.positives.n),
    numberField(`n ${outcome.negative}`, (marker) => marker.negatives.n),
    estimateField('AUC (BCa)', (marker) => marker.auc, thousandths),
    estimateField('AUC (DeLong)', (marker) => marker.delong, thousandths),
  ]);
}

export function comparisonTable({ comparisons, markers }: RocResult): Block[] {
  if (comparisons.length === 0) return [];
  const notes = [
    markers.length > mostMarkersInAllPairs &&
      `With over ${mostMarkersInAllPairs} markers, each is compared with the first only.`,
    markers.some(({ missing }) => missing > 0) && 'Each pair is compared on the patients who have both markers.',
    comparisons.some(({ p }) => p === null) &&
      'A blank p has no standard error behind it: the markers rank the patients alike, or share too few.',
  ].filter((text) => text !== false);
  const block = table({ id: 'comparisons', title: "Paired comparisons (DeLong's test)", notes }, comparisons, [
    textField('First', (row) => row.first),
    textField('Second', (row) => row.second),
    numberField('n', (row) => row.n),
    estimateField('Difference in AUC', (row) => row.difference, thousandths),
    numberField('p', (row) => row.p, pValue),
    numberField('Holm p', (row) => row.adjustedP, pValue),
  ]);
  return [{ ...block, detail: comparisons.length > 10 }];
}

export function partialTable({ markers }: RocResult): Block[] {
  const rows = markers.flatMap(({ name, partial }) => partial.map((part) => ({ name, ...part })));
  if (rows.length === 0) return [];
  const notes = [
    'Standardized: .5 is chance and 1 is perfect (McClish); it is blank below chance. Limits are bootstrap percentiles, blank where resamples do not differ.',
  ];
  const fourDigits = (value: number): string => proportion(value, 4);
  return [
    table({ id: 'partial-auc', title: 'Partial AUC', notes }, rows, [
      textField('Marker', (row) => row.name),
      textField('Range', (row) => `${row.focus} ${row.from} to ${row.to}`),
      numberField('Area', (row) => row.area, fourDigits),
      numberField('Lower', (row) => row.interval?.lower, fourDigits),
      numberField('Upper', (row) => row.interval?.upper, fourDigits),
      numberField('Standardized', (row) => row.standardized, thousandths),
    ]),
  ];
}

export const missingSubgroup = '(missing)';

export function subgroupComparisonFields<Row extends Pick<SubgroupAuc, 'comparison'>>(): Field<Row>[] {
  return [
    estimateField('Against largest', (row) => row.comparison?.difference),
    numberField('p', (row) => row.comparison?.p, pValue),
  ];
}

export const subgroupComparisonNote =
  "Against largest: the AUC less that of the largest subgroup, with DeLong's unpaired test, whose p runs too low in a small subgroup. A subgroup needs both groups for an AUC.";

export function subgroupTable({ markers, outcome, by }: RocResult): Block[] {
  if (by === null) return [];
  const rows = markers.flatMap(({ name, subgroups }) =>
    subgroups.map((row) => ({ ...row, marker: name, subgroup: row.name ?? missingSubgroup })),
  );
  const named = rows.map(({ marker, subgroup, auc }) => ({ name: `${marker} in ${subgroup}`, auc }));
  return [
    table(
      { id: 'subgroups', title: `AUC by ${by}`, notes: [subgroupComparisonNote, ...scoreIntervalNotes(named)] },
      rows,
      [
        textField('Marker', (row) => row.marker),
        textField(by, (row) => row.subgroup),
        numberField(`n ${outcome.positive}`, (row) => row.positives),
        numberField(`n ${outcome.negative}`, (row) => row.negatives),
        estimateField('AUC', (row) => row.auc),
        ...subgroupComparisonFields<(typeof rows)[number]>(),
      ],
    ),
  ];
}

export function valuesTable({ markers, outcome }: RocResult): Block {
  const rows = markers.flatMap(({ name, positives, negatives }) => [
    { name, group: outcome.positive, ...positives },
    { name, group: outcome.negative, ...negatives },
  ]);
  type Row = (typeof rows)[number];
  return table({ id: 'values', title: 'Values by outcome' }, rows, [
    textField('Marker', (row) => row.name),
    textField(outcome.column, (row) => row.group),
    numberField('n', (row) => row.n),
    numberField('Mean', (row) => row.mean, significant),
    numberField('SD', (row) => row.sd, significant),
    ...['Least', 'Q1', 'Median', 'Q3', 'Greatest'].map((header, at) =>
      numberField<Row>(header, (row) => row.quartiles[at], significant),
    ),
  ]);
}
