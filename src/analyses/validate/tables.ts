import { mention, message } from '../../core/message.js';
import { listed, proportion, quoted, withThousands } from '../../core/wording.js';
import { crssLabel } from '../../crss/labels.js';
import type { Letters } from '../../model/parts.js';
import { type Block, details } from '../../report/report.js';
import { estimateField, type Field, numberField, table, textField, withInterval } from '../../report/table.js';
import { baseRateText, rawText } from '../../scoring/phrases.js';
import type { CutCheck, GroupMean, IndexValidation, Performance, ValidateResult } from '../../validate/result.js';
import type { RowFlow } from '../../validate/sample.js';
import {
  baseRateBrierField,
  calibrationFields,
  calibrationNotes,
  netBenefitTable,
} from '../performance/calibration.js';
import { groupSizeFields } from '../performance/group-sizes.js';
import { subgroupNameFields, subgroupTables } from '../performance/subgroups.js';
import { scoreIntervalNotes } from '../roc/auc-tables.js';
import { cutField } from './cut-field.js';

type Row = Performance & { letters: Letters };

/** Reflected for a reader, as in `8S [6S, 10S]`, and signed for a spreadsheet. */
function meanField<Item>(
  header: string,
  get: (row: Item) => GroupMean,
  letters: (row: Item) => Letters | undefined,
): Field<Item> {
  return {
    ...estimateField<Item>(header, (row) => get(row).interval),
    show(row) {
      const { mean, interval, expected } = get(row);
      const label = (score: number): string => (expected === null ? rawText(score) : crssLabel(score, letters(row)));
      return interval ? withInterval(interval, label) : mean === null ? '' : label(mean);
    },
    data: (row) => [get(row).mean, get(row).interval?.lower ?? null, get(row).interval?.upper ?? null],
  };
}

const meansOf = ({ crssMeans, rawMeans }: Performance): GroupMean[] => [...crssMeans, ...rawMeans];
const scoreWord = (indices: readonly IndexValidation[]): string =>
  indices.every(({ hasCrss }) => hasCrss) ? 'CRSS' : 'score';

function meanFields(indices: readonly IndexValidation[]): Field<Row>[] {
  return ['first', 'second'].map((place, at) =>
    meanField<Row>(
      `Mean ${scoreWord(indices)}, ${place}`,
      (row) => meansOf(row)[at]!,
      (row) => row.letters,
    ),
  );
}

function meanNote(indices: readonly IndexValidation[]): string {
  return indices.every(({ hasCrss }) => hasCrss)
    ? 'First, second: in the order of the index name. Where an index was derived, each group averaged 10 on its own side; new patients usually fall somewhat short.'
    : `First, second: ${listed(indices.map(({ name, target, contrast }) => `${target}, ${contrast} for ${name}`))}.`;
}

export function discriminationTable({ indices }: ValidateResult): Block {
  return table(
    {
      id: 'discrimination',
      title: 'Discrimination, with 95% intervals',
      notes: [meanNote(indices), ...scoreIntervalNotes(indices)],
    },
    indices,
    [
      textField('Index', (row) => row.name),
      ...groupSizeFields<IndexValidation>(indices, (row) => row.n),
      estimateField('AUC', (row) => row.auc),
      ...meanFields(indices),
    ],
  );
}

export function calibrationTable({ indices }: ValidateResult): Block[] {
  const rows = indices.flatMap((index) => [
    ...(index.calibration && !index.calibration.ofPublishedRisk ? [index] : []),
    ...(index.publishedCalibration
      ? [{ ...index, name: `${index.name}, published risk`, calibration: index.publishedCalibration }]
      : []),
  ]);
  if (rows.length === 0) return [];
  const own = rows
    .filter(({ calibration }) => !calibration!.rbrStated && !calibration!.ofPublishedRisk)
    .map(({ name }) => name);
  const notes = [
    ...calibrationNotes(rows),
    own.length > 0 &&
      message`No base rate was stated for ${listed(own)}, so the file's own was used. To check the one that your clinic uses, give ${mention('baseRates')}.`,
    ...rows.map(
      (row) => row.calibration!.rbrStated && `${row.name} is at ${baseRateText({ ...row, ...row.calibration! })}.`,
    ),
  ].filter((text) => text !== false);
  return [
    table({ id: 'calibration', title: 'Calibration', notes }, rows, [
      textField('Index', (row) => row.name),
      ...calibrationFields,
      baseRateBrierField,
    ]),
  ];
}

export function subgroupBlocks({ indices, by }: ValidateResult): Block[] {
  if (by === null) return [];
  const rows = indices.flatMap(({ name: index, letters, subgroups }) =>
    subgroups.map((row) => ({ ...row, index, letters })),
  );
  return [
    ...subgroupTables(rows, by, indices),
    ...details(
      table({ id: 'subgroup-means', title: `Mean ${scoreWord(indices)} by ${by}` }, rows, [
        ...subgroupNameFields(by),
        ...meanFields(indices),
      ]),
    ),
  ];
}

const steps: [keyof RowFlow, string][] = [
  ['total', 'Rows'],
  ['invalid', 'Invalid'],
  ['noDiagnosis', 'No diagnosis'],
  ['onlyRuledOut', 'Rule-out'],
  ['otherDiagnoses', 'Other'],
  ['bothDiagnoses', 'Both'],
  ['incomplete', 'Incomplete'],
  ['faulty', 'Faulty'],
  ['analysed', 'Analysed'],
];

export function flowTable({ indices, labels }: ValidateResult): Block {
  const renamed = labels.filter(({ name, group }) => group !== null && group !== name);
  const others = labels.filter(({ group }) => group === null).sort((a, b) => b.rows - a.rows);
  const notes = [
    "Other, Both: neither, or both, of the index's two diagnoses. No missing value is filled in.",
    renamed.length > 0 && `Labels: ${listed(renamed.map(({ name, group }) => `${quoted(name)} is ${group}`))}.`,
    others.length > 0 &&
      `Diagnoses in the file but not in the model: ${listed(
        others.map(({ name, rows }) => `${name} (${withThousands(rows)})`),
        8,
      )}.`,
  ].filter((text) => text !== false);
  return table({ id: 'flow', title: 'Where the rows went', notes }, indices, [
    textField('Index', (row) => row.name),
    ...steps.map(([key, header]) => numberField<IndexValidation>(header, (row) => row.rows[key], withThousands)),
  ]);
}

const mostUnscoredShown = 500;

export function unscoredTable({ indices }: ValidateResult): Block[] {
  const byProblem = new Map<string, { row: number; status: string; indices: string[] }>();
  for (const { name, unscored } of indices) {
    for (const { row, status } of unscored) {
      const key = `${row} ${status}`;
      byProblem.set(key, { row, status, indices: [...(byProblem.get(key)?.indices ?? []), name] });
    }
  }
  const rows = [...byProblem.values()].sort((a, b) => a.row - b.row);
  if (rows.length === 0) return [];
  const notes =
    rows.length > mostUnscoredShown
      ? [`The first ${mostUnscoredShown} of ${withThousands(rows.length)}. The JSON result has all.`]
      : [];
  return [
    table({ id: 'unscored', title: 'Rows with no score', notes }, rows.slice(0, mostUnscoredShown), [
      numberField('Row', (row) => row.row),
      textField('Index', (row) => listed(row.indices, 6)),
      textField('Reason', (row) => row.status),
    ]),
  ];
}

export function indexTables(index: IndexValidation): Block[] {
  const { name, target, letters, cuts, crssMeans, subindexMeans } = index;
  const lettersFor = (row: GroupMean): Letters | undefined => (row.index === name ? letters : undefined);
  const means = table(
    { id: `${name}-means`, title: `${name}: mean CRSS of the index and its subindices` },
    [...crssMeans, ...subindexMeans],
    [
      textField('Index', (row) => row.index),
      textField('Diagnosis', (row) => row.group),
      numberField('n', (row) => row.n, withThousands),
      meanField<GroupMean>('Mean', (row) => row, lettersFor),
      {
        ...numberField<GroupMean>('Expected', (row) => row.expected),
        show: (row) => crssLabel(row.expected!, lettersFor(row)),
      },
    ],
  );
  const known = (header: string, key: 'modelSensitivity' | 'modelSpecificity'): Field<CutCheck>[] =>
    index.hasCrss || cuts.some((cut) => cut[key] !== null) ? [numberField(header, (row) => row[key], proportion)] : [];
  return [
    ...(index.hasCrss ? [means] : []),
    table({ id: `${name}-cuts`, title: `${name}: calling ${target} at or above a cut` }, cuts, [
      cutField(index),
      estimateField('Sensitivity here', (row) => row.sensitivity),
      ...known("Model's sensitivity", 'modelSensitivity'),
      estimateField('Specificity here', (row) => row.specificity),
      ...known("Model's specificity", 'modelSpecificity'),
    ]),
    ...netBenefitTable(index, index),
  ];
}
