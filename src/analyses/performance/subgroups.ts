import { isFew } from '../../data/few.js';
import type { ProbabilityCheck } from '../../indices/performance/check.js';
import type { Block } from '../../report/report.js';
import { estimateField, type Field, table, textField, withInterval } from '../../report/table.js';
import type { SubgroupAuc } from '../../roc/subgroups.js';
import {
  missingSubgroup,
  scoreIntervalNotes,
  subgroupComparisonFields,
  subgroupComparisonNote,
} from '../roc/auc-tables.js';
import { calibrationFields } from './calibration.js';
import { groupSizeFields, type Pair } from './group-sizes.js';

type Checked = SubgroupAuc & ProbabilityCheck;
export type SubgroupRow = Checked & { index: string };

const subgroupName = ({ name }: SubgroupAuc): string => name ?? missingSubgroup;

export function subgroupNameFields(by: string): Field<SubgroupRow>[] {
  return [textField('Index', (row) => row.index), textField(by, subgroupName)];
}

/** The table of AUCs, and that of calibration. */
export function subgroupTables(rows: readonly SubgroupRow[], by: string, pairs: readonly Pair[]): Block[] {
  const named = rows.map((row) => ({ name: `${row.index} in ${subgroupName(row)}`, auc: row.auc }));
  const notes = rows.some(({ calibration }) => calibration && !calibration.rbrStated)
    ? ['Where no base rate was stated, each subgroup has its own.']
    : [];
  return [
    table(
      { id: 'subgroup-auc', title: `AUC by ${by}`, notes: [subgroupComparisonNote, ...scoreIntervalNotes(named)] },
      rows,
      [
        ...subgroupNameFields(by),
        ...groupSizeFields<SubgroupRow>(pairs, (row) => ({ target: row.positives, contrast: row.negatives })),
        estimateField('AUC', (row) => row.auc),
        ...subgroupComparisonFields<SubgroupRow>(),
      ],
    ),
    table({ id: 'subgroup-calibration', title: `Calibration by ${by}`, notes }, rows, [
      ...subgroupNameFields(by),
      ...calibrationFields,
    ]),
  ];
}

/** The largest subgroups, as many as stay legible in one plot. The curves of a few patients would be noise. */
export function plottedSubgroups<Subgroup extends Checked>(
  subgroups: readonly Subgroup[],
): (Subgroup & { label: string })[] {
  return subgroups
    .filter(({ auc, positives, negatives }) => auc && !isFew(Math.min(positives, negatives)))
    .sort((a, b) => b.positives + b.negatives - a.positives - a.negatives)
    .slice(0, 6)
    .map((subgroup) => ({ ...subgroup, label: subgroupName(subgroup) }));
}

/** Bonferroni's bound keeps many subgroups from raising an alarm by chance. */
export function subgroupsText(subgroups: readonly SubgroupAuc[]): string[] {
  const tests = subgroups.filter(({ comparison }) => comparison).length;
  return subgroups.flatMap((subgroup) => {
    const { comparison } = subgroup;
    if (!comparison || comparison.p === null || comparison.p * tests >= 0.05) return [];
    // DeLong's test is too quick in a small subgroup, whose own interval is the safer guide.
    const { estimate, lower, upper } = subgroup.auc!;
    const largest = estimate - comparison.difference.estimate;
    if (lower <= largest && largest <= upper) return [];
    const side = comparison.difference.estimate < 0 ? 'lower' : 'higher';
    return [
      `Its AUC is ${side} in ${subgroupName(subgroup)} (${withInterval(subgroup.auc!)}) than in ${comparison.against}.`,
    ];
  });
}
