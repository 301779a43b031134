import { InputError } from '../../core/errors.js';
import { joinMessages, type Message, mention, message } from '../../core/message.js';
import { nameKey } from '../../core/names.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, listed, probability, quoted, withThousands } from '../../core/wording.js';
import { noticeText } from '../../model/notices.js';
import { publishedRiskNote } from '../../model/published-risk.js';
import { type Block, details, heading, list, note, paragraph, type Report } from '../../report/report.js';
import { dataOnDemand, type Field, numberField, table, textField } from '../../report/table.js';
import { interpretFew } from '../../scoring/interpret.js';
import {
  baseRateText,
  likelihoodRatioText,
  possibleText,
  probabilityLimits,
  rawText,
  riskText,
} from '../../scoring/phrases.js';
import type { ScoreResult } from '../../scoring/score.js';
import type { IndexInUse, PatientScore } from '../../scoring/scorer.js';
import { differentialBlocks } from './differential.js';
import { remarks, statusCell } from './remarks.js';
import { sheetHeaders, sheetRows } from './sheet.js';

/** A page with more rows than this is for a spreadsheet to show. */
export const mostShownRows = 500;

/**
 * The result of `score` as a report: a table for each index, any differential, and a few patients' results in words.
 *
 * @param result Its `results` may be only the first of those that `counts` covers, as when a large file is streamed.
 * @param mostRows How many rows a page or a terminal shows. By default 500.
 * @throws {InputError} If it is given anything but the result of `score`.
 * @example
 * console.log(renderText(presentScore(score(mmpi2rf, patients, { index: 'SvB', rbr: 0.4 }))));
 */
export function presentScore(result: ScoreResult, mostRows = mostShownRows): Report {
  requireOutputOf('score', result, ['model', 'notices', 'indices', 'results', 'counts']);
  if (typeof mostRows !== 'number' || !(mostRows >= 0))
    throw new InputError('The most rows to show must be a number, 0 or more.');
  const { model, notices, results, counts, idColumn, differential } = result;
  const shownRows = Math.min(mostRows, counts.rows);
  const hidesPairs = differential && !differential.showPairs;
  const ofPairs = (...blocks: Block[]): Block[] => (hidesPairs ? details(...blocks) : blocks);
  return {
    title: `Scores for ${counted(counts.rows, 'row')}`,
    subtitle: model,
    blocks: [
      ...notices.flatMap((text) => (text === pairOnly ? ofPairs(note('caution', text)) : note('caution', text))),
      ...(differential ? differentialBlocks(result, shownRows, counts.rows <= mostToldRows) : []),
      ...ofPairs(...(differential ? [heading('Each pair')] : []), ...pairTables(result, shownRows), ...key(results)),
      ...(shownRows < counts.rows
        ? [
            note(
              'caution',
              `Only the first ${shownRows} of ${withThousands(counts.rows)} rows are shown here. Saved as CSV or Excel, the scores are complete.`,
            ),
          ]
        : []),
      ...(idColumn && nameKey(idColumn) !== 'id'
        ? [paragraph(`The ids are from the column ${quoted(idColumn)}.`)]
        : []),
      ...(idColumn === null && counts.rows > 1
        ? [paragraph(message`Row numbers are not ids. To show a column that names the patients, use ${mention('id')}.`)]
        : []),
      ...ofPairs(...summary(result)),
      ...(result.differentialWithheld ? [paragraph(withheldText)] : []),
      ...ofPairs(...inWords(result)),
    ],
  };
}

const pairOnly = noticeText({ kind: 'pairOnly' }, '');

const withheldText =
  'These indices were never tested together, so they give no ranking across all the diagnoses. A model that is localized to your own patients gives one.';

function pairTables({ notices, indices, results, keptColumns }: ScoreResult, shownRows: number): Block[] {
  const [toRow, headers] = [sheetRows(indices, notices, (cells) => cells), sheetHeaders({ indices, keptColumns })];
  const byIndex = new Map(indices.map(({ name }): [string, PatientScore[]] => [name, []]));
  for (const score of results) byIndex.get(score.index)?.push(score);
  return indices.flatMap((index) => {
    const { name, target, contrast, letters } = index;
    const all = byIndex.get(name)!;
    const [own, data] = [all.slice(0, shownRows), dataOnDemand(headers, () => all.map((score) => toRow(score).flat()))];
    const title = `${name}: ${target} (${letters.target}) versus ${contrast} (${letters.contrast})`;
    return [
      table({ id: 'scores', title, notes: indexNotes(index), data }, own, fieldsFor(index, own, keptColumns)),
      ...remarks(own, ({ possible }) => possibleText(possible, target)),
    ];
  });
}

function key(results: readonly PatientScore[]): Block[] {
  const sentences = [
    results.some(({ crss }) => crss !== null) &&
      "On the CRSS, 0 is midway between the two groups and 10 is a group's average.",
    results.some(({ likelihoodRatio }) => likelihoodRatio !== null) &&
      'LR is how many times likelier the score is in the first group than in the second.',
  ].filter(Boolean);
  return sentences.length > 0 ? [paragraph(sentences.join(' '))] : [];
}

/** More patients than this would fill several screens of a terminal. */
const mostToldRows = 3;

function inWords(result: ScoreResult): Block[] {
  const { indices, counts, results } = result;
  const blocks = interpretFew(result).flatMap(({ id, row, summary, steps }, at): Block[] => [
    ...(at % indices.length === 0 ? [heading(id ? `Patient ${id}` : `Row ${row}`, 2)] : []),
    note(results[at]!.caution ? 'caution' : 'neutral', summary),
    list(steps.map(({ title, text }) => `${title}: ${text}`)),
  ]);
  return counts.rows <= mostToldRows ? blocks : details(...blocks);
}

function fieldsFor(index: IndexInUse, scores: PatientScore[], kept: string[]): Field<PatientScore>[] {
  const right = (header: string, get: (score: PatientScore) => string | null | undefined): Field<PatientScore> => ({
    ...textField(header, get),
    numeric: true,
  });
  const subindices = scores.find(({ status }) => status === 'scored')?.subindices ?? [];
  const fields: Field<PatientScore>[] = [
    numberField('Raw', ({ raw }) => raw, rawText),
    right('CRSS', ({ label }) => label),
    numberField('Published risk', ({ publishedRisk }) => publishedRisk, riskText),
    numberField('LR', ({ likelihoodRatio }) => likelihoodRatio, likelihoodRatioText),
    numberField(`Pr(${index.letters.target})`, (score) => score.probability, probability),
    right('95% CI', probabilityLimits),
    numberField(
      `Pr(${index.letters.contrast})`,
      (score) => score.probability,
      (p) => probability(1 - p),
    ),
    ...subindices.map(({ name }, at) => right(name, (score) => score.subindices[at]?.label)),
    textField('Status', (score) => statusCell(score, 'unlike either group')),
  ];
  return [
    ...(scores.some(({ id }) => id) ? [textField<PatientScore>('Id', ({ id }) => id)] : []),
    ...(scores.every(({ id }) => id) ? [] : [numberField<PatientScore>('Row', ({ row }) => row, String)]),
    ...kept.map((name, at) => textField<PatientScore>(name, (score) => String(score.kept![at] ?? ''))),
    ...fields.filter((field) => scores.some((score) => field.show(score) !== '')),
  ];
}

function indexNotes(index: IndexInUse): Message[] {
  const { target, contrast, noProbability, needsBaseRate, publishedRiskSource } = index;
  const notices = [...(publishedRiskSource ? [publishedRiskNote(target, publishedRiskSource)] : []), ...index.notices];
  if (noProbability === null) return [`The probabilities assume ${baseRateText(index)}.`, ...notices];
  const rates = mention('baseRates', { [target]: 'N', [contrast]: 'N' });
  const mend = needsBaseRate && message`Say how common each diagnosis is among your patients, with ${rates}.`;
  return [joinMessages([`There is no probability, as ${noProbability}.`, mend]), ...notices];
}

function summary({ counts, results, indices }: ScoreResult): Block[] {
  const { rows, scored, unscored, unchecked, withCaution } = counts;
  const total = rows * indices.length;
  const reasons = listed(unscored.map(({ kind, count }) => `${withThousands(count)} ${kind}`));
  const who = new Set(
    results.flatMap(({ id, row, status, validity }) =>
      status === 'scored' && validity && validity !== 'valid' ? [id || `row ${row}`] : [],
    ),
  );
  const whose = unchecked < scored && results.length === total ? ` (${listed([...who], 6)})` : '';
  return [
    ...(unchecked > 0
      ? [
          note(
            'caution',
            `Validity was not checked, or not in full, for ${counted(unchecked, 'score')}${whose}, as validity scales are absent or empty.`,
          ),
        ]
      : []),
    ...(withCaution > 0
      ? [
          note(
            'caution',
            `${counted(withCaution, 'score rests', 'scores rest')} on values that are unusual for the cohort, or prorated.`,
          ),
        ]
      : []),
    paragraph(`${withThousands(scored)} of ${counted(total, 'result')} scored${reasons ? `; ${reasons}` : ''}.`),
  ];
}
