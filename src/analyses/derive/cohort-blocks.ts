import { counted, listed, quoted, withThousands } from '../../core/wording.js';
import type { DeriveResult, PairResult } from '../../indices/result.js';
import { type Block, details, note, paragraph } from '../../report/report.js';
import { type Field, numberField, table, textField } from '../../report/table.js';
import { roleBlocks } from '../roles.js';
import { unscoredSteps } from './unscored.js';
import { validationWording } from './validation-wording.js';

const count = <Row>(header: string, get: (row: Row) => number): Field<Row> => numberField(header, get, withThousands);

/** Where every row and every column went, and the paper's Table 1. */
export function cohortBlocks(result: DeriveResult): Block[] {
  const { flow, groups, indices, skipped } = result;
  const { isSplit } = validationWording(result);
  const pairs: PairResult[] = [...indices, ...skipped];
  const absent = flow.validityRules.filter(({ unchecked }) => unchecked > 0);
  const steps: [string, number][] = [
    ['In the file', flow.rows],
    ['Invalid protocol', flow.invalid],
    ['No diagnosis', flow.noDiagnosis],
    ['Only a rule-out', flow.onlyRuledOut],
    ['Only other diagnoses', flow.otherDiagnoses],
    ['Analysed', flow.analysed],
  ];
  if (isSplit) steps.push(['Analysed: calibration', flow.calibration], ['Analysed: validation', flow.validation]);
  steps.push(...unscoredSteps(indices));
  return [
    ...(absent.length > 0
      ? [
          note(
            'caution',
            `Validity was not checked on ${listed(absent.map(({ rule, unchecked }) => `${rule} (${counted(unchecked, 'row')})`))}, as the scale is absent or empty.`,
          ),
        ]
      : []),
    table({ id: 'flow', title: 'The flow of rows', notes: flowNotes(result) }, steps, [
      textField('Step', ([step]) => step),
      count('Rows', ([, rows]) => rows),
    ]),
    ...details(
      table(
        { id: 'groups', title: 'Diagnoses', notes: ['A patient with several diagnoses counts under each.'] },
        groups,
        [
          textField('Diagnosis', ({ name }) => name),
          textField('Letter', ({ letter }) => letter),
          count(isSplit ? 'Calibration' : 'Rows', ({ calibration }) => calibration),
          ...(isSplit ? [count('Validation', ({ validation }: (typeof groups)[number]) => validation)] : []),
        ],
      ),
      table(
        {
          id: 'pairs',
          title: 'Rows used for each pair',
          notes: [
            'Gaps: rows left out because a value that they needed is missing. Imputed: values that took the median in fitting.',
          ],
        },
        pairs,
        [
          textField('Index', ({ name }) => name),
          count('Fitted: first group', ({ calibration }) => calibration.target),
          count('Fitted: second group', ({ calibration }) => calibration.contrast),
          count('Checked: first group', ({ validation }) => validation.target),
          count('Checked: second group', ({ validation }) => validation.contrast),
          count('Both diagnoses', ({ excluded }) => excluded.bothDiagnoses),
          count('Gaps: fitting', ({ excluded }) => excluded.incompleteCalibration),
          count('Gaps: checking', ({ excluded }) => excluded.incompleteValidation),
          count('Imputed', ({ imputed }) => imputed),
        ],
      ),
    ),
    ...columnBlocks(result),
    ...ratingBlocks(result),
    ...roleBlocks(result.roles),
  ];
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
      `The analysed rows come from ${counted(patients, 'patient')}, by the column ${idColumn}. Each patient's rows stayed on one side of every split, but the intervals treat rows as independent and may be too narrow.`,
  ].filter((text) => text !== false);
}

function ratingBlocks({ model }: DeriveResult): Block[] {
  const scales = model.inputs
    .filter(({ ordered }) => ordered)
    .map(({ name, levels }) => `${name}: ${levels!.map((level, at) => `${at + 1} for ${quoted(level)}`).join(', ')}.`);
  return scales.length > 0 ? [paragraph(`A rating's weight is for each step. ${scales.join(' ')}`)] : [];
}

function columnBlocks({ predictors, leftOut }: DeriveResult): Block[] {
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))];
  const brief = reasons.map(
    (reason) =>
      `${listed(
        leftOut.filter((left) => left.reason === reason).map(({ column }) => column),
        6,
      )} (${reason})`,
  );
  return [
    paragraph(
      `${counted(predictors.length, 'candidate predictor')}: ${listed(
        predictors.map(({ name }) => name),
        42,
      )}.${brief.length > 0 ? ` Left out: ${brief.slice(0, 8).join('; ')}${brief.length > 8 ? '; and more' : ''}.` : ''}`,
    ),
    ...details(
      table({ id: 'left-out', title: 'Columns left out' }, leftOut, [
        textField('Column', ({ column }) => column),
        textField('Reason', ({ reason }) => reason),
      ]),
    ),
  ];
}
