import { counted, listed, percent, quoted, withThousands } from '../../core/wording.js';
import type { ColumnGaps } from '../../indices/cohort/description.js';
import type { DeriveResult, PairResult } from '../../indices/result.js';
import { type Block, details, flowDiagram, note, paragraph } from '../../report/report.js';
import { dataOf, type Field, numberField, table, textField } from '../../report/table.js';
import { patientTables } from '../performance/patients.js';
import { roleBlocks } from '../roles.js';
import { cohortFlow, exclusions } from './flow-diagram.js';
import { unscoredSteps } from './unscored.js';
import { validationWording } from './validation-wording.js';

const count = <Row>(header: string, get: (row: Row) => number): Field<Row> => numberField(header, get, withThousands);

/** What went in and what did not, in a few lines. */
export function dataBlocks(result: DeriveResult): Block[] {
  const { flow } = result;
  const absent = flow.validityRules.filter(({ unchecked }) => unchecked > 0);
  const unchecked = listed(absent.map(({ rule, unchecked }) => `${rule} (${counted(unchecked, 'row')})`));
  const left = exclusions(result)
    .filter((reason) => reason.count > 0)
    .map((reason) => `${reason.label.toLowerCase()} (${withThousands(reason.count)})`);
  const rows = [
    left.length > 0 && `Of ${counted(flow.rows, 'row')}, these were left out: ${listed(left)}.`,
    ...flowNotes(result),
  ].filter((text) => text !== false);
  return [
    ...(absent.length > 0
      ? [note('caution', `Validity was not checked on ${unchecked}, as the scale is absent or empty.`)]
      : []),
    ...(rows.length > 0 ? [paragraph(rows.join(' '))] : []),
    candidates(result),
    ...roleBlocks(result.roles).filter(({ detail }) => !detail),
  ];
}

/** Who the patients were, and what they lacked. */
export function patientBlocks(result: DeriveResult): Block[] {
  return [flowDiagram(cohortFlow(result)), ...patientTables(result.characteristics), ...gapsTable(result)];
}

function gapsTable({ gaps, groups, flow, model }: DeriveResult): Block[] {
  const gappy = gaps.filter(({ missing }) => missing > 0).sort((a, b) => b.missing - a.missing);
  if (gappy.length === 0) return [paragraph('No candidate predictor has a gap.')];
  const fields: Field<ColumnGaps>[] = [
    textField('Predictor', ({ column }) => column),
    count('Rows', ({ missing }) => missing),
    numberField(
      'Share',
      ({ missing }) => missing / flow.analysed,
      (share) => percent(share, 1),
    ),
    ...groups.map(({ name, letter }, at) =>
      count<ColumnGaps>(groups.length > 4 ? letter : name, ({ byGroup }) => byGroup[at]!),
    ),
    textField('In an index', ({ column }) => (model.inputs.some(({ name }) => name === column) ? 'yes' : 'no')),
  ];
  const notes = [
    'The analysed rows that lack each candidate predictor. Those with no gap are listed only in the saved table.',
  ];
  return [table({ id: 'gaps', title: 'Gaps in the predictors', notes, data: dataOf(gaps, fields) }, gappy, fields)];
}

/** The count of every row and the fate of every column, with the paper's Table 1. */
export function rowAndColumnBlocks(result: DeriveResult): Block[] {
  const { flow, groups, indices, skipped, leftOut, roles } = result;
  const { isSplit } = validationWording(result);
  const pairs: PairResult[] = [...indices, ...skipped];
  const steps: [string, number][] = [
    ['In the file', flow.rows],
    ...exclusions(result).map((reason): [string, number] => [reason.label, reason.count]),
    ['Analysed', flow.analysed],
  ];
  if (isSplit) steps.push(['Analysed: training', flow.calibration], ['Analysed: held out', flow.validation]);
  steps.push(...unscoredSteps(indices));
  const pairNotes = [
    'Gaps: rows left out because a value that they needed is missing. Imputed: values that took the median in fitting.',
  ];
  return details(
    table({ id: 'flow', title: 'The flow of rows' }, steps, [
      textField('Step', ([step]) => step),
      count('Rows', ([, rows]) => rows),
    ]),
    table(
      { id: 'groups', title: 'Diagnoses', notes: ['A patient with several diagnoses counts under each.'] },
      groups,
      [
        textField('Diagnosis', ({ name }) => name),
        textField('Letter', ({ letter }) => letter),
        count(isSplit ? 'Training' : 'Rows', ({ calibration }) => calibration),
        ...(isSplit ? [count('Held out', ({ validation }: (typeof groups)[number]) => validation)] : []),
      ],
    ),
    table({ id: 'pairs', title: 'Rows used for each pair', notes: pairNotes }, pairs, [
      textField('Index', ({ name }) => name),
      count('Fitted: first group', ({ calibration }) => calibration.target),
      count('Fitted: second group', ({ calibration }) => calibration.contrast),
      count('Checked: first group', ({ validation }) => validation.target),
      count('Checked: second group', ({ validation }) => validation.contrast),
      count('Both diagnoses', ({ excluded }) => excluded.bothDiagnoses),
      count('Gaps: fitting', ({ excluded }) => excluded.incompleteCalibration),
      count('Gaps: checking', ({ excluded }) => excluded.incompleteValidation),
      count('Imputed', ({ imputed }) => imputed),
    ]),
    table({ id: 'left-out', title: 'Columns left out' }, leftOut, [
      textField('Column', ({ column }) => column),
      textField('Reason', ({ reason }) => reason),
    ]),
    ...ratingBlocks(result),
    ...roleBlocks(roles).filter(({ detail }) => detail),
  );
}

function flowNotes({ flow }: DeriveResult): string[] {
  const { validityRules, others, merged, idColumn, patients, analysed } = flow;
  return [
    validityRules.length > 0 &&
      `Invalid by rule (a row may break several): ${validityRules.map(({ rule, invalid }) => `${rule}, ${withThousands(invalid)}`).join('; ')}.`,
    others.length > 0 &&
      `Other diagnoses: ${listed(
        others.map(({ name, rows }) => `${name} (${withThousands(rows)})`),
        20,
      )}.`,
    merged.length > 0 &&
      `Spellings taken as one: ${merged.map((spellings) => spellings.map(quoted).join(' = ')).join('; ')}.`,
    patients < analysed &&
      `The analysed rows come from ${counted(patients, 'patient')}, by the column ${idColumn}. Each patient's rows stayed on one side of every split. The probabilities and the intervals of AUCs and of a differential's accuracy allow for the repeats; other intervals treat rows as independent, and may be too narrow.`,
  ].filter((text) => text !== false);
}

function ratingBlocks({ model }: DeriveResult): Block[] {
  const scales = model.inputs
    .filter(({ ordered }) => ordered)
    .map(({ name, levels }) => `${name}: ${levels!.map((level, at) => `${at + 1} for ${quoted(level)}`).join(', ')}.`);
  return scales.length > 0 ? [paragraph(`A rating's weight is for each step. ${scales.join(' ')}`)] : [];
}

function candidates({ predictors, leftOut }: DeriveResult): Block {
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))];
  const brief = reasons.map(
    (reason) =>
      `${listed(
        leftOut.filter((left) => left.reason === reason).map(({ column }) => column),
        6,
      )} (${reason})`,
  );
  return paragraph(
    `${counted(predictors.length, 'candidate predictor')}: ${listed(
      predictors.map(({ name }) => name),
      12,
    )}.${brief.length > 0 ? ` Left out: ${brief.slice(0, 8).join('; ')}${brief.length > 8 ? '; and more' : ''}.` : ''}`,
  );
}
